"""Which calls are allowed. Pure functions."""

from gatecrew.calls import Powers
from gatecrew.errors import Forbidden, InvalidInput
from gatecrew.isolation import LISTED_HOSTS
from gatecrew_dispatcher.calls.models import Call
from gatecrew_dispatcher.roles.chart import MAX_LEVELS, Chart
from gatecrew_dispatcher.roles.models import Role

MAX_DEPTH, CALLS_PER_TRY = MAX_LEVELS - 1, 60
_ALONE = "Do it yourself."


def require_room(call: Call, made: int) -> None:
    if made >= CALLS_PER_TRY:
        raise Forbidden(f"This task has made its {CALLS_PER_TRY} calls.", _ALONE, code="too_many_calls")
    if len(call.chain) > MAX_DEPTH:
        raise Forbidden(f"Calls nest {MAX_DEPTH} deep at most.", _ALONE, code="too_deep")


def called_role(chart: Chart, call: Call, *, consulted: bool) -> Role:
    """`consulted`: the caller is itself answering a consult."""
    if not (called := chart.by_name.get(call.called)):
        raise Forbidden(f"The chart has no role {call.called!r}.", "Call one of your colleagues.", code="outside_chart")
    chart.require_neighbour(call.caller, called)
    if call.kind == "delegate" and call.caller_reads_only:
        raise Forbidden("A role that may only read cannot have others write.", "Consult instead.", code="read_only")
    if call.kind == "delegate" and not called.takes_tasks:
        raise Forbidden(f"{called.name} only advises.", "Consult it instead.", code="only_advises")
    # A member may well ask the lead that gave it the work, but neither work nor a question goes round in a circle.
    if called.id in call.chain and (call.kind == "delegate" or consulted):
        raise Forbidden(f"{called.name} is waiting for you.", _ALONE, code="loop")
    return called


def stand_in(chart: Chart, call: Call, failed: Role) -> Role | None:
    """The chart may have changed since the fallback was chosen, and it binds a fallback too."""
    fallback = chart.roles.get(failed.kit.fallback_id)
    reachable = fallback in chart.neighbours(call.caller)
    return fallback if fallback and reachable and fallback.takes_tasks and fallback.id not in call.chain else None


def lacking(role: Role, wanted: Powers, ceiling: int) -> Powers:
    """All that granting it would add, so that the person sees just that."""
    tier = max(role.tier, wanted.tier or 0, LISTED_HOSTS if wanted.hosts else 0)
    # Hosts that an admin once listed come alive with tier 3.
    dormant = role.hosts if role.tier < tier else ()
    new = (host for host in wanted.hosts if host not in role.hosts)
    powers = Powers(
        tier=tier if tier > role.tier else None,
        hosts=tuple(dict.fromkeys([*new, *dormant])) if tier == LISTED_HOSTS else (),
        tool="" if wanted.tool in role.kit.tools else wanted.tool,
    )
    if powers.tier == LISTED_HOSTS and not powers.hosts:
        raise InvalidInput("Tier 3 needs at least one host.", "Name the hosts.")
    if (powers.tier or powers.hosts) and tier > ceiling:
        raise Forbidden(f"This project allows tier {ceiling} at most.", "Do without it.", code="above_ceiling")
    if powers == Powers():
        raise InvalidInput("That is nothing which the role lacks.", "Name a higher tier, new hosts or a tool.")
    return powers
