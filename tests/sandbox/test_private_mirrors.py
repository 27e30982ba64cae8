"""Real package managers, a mirror with a private CA, and the server's outbound proxy, all on loopback."""

import json
import os
import socket
import ssl
import subprocess
import sys
import tarfile
import zipfile
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from gatecrew_worker.sandbox import package_sources
from gatecrew_worker.sandbox.relay import _pump
from sandbox.bench import Bench, make_sandbox, write
from support.services import program

INSTALLS = {
    "pip": "pip install -q --disable-pip-version-check --target lib tiny >log 2>&1; cat lib/tiny.py || cat log",
    "uv": "uv pip install -q --python python3 --target lib tiny && cat lib/tiny.py",
    "npm": "npm install --fetch-retries=0 --no-audit tiny >/dev/null && cat node_modules/tiny/index.js",
}


def certify(folder):
    def issue(name, *options):
        fresh = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={name}"]
        argv = [program("openssl"), "req", "-x509", *fresh, "-keyout", f"{name}.key", "-out", f"{name}.pem", *options]
        subprocess.run(argv, cwd=folder, check=True, capture_output=True)

    issue("ca", "-addext", "keyUsage=keyCertSign")
    names = ["-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost", "-addext", "basicConstraints=CA:FALSE"]
    issue("mirror", "-CA", "ca.pem", "-CAkey", "ca.key", *names)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "mirror.pem", folder / "mirror.key")
    return context


def publish(folder, url):
    name = "tiny-1-py3-none-any.whl"
    write(folder / "simple/tiny/index.html", f'<a href="/{name}">{name}</a>')
    with zipfile.ZipFile(folder / name, "w") as wheel:
        wheel.writestr("tiny.py", "mirrored")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    version = {"name": "tiny", "version": "1.0.0", "dist": {"tarball": f"{url}/tiny.tgz"}}
    write(folder / "tiny", json.dumps({"name": "tiny", "versions": {"1.0.0": version}}))
    with tarfile.open(folder / "tiny.tgz", "w:gz") as package:
        package.add(write(folder / "index.js", "mirrored"), "package/index.js")
        package.add(write(folder / "package.json", json.dumps(version)), "package/package.json")


@pytest.fixture
def company(tmp_path, monkeypatch):
    """Sets the server's environment as a company would. Gives the list of tunnels that its proxy opened."""
    tunnels = []

    class Proxy(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            tunnels.append(self.path)
            with socket.create_connection(mirror.server_address) as remote, suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                _pump(self.connection, remote, both_ways=True)

    files = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as mirror, ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        mirror.socket = certify(tmp_path).wrap_socket(mirror.socket, server_side=True)
        url = f"https://127.0.0.1:{mirror.server_port}"
        publish(tmp_path / "mirror", url)
        for name in set(os.environ) - {"PATH"}:
            monkeypatch.delenv(name)
        for name, value in {
            "HOME": tmp_path / "home",
            "SSL_CERT_FILE": tmp_path / "ca.pem",
            "HTTPS_PROXY": f"http://127.0.0.1:{proxy.server_port}",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"{url}/simple",
            "UV_DEFAULT_INDEX": f"{url}/simple",
            "NPM_CONFIG_REGISTRY": url,
        }.items():
            monkeypatch.setenv(name, str(value))
        for server in (mirror, proxy):
            Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield tunnels
        mirror.shutdown()
        proxy.shutdown()


def install(tool, folder):
    program(tool)
    write(folder / "files/package.json", "{}")
    return Bench("auto", make_sandbox("auto"), folder / "files").run(INSTALLS[tool], downloads=folder / "downloads")


@pytest.mark.parametrize("tool", INSTALLS)
def test_set_up_installs_from_a_mirror_with_a_private_ca_through_the_proxy(company, tmp_path, monkeypatch, tool):
    asked = {"pip": sys.executable, "npm": "npm"}.get(tool)  # Asking the others for their mirrors is slow.
    monkeypatch.setattr(
        package_sources, "QUESTIONS", [each for each in package_sources.QUESTIONS if each[0][0] == asked]
    )
    assert install(tool, tmp_path).output == "mirrored"
    assert company


@pytest.mark.usefixtures("unasked_package_managers")
def test_a_host_in_no_proxy_is_reached_directly(company, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert install("uv", tmp_path).output == "mirrored"
    assert not company
