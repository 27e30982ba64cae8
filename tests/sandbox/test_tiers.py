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
        fetches = "".join(f"import sys; sys.argv[1:] = [{host!r}]{FETCH}" for host in (listed, other))
        result = confined.python(OWN_SERVER + fetches, hosts=[listed])
    assert result.output.endswith("own 200\nfrom the site\nunreachable\n")
    assert result.refused_hosts == (other,)
