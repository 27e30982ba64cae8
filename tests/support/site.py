"""A web server outside the sandbox, and a program that asks it."""

from contextlib import contextmanager

from support.web import QuietHandler, WebServer

# Loopback is the only address that a test has, so the proxy is asked for that too.
FETCH = """
import os, sys, urllib.request
os.environ["no_proxy"] = ""
try: print(urllib.request.urlopen("http://" + sys.argv[1]).read().decode())
except OSError: print("unreachable")
"""


@contextmanager
def site(text="from the site"):
    """Gives its host and port."""

    class Handler(QuietHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(text.encode())

    with WebServer(Handler) as server:
        yield server.host
