"""When an agent has to stop."""

from collections.abc import Sequence

from gatecrew.jobs.assignment import Limits, Step
from gatecrew.text import one_line

UNUSABLE_REPLIES = 3
FAILING_STEPS = 25
REPEATS, REPEATS_WITHIN = 4, 10


def reason_to_stop(steps: Sequence[Step], limits: Limits, *, out_of_time: bool) -> str | None:
    return limit_reached(steps, limits, out_of_time=out_of_time) or lack_of_progress(steps)


def limit_reached(steps: Sequence[Step], limits: Limits, *, out_of_time: bool) -> str | None:
    if len(steps) >= limits.steps:
        return f"The agent reached its limit of {limits.steps} steps."
    if out_of_time:
        return f"The agent reached its limit of {limits.seconds / 60:.0f} minutes."
    if sum(step.tokens for step in steps) >= limits.tokens:
        return f"The agent reached its limit of {limits.tokens:,} tokens."
    return None


def lack_of_progress(steps: Sequence[Step]) -> str | None:
    if len(steps) >= UNUSABLE_REPLIES and all(step.note for step in steps[-UNUSABLE_REPLIES:]):
        return f"The model gave {UNUSABLE_REPLIES} unusable replies in a row. It was last told: {_last_word(steps)}"
    recent = steps[-FAILING_STEPS:]
    if len(recent) == FAILING_STEPS and all(_fruitless(step, recent[0]) for step in recent):
        return f"The agent made no progress: {FAILING_STEPS} steps in a row failed. The last: {_last_word(steps)}"
    if (
        steps
        and steps[-1].reply.calls
        and sum(_action(step) == _action(steps[-1]) for step in steps[-REPEATS_WITHIN:]) >= REPEATS
    ):
        return f"The agent made no progress: it did the same thing {REPEATS} times. The last: {_last_word(steps)}"
    return None


def _fruitless(step: Step, first: Step) -> bool:
    return step.snapshot == first.snapshot and all(result.failed for result in step.results)


def _action(step: Step) -> object:
    """Running the same tests after an edit is progress, so the files are part of what must repeat."""
    return [(call.name, call.arguments) for call in step.reply.calls], step.snapshot


def _last_word(steps: Sequence[Step]) -> str:
    step = steps[-1]
    failures = [result.content for result in step.results if result.failed]
    return one_line(step.note or (failures or [step.results[-1].content])[0], 600)
