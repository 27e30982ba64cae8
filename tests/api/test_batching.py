import asyncio
from threading import Event

from gatecrew_dispatcher.web.batching import Batcher


def test_questions_that_come_together_share_a_batch_and_a_bad_one_fails_alone():
    batches = []

    def halves(numbers):
        batches.append(numbers)
        return [int(number) / 2 for number in numbers]

    async def ask():
        batcher = Batcher(halves)
        return await asyncio.gather(*map(batcher.ask, ["2", "x", "6"]), return_exceptions=True)

    first, bad, last = asyncio.run(ask())
    assert (first, type(bad), last) == (1, ValueError, 3)
    assert batches[0] == ["2", "x", "6"]


def test_a_batch_that_hangs_does_not_hold_up_the_next():
    begun, released = Event(), Event()

    def echo(words):
        if words == ["hang"]:
            begun.set()
            released.wait(60)
        return words

    async def ask():
        batcher = Batcher(echo)
        hanging = asyncio.create_task(batcher.ask("hang"))
        await asyncio.to_thread(begun.wait)
        answered_first = await batcher.ask("next"), hanging.done()
        released.set()
        return *answered_first, await hanging

    assert asyncio.run(ask()) == ("next", False, "hang")
