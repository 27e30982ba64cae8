import base64
import hmac
import json
import time
from threading import Event

import pytest

from support.mail import MAIL_PASSWORD, mail_server
from support.model import planned
from support.people import Person
from support.receivers import tls_for
from support.server import eventually

ADDRESSES = {
    "slack": "https://hooks.slack.com/services/T1/B2/s3cret",
    "feishu": "https://open.feishu.cn/open-apis/bot/v2/hook/s3cret-1",
    "dingtalk": "https://oapi.dingtalk.com/robot/send?access_token=s3cret&secret=SEC1",
}
SLACK = ADDRESSES["slack"]


def text_of(request):
    if attachments := request.json.get("attachments"):
        return f"{attachments[0]['title']}\n{attachments[0]['text']}"
    return request.json["content"]["text"] if "content" in request.json else request.json["text"]["content"]


@pytest.mark.parametrize("kind", ADDRESSES)
def test_a_chat_gets_a_link_and_peoples_words_as_text(owner, chats, add_channel, kind):
    project = owner.new_project(name='<!channel> @all <at user_id="all"> *a* _b_ [c](https://d.example) snake_case')
    add_channel(project, ADDRESSES[kind], kind).newest(status="sent")
    [request] = chats.got
    words, link = text_of(request).rsplit("\n", 1)
    assert link == f"https://crew.example/projects/{project.id}/stages/0?iteration={project.iteration_id}"
    assert "Ready to start: Business plan" in words and "snake_case" in words
    assert [mark for mark in ("<", "@", "*", "_b", "[", "://") if mark in words] == []
    assert f"https://{request.headers['Host']}{request.path}".startswith(ADDRESSES[kind].partition("&")[0])
    assert ("sign=" in request.path) == (kind == "dingtalk")


def test_each_thing_is_told_once_and_again_when_it_comes_back(owner, chats, add_channel):
    channel = add_channel(project := owner.new_project(), SLACK, "slack", language="zh")
    chats.wait_for(1)
    project.finish(0)
    chats.wait_for(2)
    owner.patch(project.path, name="Renamed")
    project.reject(0, "Shorter.")
    told = [text_of(request).splitlines()[1] for request in chats.wait_for(3)]
    assert told == ["可以开始：商业计划", "文档待审核：商业计划", "文档待审核：商业计划"]
    assert len(channel.log()) == 3


def test_a_proposal_is_told_of_with_its_page(owner, chats, add_channel):
    project = owner.new_project().coding()
    project.land("T1")
    add_channel(project, SLACK, "slack")
    hook = owner.post("/api/webhooks", project_id=project.id, forge="generic")
    tip = owner.get(f"/api/iterations/{project.iteration_id}")["tip"]
    result = json.dumps({"commit": tip, "name": "<!here>", "state": "failure", "at": time.time()}).encode()
    signature = hmac.new(hook["secret"].encode(), result, "sha256").hexdigest()
    owner.call(
        "POST", f"/api/hooks/{hook['id']}", content=result, headers={"X-Gatecrew-Signature": f"sha256={signature}"}
    )
    text = eventually(lambda: next((text for text in map(text_of, chats.got) if "Proposal: " in text), None))
    [proposal] = owner.items("/api/proposals", project_id=project.id)
    assert f"https://crew.example/projects/{project.id}/proposals/{proposal['id']}" in text
    assert "＜!here＞" in text


def test_a_reached_budget_is_told_of(owner, chats, add_channel):
    project = owner.new_project()
    owner.put("/api/budgets", scope="iteration", iteration_id=project.iteration_id, max_cost=None, max_tokens=1)
    project.start(0)
    eventually(lambda: owner.items("/api/inbox"))
    add_channel(project, SLACK, "slack", language="zh")
    assert "工作已暂停：已达到迭代预算" in text_of(chats.wait_for(1)[0])


def test_a_burst_is_one_message_without_what_was_dealt_with(start_server, chat_variables, chats, model, add_channel):
    admin = Person(start_server(GATECREW_NOTIFICATION_QUIET_SECONDS=3600, **chat_variables))
    model.plan = [planned(f"T{number}") for number in range(14)]
    channel = add_channel(project := admin.new_project(), SLACK, "slack")
    gathering = channel.newest(status="pending")
    project.coding()
    eventually(lambda: [task["status"] for task in project.tasks().values()] == ["in_review"] * 14)
    project.land("T0")
    # A hook for a later event shows that the log has been followed up to here.
    add_channel(project, chats.url, event_types=["task.cancelled"])
    admin.post(f"/api/tasks/{project.task('T2')['id']}/cancel")
    chats.wait_for(1)
    assert channel.newest()["due_at"] > gathering["due_at"]
    channel.redeliver(gathering)
    text = text_of(chats.wait_for(2)[1])
    assert "12 things wait" in text and "And 2 more" in text and text.count("/tasks/") == 10
    assert "Ready to start" not in text and project.task("T0")["id"] not in text
    assert len(channel.log()) == 1


def test_a_retry_is_dropped_once_nothing_of_it_waits(owner, chats, add_channel):
    chats.answers.append({"status": 500, "hold": (hold := Event())})
    channel = add_channel(project := owner.new_project(), SLACK, "slack")
    chats.wait_for(1)
    owner.post(f"/api/iterations/{project.iteration_id}/abandon")
    hold.set()
    channel.hurry(eventually(lambda: (found := channel.newest())["outcome"] and found))
    channel.newest(status="dropped")
    assert len(chats.got) == 1


@pytest.mark.parametrize(
    ("kind", "answer", "cause"),
    [
        ("slack", {"status": 307, "headers": {"Location": "https://open.feishu.cn/elsewhere"}}, "307"),
        ("feishu", {"status": 307, "headers": {"Location": "https://hooks.slack.com/elsewhere"}}, "307"),
        ("dingtalk", {"status": 307, "headers": {"Location": "https://hooks.slack.com/elsewhere"}}, "307"),
        ("feishu", {"body": b'{"code": 19024, "msg": "Key Words Not Found"}'}, "Key Words Not Found"),
        ("dingtalk", {"body": b'{"errcode": 310000}'}, "310000"),
    ],
)
def test_a_chats_refusal_is_named_and_its_redirect_not_followed(owner, chats, add_channel, kind, answer, cause):
    project = owner.new_project()
    owner.post(f"/api/iterations/{project.iteration_id}/pause")
    chats.answers.append(answer)
    tried = add_channel(project, ADDRESSES[kind], kind).test()
    assert tried["status"] == "failed" and cause in tried["outcome"]
    assert len(chats.tunnels) == 1
    assert "s3cret" not in f"{tried}{project.events()}{owner.server.log}"


@pytest.mark.parametrize(("mode", "option"), [("starttls", "tls_context"), ("ssl", "ssl_context")])
def test_one_mail_goes_to_all_over_verified_tls(owner, authority, add_channel, mode, option):
    def address(server, password=MAIL_PASSWORD):
        return (
            f"mailtos://crew:{password}@127.0.0.1:{server.port}?from=c@a.example&to=a@a.example,b@a.example&mode={mode}"
        )

    project = owner.new_project(name="<b>问候</b>")
    with mail_server(**{option: tls_for(authority, "127.0.0.1")}) as server:
        add_channel(project, address(server), "email").newest(status="sent")
        assert "535" in add_channel(project, address(server, "wrong"), "email").newest(status="failed")["outcome"]
    [mail] = server.got
    assert (sorted(mail.to), mail.signed_in) == (["a@a.example", "b@a.example"], True)
    assert mail.message["Subject"] == "Gatecrew: something waits for you in <b>问候</b>"
    assert mail.message.get_content_type() == "text/plain"
    assert f"https://crew.example/projects/{project.id}/stages/0" in mail.message.get_content()

    with mail_server(**{option: tls_for(authority, "another.example")}) as impostor:
        assert "CERTIFICATE_VERIFY_FAILED" in add_channel(project, address(impostor), "email").test()["outcome"]
    assert impostor.got == []


def test_a_name_is_not_decoded_in_the_subject(owner, add_channel):
    project = owner.new_project(name="=?utf-8?q?a=0D=0Ab?=")
    with mail_server() as server:
        add_channel(project, f"mailto://127.0.0.1:{server.port}?from=c@a.example", "email").newest(status="sent")
    assert server.got[0].message["Subject"].endswith("utf-8?q?a=0D=0Ab?=")


def test_a_mail_goes_again_to_just_those_who_were_refused(owner, add_channel):
    with mail_server() as server:
        server.refusals |= {"a@a.example": "550 Unknown", "b@a.example": "452 Full"}
        address = f"mailto://127.0.0.1:{server.port}?from=c@a.example&to=z@a.example,b@a.example,a@a.example"
        channel = add_channel(owner.new_project(), address, "email")
        [partly] = eventually(lambda: [each for each in channel.log(status="pending") if each["outcome"]])
        assert "recipient 2 (452), recipient 3 (550)" in partly["outcome"]
        del server.refusals["b@a.example"]
        channel.redeliver(partly)
        assert "refused recipient 3 (550)." in channel.newest(status="failed")["outcome"]
    assert [mail.to for mail in server.got] == [["z@a.example"], ["b@a.example"]]


def test_a_message_to_feishu_is_signed_with_its_secret(owner, chats, add_channel):
    assert add_channel(owner.new_project(), f"{ADDRESSES['feishu']}?secret=Key1", "feishu").test()["status"] == "sent"
    request = chats.got[0]
    expected = hmac.new(f"{request.json['timestamp']}\nKey1".encode(), digestmod="sha256").digest()
    assert base64.b64decode(request.json["sign"]) == expected
    assert abs(int(request.json["timestamp"]) - time.time()) < 3600
    assert "Key1" not in request.path and "s3cret" not in owner.server.log
