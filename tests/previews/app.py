"""The previewed app: it tells what it was sent and what it can see."""

import base64
import hashlib
import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        if key := self.headers["Sec-WebSocket-Key"]:
            return self.echo_frames(key)
        files = {path.name: path.read_text() for path in [*Path().glob("*.txt"), *Path().glob("*.installed")]}
        seen = {"path": self.path, "headers": dict(self.headers), "variables": dict(os.environ), "files": files}
        return self.answer(json.dumps(seen).encode())

    def do_POST(self):
        self.answer(self.rfile.read(int(self.headers["Content-Length"])))

    def answer(self, body):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Set-Cookie", "theme=dark")
        self.send_header("Set-Cookie", "gatecrew_preview_other=overwritten")
        self.end_headers()
        self.wfile.write(body)

    def echo_frames(self, key):
        digest = hashlib.sha1(f"{key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11".encode()).digest()
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Sec-WebSocket-Accept", base64.b64encode(digest).decode())
        self.end_headers()
        while frame := self.rfile.read1():
            self.wfile.write(frame)


if __name__ == "__main__":
    print("The app is up.")
    ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
