import base64
import getpass
import os
import ssl
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import trustme

from support.people import Person, git, repository_with
from support.server import eventually, free_port
from support.services import listens, program
from support.web import QuietHandler, WebServer

TOKEN = "the-forges-token"


class Forge(QuietHandler, SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == f"Basic {base64.b64encode(f'me:{TOKEN}'.encode()).decode()}":
            super().do_GET()
        else:
            self.send_error(401)


def test_an_https_token_is_kept_sealed_and_used_again_under_a_private_authority(start_server, origin, tmp_path):
    git(repository_with(origin, {"a": "a"}), "update-server-info")
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    server = start_server(SSL_CERT_FILE=tmp_path / "ca.pem")
    admin = Person(server)
    with WebServer(partial(Forge, directory=origin / ".git"), tls=context) as forge:
        url = f"{forge.origin}/"
        wrong = admin.refused("POST", "/api/projects", name="x", brief="x", repository=url, credentials={"token": "no"})
        project = admin.new_project(repository=url.replace("//", f"//me:{TOKEN}@"))
        git(origin, "commit", "--allow-empty", "-qm", "More")
        git(origin, "update-server-info")
        assert admin.post(f"{project.path}/sync") == {"moved": True}

    assert wrong["code"] == "import_failed"
    shown = admin.get(project.path)
    assert (shown["source"], shown["has_credentials"]) == (url, True)
    assert TOKEN not in f"{shown} {project.events()} {server.log}"
    assert not [file for file in server.home.rglob("*") if file.is_file() and TOKEN.encode() in file.read_bytes()]


@contextmanager
def ssh_server(folder, port, host_key):
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    options = {
        "AuthorizedKeysFile": folder / "deploy.pub",
        "StrictModes": "no",
        "PidFile": "none",
        "ListenAddress": "127.0.0.1",
    }
    command = [program("sshd", "/usr/sbin"), "-Df", os.devnull, "-p", str(port), "-h", folder / host_key]
    with subprocess.Popen([*command, *(f"-o{name}={value}" for name, value in options.items())]) as process:
        try:
            eventually(lambda: listens(port))
            yield
        finally:
            process.kill()


def test_a_member_imports_by_ssh_with_a_deploy_key_and_the_host_is_remembered(start_server, tmp_path):
    for name in ("deploy", "host", "other-host"):
        subprocess.run([program("ssh-keygen"), "-qt", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
    port, origin = free_port(), repository_with(tmp_path / "origin", {"a": "a"}, "develop")
    url = f"ssh://{getpass.getuser()}@127.0.0.1:{port}{origin}"
    saved_on_windows = "\ufeff" + (tmp_path / "deploy").read_text().replace("\n", "\r\n").strip()
    member = Person(start_server(GATECREW_ALLOWED_NETWORKS="127.0.0.1")).new_member()

    with ssh_server(tmp_path, port, "host"):
        new = {"name": "x", "brief": "x", "repository": url}
        assert member.refused("POST", "/api/projects", **new)["field"] == "credentials"
        public = {"ssh_key": (tmp_path / "deploy.pub").read_text()}
        assert member.refused("POST", "/api/projects", **new, credentials=public)["field"] == "credentials.ssh_key"
        project = member.new_project(repository=url, credentials={"ssh_key": saved_on_windows})
        assert member.get(project.path)["default_branch"] == "develop"
        assert member.post(f"{project.path}/sync") == {"moved": False}
    with ssh_server(tmp_path, port, "other-host"):
        assert member.refused("POST", f"{project.path}/sync")["code"] == "import_failed"
