import json
import time

import pytest

from gatecrew.model.chat_client import ChatModel
from gatecrew.model.faults import ContextOverflow, ModelFault
from gatecrew.model.messages import Image, Prompt, ToolResult
from gatecrew.model.trial import try_model
from support.model import delta

OPENING = Prompt(content="Shared part. Own part.", shared_length=13)
ARGUMENTS = '{"path": "a"}'
THINKING = {"type": "thinking", "thinking": "Hm, so.", "signature": "SECRET-A"}
REDACTED = {"type": "redacted_thinking", "data": "SECRET-R"}
REASONING = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "SECRET-O"}


def block(index, start, *deltas):
    return [
        {"type": "content_block_start", "index": index, "content_block": start},
        *({"type": "content_block_delta", "index": index, "delta": each} for each in deltas),
        {"type": "content_block_stop", "index": index},
    ]


def anthropic(stop="tool_use"):
    usage = {"input_tokens": 10, "cache_read_input_tokens": 900, "cache_creation_input_tokens": 90, "output_tokens": 1}
    thoughts = ({"thinking": "Hm, "}, {"thinking": "so."}, {"signature": "SECRET-A"})
    use = {"type": "tool_use", "id": "toolu_1", "name": "write_file", "input": {}}
    return [
        {"type": "message_start", "message": {"usage": usage}},
        *block(0, {"type": "thinking", "thinking": "", "signature": ""}, *thoughts),
        *block(1, {"type": "text", "text": ""}, {"text": "On "}, {"text": "it."}),
        *block(2, REDACTED),
        *block(3, use, {"partial_json": ARGUMENTS[:4]}, {"partial_json": ARGUMENTS[4:]}),
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 50, "input_tokens": None}},
        {"type": "message_stop"},
    ]


def responses(end="response.completed", **response):
    usage = {"input_tokens": 1000, "output_tokens": 50}
    usage["input_tokens_details"] = {"cached_tokens": 900, "cache_write_tokens": 90}
    said = {"type": "message", "id": "msg_1", "phase": "commentary", "content": [{"text": "On it."}]}
    call = {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "write_file", "arguments": ARGUMENTS}
    return [
        *({"type": "response.output_text.delta", "delta": text} for text in ("On ", "it.")),
        *({"type": "response.output_item.done", "item": item} for item in (REASONING, said, call)),
        {"type": end, "response": {"usage": usage, **response}},
    ]


def chat():
    function = {"name": "write_file", "arguments": ARGUMENTS}
    signature = {"google": {"thought_signature": "SECRET-G"}}
    details = {"cached_tokens": 900, "cache_write_tokens": 90}
    return [
        delta(reasoning_content="SECRET-D"),
        *(delta(content=text) for text in ("<th", "ink>SECRET-M</th", "ink>On ", "it.")),
        delta("stop", tool_calls=[{"id": "functions.write:0", "function": function, "extra_content": signature}]),
        {"usage": {"prompt_tokens": 1000, "completion_tokens": 50, "prompt_tokens_details": details}},
    ]


STREAMS = {"anthropic": anthropic, "openai": responses, "gemini": chat, "deepseek": chat}
each_dialect = pytest.mark.parametrize("kind", ["anthropic", "openai", "deepseek"])


def turn(reply):
    return [reply, *(ToolResult(call_id=call.id, content="Done.") for call in reply.calls)]


def marks(body):
    blocks = [
        each for message in body["messages"] if isinstance(message["content"], list) for each in message["content"]
    ]
    return [each.get("text") or each["content"] for each in body.get("system", []) + blocks if "cache_control" in each]


@each_dialect
def test_text_calls_and_usage_come_out_alike_and_only_the_own_key_goes_out(provider, kind, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "foreign")
    monkeypatch.setenv("OPENAI_API_KEY", "foreign")
    reply = provider.ask(kind, [OPENING], STREAMS[kind]())
    assert reply.text == "".join(provider.shown) == "On it."
    assert [(call.name, call.arguments) for call in reply.calls] == [("write_file", ARGUMENTS)]
    [used] = provider.used
    assert (used.input_tokens, used.cached_tokens, used.cache_write_tokens, used.output_tokens) == (1000, 900, 90, 50)
    assert provider.headers["Authorization"] == "Bearer own-key"
    assert "foreign" not in str(provider.headers)
    assert ChatModel(provider.endpoint(kind)).list_models() == ["a", "b"]


def test_anthropic_gets_its_thinking_back_in_place(provider):
    provider.issued = [THINKING, REDACTED]
    provider.ask("anthropic", [OPENING, *turn(provider.ask("anthropic", [OPENING], anthropic()))], anthropic())
    use = {"type": "tool_use", "id": "toolu_1", "name": "write_file", "input": {"path": "a"}}
    assert provider.bodies[1]["messages"][1]["content"] == [THINKING, {"type": "text", "text": "On it."}, REDACTED, use]


def test_openai_stores_nothing_and_gets_its_reasoning_back(provider):
    provider.issued = [REASONING]
    provider.ask("openai", [OPENING, *turn(provider.ask("openai", [OPENING], responses()))], responses())
    provider.ask("openai", [Prompt(content="Shared part. Another task.", shared_length=13)], responses())
    _, reasoning, said, call, _ = provider.bodies[1]["input"]
    assert (reasoning, said["phase"], call["id"]) == (REASONING, "commentary", "fc_1")
    assert len({body["prompt_cache_key"] for body in provider.bodies}) == 1
    assert all(body["store"] is False for body in provider.bodies)


@pytest.mark.parametrize(("kind", "stream"), [("anthropic", anthropic), ("openrouter", chat)])
def test_cache_marks_follow_the_shared_prefix_and_the_last_two_turns(provider, kind, stream):
    provider.issued, messages = [THINKING, REDACTED], [OPENING]
    for number in range(4):
        reply = provider.ask(kind, messages, stream(), model="anthropic/claude")
        messages += [reply, ToolResult(call_id=reply.calls[0].id, content=f"Result {number}")]
    assert marks(provider.bodies[0]) == ["System.", "Shared part. ", "Own part."]
    assert marks(provider.bodies[3]) == ["System.", "Shared part. ", "Result 1", "Result 2"]


def test_other_models_get_plain_chat_completions(provider):
    provider.ask("compatible", [OPENING], chat(), model="anthropic/claude")
    assert provider.bodies[0].keys() == {"model", "stream", "stream_options", "tools", "messages"}
    assert [message["content"] for message in provider.bodies[0]["messages"]] == ["System.", OPENING.content]


@pytest.mark.parametrize(("first", "second"), [(a, b) for a in STREAMS for b in STREAMS if a != b])
def test_a_conversation_goes_on_at_another_provider(provider, first, second):
    provider.ask(second, [OPENING, *turn(provider.ask(first, [OPENING], STREAMS[first]()))], STREAMS[second]())
    [_, sent] = map(json.dumps, provider.bodies)
    assert "On it." in sent and "Done." in sent and "SECRET" not in sent


@pytest.mark.parametrize("kind", ["anthropic", "openai"])
def test_reasoning_that_is_no_longer_valid_is_left_out(provider, kind):
    provider.ask(kind, [OPENING, *turn(provider.ask(kind, [OPENING], STREAMS[kind]()))], STREAMS[kind]())
    assert ["SECRET" in json.dumps(body) for body in provider.bodies] == [False, True, False]


@each_dialect
def test_images_reach_only_a_model_that_sees_them(provider, kind):
    prompt = Prompt(content="Look.", images=(Image(media_type="image/png", data="PIXELS"),))
    provider.ask(kind, [prompt], STREAMS[kind](), sees_images=True)
    provider.ask(kind, [prompt], STREAMS[kind]())
    seeing, blind = map(json.dumps, provider.bodies)
    assert (
        '"media_type": "image/png", "data": "PIXELS"' if kind == "anthropic" else "image/png;base64,PIXELS"
    ) in seeing
    assert "PIXELS" not in blind and "An image was left out" in blind


@each_dialect
def test_a_cut_stream_is_paid_for_by_estimate_and_asked_again(provider, kind):
    provider.ask(kind, [OPENING], STREAMS[kind]()[:-2], STREAMS[kind]())
    cut, whole = provider.used
    assert cut.estimated and cut.input_tokens > 20 and cut.output_tokens > 1
    assert not whole.estimated


@pytest.mark.parametrize(
    ("kind", "keep_alive"),
    [("anthropic", {"type": "ping"}), ("openai", {"type": "keepalive"}), ("gemini", ": wait\n\n"), ("gemini", delta())],
)
def test_a_stream_of_keep_alives_counts_as_stalled(provider, kind, keep_alive):
    def endless():
        while True:
            time.sleep(0.02)
            yield keep_alive

    assert provider.ask(kind, [OPENING], endless(), STREAMS[kind](), timeout_seconds=0.5).calls
    assert "sent nothing" in provider.retries[0]


@pytest.mark.parametrize(
    ("kind", "answer", "fault", "cause"),
    [
        ("anthropic", anthropic("refusal"), ModelFault, "content filter"),
        ("anthropic", (400, "prompt is too long"), ContextOverflow, "too long"),
        ("anthropic", (400, "Your credit balance is too low"), ModelFault, "used up"),
        ("anthropic", (401, "Bad key own-key"), ModelFault, r"Bad key \[key\]"),
        ("anthropic", (307, "Moved"), ModelFault, "307"),
        ("anthropic", chat(), ModelFault, "not in the Anthropic format"),
        ("openai", responses("response.failed", error={"code": "context_length_exceeded"}), ContextOverflow, "window"),
        ("openai", [{"type": "error", "code": "insufficient_quota", "message": "No"}], ModelFault, "used up"),
    ],
)
def test_lasting_faults_name_their_cause(provider, kind, answer, fault, cause):
    with pytest.raises(fault, match=cause):
        provider.ask(kind, [OPENING], answer)


def test_an_overload_inside_a_stream_is_ridden_out(provider):
    overloaded = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
    assert provider.ask("anthropic", [OPENING], [overloaded], anthropic()).calls
    assert "529" in provider.retries[0]


def test_a_reply_at_the_output_limit_is_marked(provider):
    incomplete = responses("response.incomplete", incomplete_details={"reason": "max_output_tokens"})
    assert provider.ask("openai", [OPENING], incomplete).truncated
    assert provider.ask("anthropic", [OPENING], anthropic("max_tokens")).truncated


@pytest.mark.parametrize(
    ("kind", "refusal", "expected"),
    [
        ("gemini", "Unsupported parameter: 'max_tokens'", {"max_tokens": None, "max_completion_tokens": 9000}),
        ("gemini", "Unknown field stream_options", {"stream_options": None, "max_tokens": 9000}),
        ("anthropic", "max_tokens: 9000 > 8192, which is the maximum allowed", {"max_tokens": 8192}),
        ("openai", "Encrypted content is not supported with this model", {"include": None, "max_output_tokens": 9000}),
    ],
)
def test_a_refused_parameter_is_remedied_and_remembered(provider, kind, refusal, expected):
    provider.ask(kind, [OPENING], (400, refusal), STREAMS[kind](), max_output_tokens=9000)
    provider.ask(kind, [OPENING], STREAMS[kind](), max_output_tokens=9000)
    assert [{name: body.get(name) for name in expected} for body in provider.bodies[1:]] == [expected] * 2


def test_a_remedy_is_tried_only_once(provider):
    refusal = (400, "Unsupported: max_tokens, max_completion_tokens")
    with pytest.raises(ModelFault, match="Unsupported"):
        provider.ask("compatible", [OPENING], refusal, refusal, max_output_tokens=10)
    assert len(provider.bodies) == 2


def test_fragments_of_reasoning_details_are_sent_back_as_whole_blocks(provider):
    text, sealed = {"type": "reasoning.text", "index": 0}, {"type": "reasoning.encrypted", "index": 0, "data": "E"}
    fragments = [{**text, "text": "Hm, ", "signature": None}, {**text, "text": "so."}, {**text, "signature": "S"}]
    stream = [*(delta(reasoning_details=[each]) for each in (*fragments, sealed, sealed)), *chat()]
    provider.ask("openrouter", [OPENING, *turn(provider.ask("openrouter", [OPENING], stream))], chat())
    sent = provider.bodies[1]["messages"][2]["reasoning_details"]
    assert sent == [{**text, "text": "Hm, so.", "signature": "S"}, sealed, sealed]


@each_dialect
def test_a_trial_speaks_the_providers_dialect(provider, kind):
    provider.answers = [json.loads(json.dumps(STREAMS[kind]()).replace("write_file", "report"))] * 2
    assert try_model(provider.endpoint(kind)).problems == ()


def test_a_key_that_no_header_can_hold_is_not_quoted(provider):
    for key in ("own\nkey", "“own-key”"):
        with pytest.raises(ModelFault, match="key has a character") as raised:
            provider.ask("compatible", [OPENING], key=key)
        assert "own" not in str(raised.value)


def test_a_refusal_is_read_only_up_to_the_limit(provider, monkeypatch):
    monkeypatch.setattr("gatecrew.model.wire.MAX_STREAM_BYTES", 2**20)
    with pytest.raises(ModelFault, match="passed 1 MiB"):
        provider.ask("compatible", [OPENING], (400, "x" * 2**20))
