from shlex import quote

from sandbox.bench import write
from support.site import FETCH, site

OWN_SERVER = """
import http.server, threading, urllib.request
server = http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print("own", urllib.request.urlopen(f"http://localhost:{server.server_port}").status)
"""


def test_a_read_only_workspace_can_be_read_and_not_changed(confined, tmp_path):
    file, installed = write(confined.workspace / "file", "kept "), write(tmp_path / "cache/tool", "cached").parent
    script = "(echo lost >file; touch new; rm file; touch $TMPDIR/own && cat file .venv/tool) 2>/dev/null"
    assert confined.run(script, read_only=True, installed={".venv": installed}).output == "kept cached"
    assert list(confined.workspace.iterdir()) == [file]


def test_a_command_with_hosts_reaches_those_and_its_own_servers_only(confined):
    with site() as listed, site() as other:
        fetch = f"python3 -c {quote(FETCH)}"
        result = confined.run(f"{fetch} {listed}; {fetch} {other}; python3 -c {quote(OWN_SERVER)}", hosts=[listed])
    assert result.output.startswith("from the site\nunreachable\n") and "own 200" in result.output
    assert result.refused_hosts == (other,)
