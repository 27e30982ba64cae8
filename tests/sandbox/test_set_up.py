import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

from gatecrew_worker.sandbox import SandboxError
from gatecrew_worker.sandbox.allow_list import AllowList
from gatecrew_worker.sandbox.package_sources import PackageSources
from sandbox.bench import Bench, write
from support.web import QuietHandler, WebServer

Host = tuple[str, list[str]]
FETCH = """
import http.client, os
for tunnel in (False, True):
    connection = http.client.HTTPConnection(os.environ["HTTPS_PROXY"].removeprefix("http://"))
    if tunnel: connection.set_tunnel({0!r})
    try:
        connection.request("GET", "/package" if tunnel else "http://{0}/package")
        print(connection.getresponse().read().decode() or "refused")
    except OSError: print("refused")
"""


@pytest.fixture
def serve(monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[[], Host]]:
    """Starts a server that acts as a package host, or as a proxy in front of itself, and records its requests."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

    def start() -> Host:
        seen: list[str] = []

        class Handler(QuietHandler):
            def do_GET(self) -> None:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(b"contents")

            def do_CONNECT(self) -> None:
                self.send_response(200)
                self.end_headers()
                self.close_connection = False

            def log_request(self, code: object = "", size: object = "") -> None:
                seen.append(f"{self.command} {self.path} {self.headers.get('Proxy-Authorization', '')}".strip())

        server = stack.enter_context(WebServer(Handler))
        return server.host, seen

    with ExitStack() as stack:
        yield start


def test_set_up_reaches_only_package_hosts(bench: Bench, serve: Callable[[], Host], tmp_path: Path) -> None:
    (allowed, _), (other, seen) = serve(), serve()
    source = FETCH.format(allowed) + FETCH.format(other)
    result = bench.with_options(package_hosts=[allowed]).python(source, downloads=tmp_path / "downloads")
    assert result.output.split() == ["contents", "contents", "refused", "refused"]
    assert result.refused_hosts == (other,) and seen == []


def test_set_up_keeps_its_home(bench: Bench, tmp_path: Path) -> None:
    bench.run("echo kept >~/download", downloads=tmp_path / "data/downloads")
    assert (tmp_path / "data/downloads/download").read_text() == "kept\n"


def test_set_up_goes_through_the_servers_proxy_without_seeing_its_password(
    bench: Bench, serve: Callable[[], Host], tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (host, direct), (proxy, seen) = serve(), serve()
    for name in ("HTTP_PROXY", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://me:CANARY@{proxy}")
    source = FETCH.format(host) + "print(os.environ)"
    output = bench.with_options(package_hosts=[host]).python(source, downloads=tmp_path / "downloads").output
    assert output.startswith("contents\ncontents\n") and "CANARY" not in output
    login = "Basic bWU6Q0FOQVJZ"
    assert seen == [f"GET http://{host}/package {login}", f"CONNECT {host} {login}", "GET /package"] and direct == []


def test_set_up_can_read_the_machines_certificates(
    confined: Bench, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("NODE_EXTRA_CA_CERTS", str(write(tmp_path / "company/ca.pem", "certificate")))
    assert confined.run('cat "$NODE_EXTRA_CA_CERTS"', downloads=tmp_path / "downloads").output == "certificate"


def test_mirrors_come_from_the_package_managers_without_credentials(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    settings = write(tmp_path / "pip.conf", "[global]\nindex-url = https://me:CANARY@python.test:8443/simple")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(settings))
    monkeypatch.delenv("PIP_INDEX_URL", raising=False)
    write(tmp_path / "npm", "#!/bin/sh\necho https://CANARY@node.test/", 0o755)
    write(tmp_path / "go", "#!/bin/sh\necho 'https://a.test,https://b.test|direct'; echo sums.test+key", 0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    found = PackageSources([]).found
    assert found.hosts.allows("python.test", 8443)
    assert all(found.hosts.allows(f"{name}.test", 443) for name in ("node", "a", "b", "sums"))
    assert found.variables["PIP_INDEX_URL"] == "https://python.test:8443/simple"
    assert "CANARY" not in repr(found)


@pytest.mark.parametrize(
    ("host", "port", "allowed"),
    [
        ("exact.test", 443, True),
        ("exact.test", 22, False),
        ("sub.exact.test", 443, False),
        ("a.b.wild.test", 80, True),
        ("wild.test", 443, False),
        ("notwild.test", 443, False),
        ("other.test\0.wild.test", 443, False),
        ("port.test", 8443, True),
        ("port.test", 443, False),
    ],
)
def test_package_hosts_match_by_name_wildcard_and_port(host: str, port: int, allowed: bool) -> None:
    assert AllowList.parse(["Exact.test", "*.wild.test", "port.test:8443"]).allows(host, port) == allowed


@pytest.mark.parametrize("entry", ["*", "https://host.test", "host.test:port", ""])
def test_a_malformed_package_host_is_refused(entry: str) -> None:
    with pytest.raises(SandboxError, match="not a package host"):
        PackageSources([entry])
