"""Answers the requests that arrive together with one trip to a thread, and so with one set of queries."""

import asyncio
from collections.abc import Callable, Sequence
from contextvars import Context
from typing import Generic, TypeVar

from anyio.to_thread import run_sync

from gatecrew.errors import Outage
from gatecrew_dispatcher.outages import naming_outages

Question = TypeVar("Question")
Answer = TypeVar("Answer")
# A batch that takes longer, behind a slow writer or on a dead connection, no longer holds up the next.
PATIENCE_SECONDS = 0.25


class Batcher(Generic[Question, Answer]):
    """Nothing is cached: each answer is worked out after its question was asked. A lone one waits for no other."""

    def __init__(self, answer_all: Callable[[Sequence[Question]], Sequence[Answer | Exception]]) -> None:
        self._answer_all = answer_all
        self._waiting: dict[asyncio.Future[Answer | Exception], Question] = {}
        self._serving: asyncio.Task[None] | None = None

    async def ask(self, question: Question) -> Answer:
        answered = asyncio.get_running_loop().create_future()
        self._waiting[answered] = question
        if not self._serving or self._serving.done():
            self._serving = asyncio.create_task(self._serve(), context=Context())  # Without this request's log ids.
        answer: Answer | Exception = await answered
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def _serve(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, {}
            await asyncio.wait([asyncio.create_task(self._settle(batch))], timeout=PATIENCE_SECONDS)

    async def _settle(self, batch: dict[asyncio.Future[Answer | Exception], Question]) -> None:
        for answered, answer in zip(batch, await run_sync(self._answers, list(batch.values())), strict=True):
            if not answered.cancelled():
                answered.set_result(answer)

    def _answers(self, questions: Sequence[Question]) -> Sequence[Answer | Exception]:
        try:
            with naming_outages():
                return self._answer_all(questions)
        except Exception as error:
            if isinstance(error, Outage) or len(questions) == 1:
                return [error] * len(questions)
        # One bad question must not fail the others.
        return [self._answers([question])[0] for question in questions]
