import socket
from contextlib import suppress
from threading import Thread

import pytest

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.errands.queue import TryLater
from gatecrew_dispatcher.notifications import mail, webhooks
from support.mail import MAIL_PASSWORD, mail_server
from support.people import Person
from support.receivers import tls_for

MAIL = "127.0.0.1:{port}?from=c@a.example"


@pytest.fixture
def smtp():
    with mail_server() as server:
        yield server


def test_other_schemes_and_options_are_refused_without_being_repeated(owner, smtp):
    project = owner.new_project()
    for kind, address in [
        ("webhook", "file:///s3cret"),
        ("webhook", "http://127.0.0.1:99999/s3cret"),
        ("webhook", "s3cret"),
        ("slack", "json://127.0.0.1:{port}/s3cret"),
        ("slack", "https://hooks.slack.com/services/T1/B2/s3cret?template=notes.json"),
        ("slack", "https://hooks.slack.com@127.0.0.1:{port}/services/T1/B2/s3cret"),
        ("feishu", "https://open.feishu.cn/open-apis/bot/v2/hook/s3cret?verify=no"),
        ("dingtalk", "https://oapi.dingtalk.com/robot/send?access_token=s3cret&redirect=yes"),
        ("email", f"json://{MAIL}"),
        ("email", f"mailto://crew:s3cret@{MAIL}"),
        ("email", f"mailtos://crew:s3cret@{MAIL}&mode=insecure"),
        ("email", f"mailtos://{MAIL}&to=s3cret"),
        ("email", f"mailtos://{MAIL}&to=s3cret@a.example&To=b@a.example"),
        ("email", "mailtos://s3cret:["),
        *(("email", f"mailtos://{MAIL}&{option}=s3cret") for option in ("pgppub", "PGPPRV", "wkd", "verify", "+Bcc")),
    ]:
        body = {"project_id": project.id, "name": "A", "kind": kind, "address": address.format(port=smtp.port)}

        problem = owner.refused("POST", "/api/channels", **body)

        assert (problem["status"], problem["field"]) == (422, "address"), address
        assert "s3cret" not in f"{problem}{owner.server.log}", address


def test_a_members_address_is_checked_when_entered_and_at_each_try(start_server, hooks, smtp, add_channel):
    server = start_server(GATECREW_ALLOWED_NETWORKS="127.0.0.1/32")
    project = (member := Person(server).new_member()).new_project()
    member.post(f"/api/iterations/{project.iteration_id}/pause")
    addresses = {
        "webhook": f"{hooks.url}/s3cret",
        "email": f"mailto://s3cret.example:{smtp.port}?from=c@a.example&smtp=127.0.0.1",
    }
    channels = [add_channel(project, address, kind) for kind, address in addresses.items()]
    assert [channel.test()["status"] for channel in channels] == ["sent", "sent"]

    server.kill()
    del server.environment["GATECREW_ALLOWED_NETWORKS"]
    server.start()
    assert all("The host is on a private network" in channel.test()["outcome"] for channel in channels)
    assert (len(hooks.got), len(smtp.got)) == (1, 1)
    for kind, address in addresses.items():
        problem = member.refused("POST", "/api/channels", project_id=project.id, name="A", kind=kind, address=address)
        assert (problem["code"], problem["field"]) == ("private_address", "address")

    shown = f"{member.items('/api/channels', project_id=project.id)}{project.events()}{server.log}".encode()
    stored = b"".join(file.read_bytes() for file in server.home.glob("gatecrew.db*"))
    assert b"s3cret" not in shown + stored and channels[0].secret.encode() not in shown + stored


def test_a_name_is_looked_up_once_and_the_certificate_checked_against_it(monkeypatch, hooks, authority, tmp_path):
    asked, real = [], socket.getaddrinfo

    def look_up(host, *rest, **options):
        asked.append(host)
        return real("127.0.0.1", *rest, **options)

    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("no_proxy", "*")
    with mail_server(tls_context=tls_for(authority, "mail.example")) as smtp:
        monkeypatch.setattr(socket, "getaddrinfo", look_up)
        mail.send(f"mailtos://crew:{MAIL_PASSWORD}@mail.example:{smtp.port}", "Title", "Text", ["127.0.0.1"])
        webhooks.post(f"http://hooks.example:{hooks.server_port}", webhooks.new_secret(), "1", "{}", ["127.0.0.1"])
    assert asked == ["mail.example", "127.0.0.1", "hooks.example", "127.0.0.1"]
    assert (len(smtp.got), len(hooks.got)) == (1, 1)


@pytest.mark.parametrize("kind", ["webhook", "email"])
def test_an_answer_that_never_ends_is_cut_off(monkeypatch, kind):
    def hold(listener):
        with listener.accept()[0] as connection, suppress(OSError):
            while connection.recv(4096):
                pass

    monkeypatch.setenv("no_proxy", "*")
    for module in (mail, webhooks):
        monkeypatch.setattr(module, "LONGEST_SECONDS", 0.1)
        monkeypatch.setattr(module, "TIMEOUT_SECONDS", 60)
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(TryLater) as raised:
        Thread(target=hold, args=[listener], daemon=True).start()
        port = listener.getsockname()[1]
        if kind == "email":
            mail.send(f"mailto://{MAIL.format(port=port)}", "Title", "Text", None)
        else:
            webhooks.post(f"http://127.0.0.1:{port}", webhooks.new_secret(), "1", "{}", ["127.0.0.1"])
    assert any(cause in str(raised.value) for cause in ("RemoteProtocolError", "SMTPServerDisconnected"))


def test_a_mail_servers_answer_cannot_fill_the_memory():
    def greet_at_length(listener):
        with listener.accept()[0] as connection, suppress(OSError):
            connection.sendall((b"220-" + b"x" * 1000 + b"\r\n") * 1000 + b"554 No\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(GatecrewError, match="too long"):
        Thread(target=greet_at_length, args=[listener], daemon=True).start()
        mail.send(f"mailto://{MAIL.format(port=listener.getsockname()[1])}", "Title", "Text", None)
