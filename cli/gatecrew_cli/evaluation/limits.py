"""What a run may spend."""

from gatecrew.errors import InvalidInput
from gatecrew.model.endpoint import Endpoint
from gatecrew.settings import load_settings
from gatecrew_dispatcher.settings import Settings

_ROOM_FOR_A_PROMPT = 10_000


def require_room_for_a_call(endpoint: Endpoint, max_tokens: int) -> None:
    if max_tokens < (least := endpoint.longest_reply + _ROOM_FOR_A_PROMPT):
        raise InvalidInput(
            f"--max-tokens leaves no room for a call, which reserves its prompt and {endpoint.longest_reply:,} tokens.",
            f"Give at least {least}.",
        )


def budgets_in_words(max_tokens: int) -> str:
    settings = load_settings(Settings)
    overall = min(settings.user_budget_cost, settings.month_budget_cost)
    return (
        f"Budgets: ${settings.task_budget_cost:,g} a task, ${settings.iteration_budget_cost:,g} and {max_tokens:,} "
        f"tokens a run, ${overall:,g} in all. A run that reaches one counts as unsolved."
    )
