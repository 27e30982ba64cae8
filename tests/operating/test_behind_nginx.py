"""Through real nginx with TLS, configured as docs/operating.md shows."""

import json
import os
import re
import ssl
import subprocess
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
import trustme
from PIL import Image
from playwright.sync_api import expect

from support.people import PASSWORD, Person, git
from support.server import ADMIN_PASSWORD, Server, end_process, eventually, free_port
from support.services import listens, program

MANUAL = Path(__file__).parents[2] / "docs/operating.md"


def configuration(folder, port, server):
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    ours = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl/gatecrew": folder, "http://127.0.0.1:8000": server.url}
    for shown, used in ours.items():
        assert shown in block
        block = block.replace(shown, str(used))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    return f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {folders} {block} }}"


@pytest.fixture(scope="module")
def site(tmp_path_factory, _shared_model):
    nginx, folder, port = program("nginx", "/usr/sbin"), tmp_path_factory.mktemp("nginx"), free_port()
    url, authority = f"https://127.0.0.1:{port}", trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(folder / "chain.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    settings = {"GATECREW_PUBLIC_URL": f"{url}/", "GATECREW_TRUSTED_PROXIES": "127.0.0.1"}
    server = Server(folder, _shared_model, GATECREW_ADMIN_PASSWORD=None, **settings)
    (folder / "nginx.conf").write_text(configuration(folder, port, server))
    proxy = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], start_new_session=True)
    try:
        eventually(lambda: proxy.poll() is not None or listens(port), "nginx")
        site = SimpleNamespace(url=url, server=server, ca=folder / "ca.pem")
        site.setup_link = eventually(lambda: re.search(r"\S+/setup#\w+", server.log))[0]
        first_admin = {"token": site.setup_link.partition("#")[2], "password": ADMIN_PASSWORD}
        client(site).post("/api/setup", json=first_admin).raise_for_status()
        yield site
    finally:
        end_process(proxy)
        server.kill()


def client(site, address="127.0.0.2", **options):
    transport = httpx2.HTTPTransport(verify=ssl.create_default_context(cafile=site.ca), local_address=address)
    return httpx2.Client(base_url=site.url, transport=transport, timeout=90, trust_env=False, **options)


@pytest.fixture
def person(site):
    person = Person(site.server).new_member()
    with client(site, headers={"Authorization": f"Bearer {person.token}"}) as person.http:
        yield person


def sign_in(http, username, password, claimed):
    form, headers = {"username": username, "password": password}, {"X-Forwarded-For": claimed, "X-Real-IP": claimed}
    return http.post("/api/auth/login", data=form, headers=headers).status_code


def test_the_set_up_link_has_the_public_url(site):
    assert site.setup_link.startswith(f"{site.url}/setup#")


def test_a_redirect_stays_on_the_public_url(site, person):
    answer = person.http.get("/api/projects/")
    assert answer.headers.get("Location", site.url).startswith(site.url)


def test_the_console_signs_in_and_follows_the_work(site, person, open_page):
    page = open_page(site, ignore_https_errors=True)
    page.goto("/projects")
    page.get_by_label("Username").fill(person.username)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_response(re.compile("/api/events/stream")):
        page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="New project").last).to_be_visible()
    person.new_project(name="Made elsewhere")
    expect(page.get_by_role("main")).to_contain_text("Made elsewhere")


def test_the_live_stream_is_not_held_back(person):
    with person.http.stream("GET", "/api/events/stream") as stream:
        lines = stream.iter_lines()
        assert next(lines) == "event: ready"
        project = person.new_project()
        events = (json.loads(line[6:]) for line in lines if line.startswith("data: "))
        assert next(event for event in events if event)["project_id"] == project.id


def test_git_clones(site, person, tmp_path):
    project = person.new_project()
    iteration = person.get(f"/api/iterations/{project.iteration_id}")
    url = site.url.replace("://", f"://git:{person.token}@") + f"/git/{project.id}.git"
    git(tmp_path, "-c", f"http.sslCAInfo={site.ca}", "clone", "-q", "--branch", iteration["branch"], url, ".")
    assert git(tmp_path, "rev-parse", "HEAD") == git(project.clone(), "rev-parse", "HEAD")


def test_uploads_meet_gatecrews_limit_and_not_nginxs(person, tmp_path):
    Image.frombytes("RGB", (900, 900), os.urandom(3 * 900 * 900)).save(tmp_path / "sketch.png")
    place = {"project_id": person.new_project().id}

    def upload(content):
        return person.http.post("/api/uploads", data=place, files={"file": ("sketch.png", content)})

    assert upload((tmp_path / "sketch.png").read_bytes()).status_code == 201
    assert upload(bytes(20 * 2**20 + 1)).json()["code"] == "too_large"


def test_the_sign_in_limit_goes_by_the_real_address(site, person):
    with client(site, "127.0.0.3") as guesser:
        assert [sign_in(guesser, person.username, "wrong", f"127.0.1.{n}") for n in range(11)] == [401] * 10 + [429]
    assert sign_in(person.http, person.username, PASSWORD, "127.0.0.3") == 200
    failures = Person(site.server).items("/api/events", type="user.sign_in_failed")
    assert {event["data"]["address"] for event in failures} == {"127.0.0.3"}


def test_a_client_that_goes_round_the_proxy_is_not_believed(site, person):
    transport = httpx2.HTTPTransport(local_address="127.0.0.4")
    with httpx2.Client(base_url=site.server.url, transport=transport, trust_env=False) as direct:
        assert sign_in(direct, person.username, PASSWORD, "127.0.1.1") == 200
    assert person.items("/api/events", type="user.signed_in")[0]["data"]["address"] == "127.0.0.4"


def test_by_default_not_even_loopback_is_believed(member):
    assert sign_in(member.http, member.username, PASSWORD, "127.0.1.1") == 200
    assert member.items("/api/events", type="user.signed_in")[0]["data"]["address"] == "127.0.0.1"
