"""Which model a role uses in a project."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gatecrew.errors import Conflict
from gatecrew.jobs.assignment import Staffed
from gatecrew.model.endpoint import PRESETS, Endpoint, kind_at
from gatecrew.model.recording import RECORDING_NAME
from gatecrew_dispatcher.access import is_operator
from gatecrew_dispatcher.organisations.lending import HAS_SERVERS_MODEL
from gatecrew_dispatcher.projects.models import Member, Project
from gatecrew_dispatcher.providers.models import Model, ModelAssignment, Provider
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.users.models import Caller, Organisation

MAX_FALLBACKS = 3
_OWNER = select(Member.user_id).filter_by(project_id=bindparam("project_id"), role="owner").scalar_subquery()
_STANDING = select(_OWNER, HAS_SERVERS_MODEL).where(Organisation.id == bindparam("organisation_id"))
_ASSIGNED = select(ModelAssignment).where(ModelAssignment.slot.in_(bindparam("slots")))
Source = Literal["project", "user", "organisation", "environment", "recording"]


@dataclass(frozen=True)
class Choice:
    source: Source
    endpoint: Endpoint
    owner_id: str
    model_id: str | None = None


def slot_of(holder_id: str, role_id: str | None) -> str:
    return f"{holder_id}/{role_id or '*'}"


def model_for(runtime: Runtime, session: Session, place: Project | Caller, role: Role) -> Choice:
    if choice := chosen_model(runtime, session, role, place):
        return choice
    otherwise = (
        "ask whoever runs the server to lend you its model, which is possible while you have no worker of your own"
        if session.get_one(Organisation, place.organisation_id).is_tenant
        else "set GATECREW_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY"
    )
    raise Conflict(
        f"No model is configured for the role {role.name}.",
        f"Add a provider and a model and assign it, or {otherwise}.",
        code="no_model",
    )


def chosen_model(runtime: Runtime, session: Session, role: Role, place: Project | Caller) -> Choice | None:
    return chosen_models(runtime, session, [role], place)[role.id]


def chosen_models(
    runtime: Runtime, session: Session, roles: Sequence[Role], place: Project | Caller
) -> dict[str, Choice | None]:
    """In a project, or in a new one of the caller's. The nearest scope wins, and within it the role's own model."""
    project_id = None if isinstance(place, Caller) else place.id
    where = {"project_id": project_id, "organisation_id": place.organisation_id}
    owner_id, has_servers_model = session.execute(_STANDING, where).one()
    if isinstance(place, Caller):
        owner_id = creator_id = place.id
    else:
        creator_id = place.creator_id
        if place.demo:
            recording = Choice("recording", Endpoint(kind="recording", model=RECORDING_NAME), owner_id)
            return {role.id: recording for role in roles}
    # Or anyone could spend another's key by handing them a project and staying on as its reviewer.
    user_id = owner_id if owner_id == creator_id else None
    scopes: dict[Source, str | None] = {"project": project_id, "user": user_id, "organisation": place.organisation_id}
    holders = {holder: source for source, holder in scopes.items() if holder}
    slots = [slot_of(holder, each) for holder in holders for each in (None, *(role.id for role in roles))]
    assigned = {each.slot: each.model for each in session.scalars(_ASSIGNED, {"slots": slots})}

    def choice_for(role: Role) -> Choice | None:
        for (holder, source), each in product(holders.items(), (role.id, None)):
            if (model := assigned.get(slot_of(holder, each))) and serves(model, owner_id):
                return Choice(source, endpoint_of(runtime, model.provider, model), owner_id, model.id)
        endpoint = environment_endpoint(runtime) if has_servers_model else None
        return Choice("environment", endpoint, owner_id) if endpoint else None

    return {role.id: choice_for(role) for role in roles}


def organisations_models(session: Session, roles: Sequence[Role]) -> dict[str, Model]:
    """By the name of the role that the organisation has assigned it to."""
    names = {slot_of(role.organisation_id, role.id): role.name for role in roles}
    return {names[each.slot]: each.model for each in session.scalars(_ASSIGNED, {"slots": list(names)})}


def assign_to_new_role(session: Session, role: Role, model_id: str) -> None:
    slot = slot_of(role.organisation_id, role.id)
    session.add(ModelAssignment(slot=slot, organisation_id=role.organisation_id, role=role, model_id=model_id))


def line_up(runtime: Runtime, session: Session, choice: Choice, *, escalated: bool) -> tuple[tuple[Staffed, ...], bool]:
    """The model to ask followed by its fallbacks, and whether there is still a stronger one to turn to."""

    def usable(model_id: str | None) -> Model | None:
        model = session.get(Model, model_id) if model_id else None
        return model if model and serves(model, choice.owner_id) else None

    if not (first := usable(choice.model_id)):
        return (Staffed(endpoint=choice.endpoint),), False
    stronger = usable(first.stronger_id)
    models = [stronger if stronger and escalated else first]
    while len(models) <= MAX_FALLBACKS and (fallback := usable(models[-1].fallback_id)) and fallback not in models:
        models.append(fallback)
    staffed = tuple(Staffed(endpoint=endpoint_of(runtime, each.provider, each), model_id=each.id) for each in models)
    return staffed, bool(stronger) and not escalated


def serves(model: Model, owner_id: str | None) -> bool:
    """A key is spent only for its owner's projects, unless it is shared: a transfer does not pass it on."""
    return not model.provider.owner.disabled and (model.provider.shared or model.provider.owner_id == owner_id)


def environment_endpoint(runtime: Runtime) -> Endpoint | None:
    settings = runtime.settings
    if not (settings.model and (settings.openai_base_url or settings.openai_api_key)):
        return None
    base_url = settings.openai_base_url.rstrip("/") or PRESETS["openai"].base_url
    return Endpoint(
        model=settings.model,
        kind=kind_at(base_url),
        base_url=base_url,
        key=settings.openai_api_key.get_secret_value() if settings.openai_api_key else "",
        context_window=settings.model_context_window,
        calls_tools=settings.model_calls_tools,
        sees_images=settings.model_sees_images,
        timeout_seconds=settings.model_timeout_seconds,
    )


def endpoint_of(runtime: Runtime, provider: Provider, model: Model | None = None) -> Endpoint:
    return Endpoint(
        model=model.name if model else "",
        kind=provider.kind,
        base_url=provider.base_url,
        key=runtime.keys.unseal(provider.sealed_key, only_for=provider.base_url) if provider.sealed_key else "",
        allowed_networks=None if is_operator(Caller.of(provider.owner)) else runtime.settings.allowed_networks,
        context_window=model.context_window if model else None,
        max_output_tokens=model.max_output_tokens if model else None,
        calls_tools=model.calls_tools if model else True,
        sees_images=model.sees_images if model else False,
        timeout_seconds=runtime.settings.model_timeout_seconds,
    )
