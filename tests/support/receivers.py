"""A hook's receiver on loopback, which can also play the chats behind a proxy."""

import json
import ssl
from contextlib import contextmanager
from types import SimpleNamespace

from support.server import eventually
from support.web import QuietHandler, WebServer

_TAKEN = {"hooks.slack.com": b"ok", "open.feishu.cn": b'{"code": 0}', "oapi.dingtalk.com": b'{"errcode": 0}'}


def tls_for(authority, *names):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(*names).configure_cert(context)
    return context


class _Handler(QuietHandler):
    def do_CONNECT(self):
        """It plays the host itself, and never looks it up."""
        self.server.tunnels.append(self.path)
        self.send_response(200)
        self.end_headers()
        with tls_for(self.server.authority, *_TAKEN).wrap_socket(self.connection, server_side=True) as tunnel:
            _Handler(tunnel, self.client_address, self.server)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = self.server.answers.pop(0) if self.server.answers else {}
        self.server.got.append(SimpleNamespace(path=self.path, headers=self.headers, body=body, json=json.loads(body)))
        if hold := answer.get("hold"):
            hold.wait()
        content = answer.get("body", _TAKEN.get(self.headers["Host"], b""))
        self.send_response(answer.get("status", 200))
        for name, value in {"Content-Length": len(content), **answer.get("headers", {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def receiver(authority=None):
    """It gives its `answers` first, and then takes everything. With an authority it is also an HTTPS proxy."""
    with WebServer(_Handler) as server:
        server.url, server.authority = server.origin, authority
        server.got, server.answers, server.tunnels = [], [], []
        server.wait_for = lambda count: eventually(lambda: len(server.got) >= count and server.got)
        yield server
