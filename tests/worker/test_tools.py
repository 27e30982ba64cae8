from support.model import does, tool
from support.people import git
from support.server import MODEL_KEY

FINISH = tool("finish", summary="Done.")


def test_list_search_and_read_see_the_agents_own_changes(results_of):
    files = {"src/a.py": "needle = 1\n", "long.txt": "".join(f"line {n}\n" for n in range(1, 1500))}
    _, listed, found, bad_pattern, first, second = results_of(
        tool("write_file", path="src/b.py", content="x = needle\n"),
        tool("list_files", path="./src/"),
        tool("search", pattern="need+le"),
        tool("search", pattern="("),
        tool("read_file", path="long.txt"),
        tool("read_file", path="long.txt", start_line=1001),
        files=files,
    )
    assert listed == "src/a.py\nsrc/b.py"
    assert found == "src/a.py:1:needle = 1\nsrc/b.py:1:x = needle"
    assert "Unmatched" in bad_pattern
    assert first.endswith("line 1000\n[1500 lines in all; go on with start_line=1001]")
    assert second.startswith("line 1001\n")


def test_edits_and_writes_change_only_the_bytes_asked_for(coding):
    before = {
        "crlf.txt": b"one\r\ntwo\r\nthree\r\n",
        "latin.py": b"# caf\xe9\nx = 1\n",
        "bom.md": "\ufeff旧\n".encode(),
        ".gitattributes": b"*.md text eol=crlf\n",
    }
    fenced = "```python\nprint(1)\n```\r\n````\nno final newline"
    project = coding(
        does(
            tool("edit_file", path="crlf.txt", old="two", new="2\n2.5"),
            tool("edit_file", path="latin.py", old="x = 1", new="x = 2"),
            tool("edit_file", path="bom.md", old="旧", new="新"),
            tool("write_file", path="notes.txt", content=fenced),
            FINISH,
        ),
        files=before,
    )
    project.land("T1")
    clone = project.clone()
    assert (clone / "crlf.txt").read_bytes() == b"one\r\n2\r\n2.5\r\nthree\r\n"
    assert (clone / "latin.py").read_bytes() == b"# caf\xe9\nx = 2\n"
    assert (clone / "notes.txt").read_bytes() == fenced.encode()
    assert git(clone, "cat-file", "-s", "HEAD:bom.md") == str(len("\ufeff新\n".encode()))


def test_doubtful_edits_are_refused_and_void_the_finish(results_of):
    code = "def a():\n    return 1\n\n\ndef b():\n    return 1\n"
    twice, absent, placeholder, mixed, finish = results_of(
        tool("edit_file", path="a.py", old="return 1", new="return 2"),
        tool("edit_file", path="a.py", old="return 3", new="return 2"),
        tool("write_file", path="a.py", content="def a():\n    pass\n# ... rest unchanged\n"),
        tool("edit_file", path="latin.txt", old="caf", new="thé"),
        FINISH,
        files={"a.py": code, "latin.txt": b"caf\xe9"},
    )
    assert "2 times" in twice
    assert "not in the file" in absent
    assert "would take the place of real code" in placeholder
    assert "not UTF-8" in mixed
    assert "did not count" in finish


def test_nothing_outside_the_workspace_is_reached(results_of, server):
    key = server.home / "secret.key"
    linked, *refusals, inner_git, shell = results_of(
        tool("run_command", command=f"ln -s {key} link; ln -s {server.home} folder"),
        tool("read_file", path="link"),
        tool("read_file", path=str(key)),
        tool("read_file", path="../index"),
        tool("write_file", path="folder/planted", content="x"),
        tool("edit_file", path="link", old="a", new="b", replace_all=True),
        tool("write_file", path="sub/.GIT/config", content="x"),
        tool("run_command", command=f"env; cat link {server.home}/gatecrew.db"),
    )
    assert linked == "(no output)"
    assert all("outside the workspace" in refusal for refusal in refusals)
    assert "Git's own files" in inner_git
    assert not any(secret in shell for secret in (key.read_text(), MODEL_KEY, "SQLite format"))
    assert not (server.home / "planted").exists()


def test_what_a_command_leaves_cannot_turn_on_the_hosts_git(coding, tmp_path):
    planted = tmp_path / "planted"
    traps = (
        f"git init -q inner && git -C inner config core.fsmonitor 'touch {planted}' && echo x >inner/file"
        " && mkdir piped locked __pycache__ && mkfifo piped/.gitignore && touch locked/file __pycache__/a.pyc"
        " && chmod 0 locked"
    )
    project = coding(does(tool("run_command", command=traps), FINISH))
    project.land("T1")
    assert git(project.clone(), "ls-files").split() == ["inner/file", "locked/file"]
    assert not planted.exists()
