"""What the tests' HTTP servers share."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass


class WebServer(ThreadingHTTPServer):
    """Serves on loopback from the start, until it is closed or its `with` block ends."""

    def __init__(self, handler, address=("127.0.0.1", 0), tls=None):
        super().__init__(address, handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.origin = f"{'https' if tls else 'http'}://{self.host}"
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.shutdown()
        self.server_close()
