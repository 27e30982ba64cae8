import json

import pytest

from support.model import Answer, delta, does, refuses, tool, writes
from support.server import eventually


def first_stage(member):
    project = member.new_project()
    project.start(0)
    return project


def test_passing_faults_are_ridden_out_and_half_replies_discarded(member, model):
    inner_error = Answer(chunks=[delta(content="HALF"), {"error": {"code": 502, "message": "Upstream"}}])
    whole = Answer("<think>PRIVATE</think>\n```markdown\n# Whole\n```")
    model.on(
        "document", 0, refuses(429, "Slow down", Retry_After_Ms="10"), Answer("HALF", broken=True), inner_error, whole
    )
    project = first_stage(member)
    project.stage(0, "in_review")
    assert [document["markdown"] for document in project.documents(0)] == ["# Whole"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (refuses(429, "insufficient_quota"), "quota or balance is used up"),
        (Answer(chunks=[delta("length"), {"error": {"code": 400, "message": "Token limit"}}]), "400: Token limit"),
        (Answer(body=json.dumps({"base_resp": {"status_code": 1004, "status_msg": "bad key"}})), "401: bad key"),
        (refuses(429, "Rate limit exceeded: free-models-per-day"), "quota or balance is used up"),
        (refuses(429, "Request too large for gpt-4o on tokens per min (TPM): Limit 30000"), "raise the limit"),
        (Answer(body="<html>Welcome</html>"), "not in the OpenAI format"),
        (Answer("I cannot", finish="content_filter"), "content filter"),
        (refuses(400, "This model's maximum context length is 8192"), "larger context window"),
    ],
)
def test_a_lasting_fault_fails_the_stage_at_once_with_its_cause(member, model, answer, cause):
    model.on("document", 0, answer)
    assert cause in first_stage(member).stage(0, "failed")["error"]
    assert len(model.asked("document")) == 1


def test_a_reply_cut_at_the_output_limit_is_never_offered(member, model):
    model.on("document", 0, *[Answer("# Half a docu", finish="length")] * 3)
    project = first_stage(member)
    assert "output limit" in project.stage(0, "failed")["error"]
    assert project.documents(0) == []


def test_a_model_that_repeats_itself_is_cut_off(member, model):
    endless = Answer("".join(f"{number}. And then the same again.\n" for number in range(500)), hold=model.hold())
    model.on("document", 0, endless, Answer("# Short"))
    project = first_stage(member)
    project.stage(0, "in_review")
    assert "repeating itself" in model.asked("document")[1].last
    assert project.documents(0)[0]["markdown"] == "# Short"


def test_a_long_rate_limit_frees_the_slot_and_waits_visibly(member, model):
    model.on("task", "T1", refuses(429, "Come back later", Retry_After="600"))
    project = member.new_change().coding()
    assert "Come back later" in project.task("T1", "waiting")["note"]
    [job] = member.items("/api/jobs", task_id=project.task("T1")["id"])
    assert (job["status"], job["attempts"][0]["end"]) == ("waiting", "suspended")
    assert member.post(project.task_path("T1", "cancel"))["status"] == "cancelled"


def test_calls_without_id_or_index_are_told_apart_and_reasoning_is_sent_back(member, model):
    signature = {"google": {"thought_signature": "SIGNED"}}
    first, second = tool("write_file", path="a", content="😀"), tool("write_file", path="b", content="b")
    chunks = [
        delta(reasoning_content="Because "),
        delta(reasoning_content="so.", tool_calls=[{"function": {**first, "arguments": first["arguments"][:9]}}]),
        delta(tool_calls=[{"function": {"arguments": first["arguments"][9:]}, "extra_content": signature}]),
        delta("stop", tool_calls=[{"id": "", "function": second}]),
    ]
    model.on("task", "T1", Answer(chunks=chunks))
    project = member.new_change().coding()
    project.land("T1")

    echoed = model.asked("task")[1].body["messages"][2]
    assert (echoed["reasoning_content"], echoed["tool_calls"][0]["extra_content"]) == ("Because so.", signature)
    assert len({call["id"] for call in echoed["tool_calls"]}) == 2
    assert (project.clone() / "a").read_text() == "😀"


def test_a_conversation_that_outgrows_the_window_is_compacted(member, model):
    noisy = [does(tool("run_command", command=f"seq {number} 3000")) for number in range(3)]
    model.on("task", "T1", *noisy, refuses(400, "prompt is too long"), writes({"a": "a"}))
    member.new_change().coding().task("T1", "in_review")
    eventually(lambda: len(model.asked("task")) == 5)
    refused, retried = model.asked("task")[3:]
    assert len(retried.results[0]) < 400 < len(refused.results[0])
    assert retried.results[-1] == refused.results[-1]
