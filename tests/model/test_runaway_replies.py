import gzip
import hashlib
import itertools

import httpx2
import pytest

from gatecrew.model.faults import ModelFault
from gatecrew.model.messages import Prompt, Reply
from gatecrew.model.wire import events
from support.model import delta

OPENING = [Prompt(content="Go.")]
WHOLE = [delta("stop", content="Done.")]


def test_without_an_output_limit_a_reply_is_cut_at_what_was_reserved(provider):
    endless = (delta(reasoning=hashlib.sha256(bytes(size)).hexdigest()) for size in itertools.count())
    assert provider.ask("compatible", OPENING, endless, context_window=2000).truncated
    assert provider.used[0].output_tokens == pytest.approx(2000, abs=25)


@pytest.mark.parametrize(
    ("kind", "thought"),
    [
        ("deepseek", delta(reasoning_content="Again. ")),
        ("minimax", delta(reasoning_details=[{"type": "reasoning.text", "text": "Again. "}])),
        ("anthropic", {"type": "content_block_delta", "index": 0, "delta": {"thinking": "Again. "}}),
        ("openai", {"type": "response.reasoning_text.delta", "delta": "Again. "}),
    ],
)
def test_reasoning_that_repeats_itself_is_cut_off(provider, kind, thought):
    assert provider.ask(kind, OPENING, itertools.repeat(thought)).truncated
    assert provider.used[0].output_tokens < 2000


def test_an_accepted_call_that_stays_silent_is_counted_and_a_refused_one_is_not(provider):
    overloaded = [{"error": {"code": 502}}]
    provider.ask("compatible", OPENING, itertools.repeat(": wait\n\n"), WHOLE, timeout_seconds=0.3)
    silent, _ = provider.used
    assert silent.input_tokens > 20 and silent.output_tokens == 0
    provider.ask("compatible", OPENING, (500, "Down"), overloaded, WHOLE)
    assert len(provider.used) == 3


def test_reasoning_with_only_a_closing_tag_is_no_part_of_the_text():
    assert Reply(content="Hmm, a vision.\n</think>\n\n# Vision").text == "# Vision"


@pytest.mark.parametrize(
    "text",
    [
        "It ends with </think> there.",
        "So:\n<think>\nHm\n</think>\nEnd",
        "So:\n```\n</think>\n```",
        '<call tool="write_file">\n<arg name="content">\n</think>\n</arg>\n</call>',
    ],
)
def test_a_quoted_closing_tag_stays(text):
    assert Reply(content=text).text == text


def test_a_compressed_reply_is_read_and_held_to_the_limit_when_unpacked():
    def read(content):
        headers = {"Content-Type": "application/json", "Content-Encoding": "gzip"}
        stream, request = httpx2.ByteStream(gzip.compress(content, 1)), httpx2.Request("POST", "/")
        return list(events(httpx2.Response(200, headers=headers, stream=stream, request=request), lambda: None))

    assert read(b'{"id": 1}') == [{"id": 1}]
    with pytest.raises(ModelFault, match="passed 64 MiB"):
        read(b" " * 65 * 2**20)
