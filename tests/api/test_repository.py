import gzip

import pytest

from support.people import git, repository_with


@pytest.fixture
def project(admin, tmp_path):
    files = {"README.md": "\ufeffHello\n", "src/问候 a.py": "pass\n", "logo.png": b"\0\1", "big.txt": "x" * (2**20 + 1)}
    source = repository_with(tmp_path, files)
    (source / "link").symlink_to(admin.server.home / "secret.key")
    git(source, "add", "link")
    git(source, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    git(source, "commit", "-qm", "Add more\n\nWith a body.")
    return admin.new_project(repository=str(source))


def test_folders_files_and_commits_can_be_browsed(admin, project):
    def text(path):
        return admin.get(f"{project.path}/file", path=path)["text"]

    kinds = {entry["name"]: entry["kind"] for entry in admin.items(f"{project.path}/tree")}
    assert list(kinds) == ["src", "big.txt", "link", "logo.png", "README.md", "vendor"]
    assert (kinds["src"], kinds["link"], kinds["vendor"]) == ("folder", "file", "submodule")
    [entry] = admin.items(f"{project.path}/tree", path="src/")
    assert [text(path) for path in (entry["path"], "README.md", "logo.png", "big.txt")] == [
        "pass\n",
        "Hello\n",
        None,
        None,
    ]
    assert text("link") == str(admin.server.home / "secret.key")
    latest, first = admin.items(f"{project.path}/commits", ref="main")
    assert (latest["subject"], latest["message"], latest["author"]) == (
        "Add more",
        "Add more\n\nWith a body.\n",
        "Test",
    )
    assert len(admin.items(f"{project.path}/tree", ref=first["commit"][:10])) == 4


def test_what_is_not_in_the_commit_is_not_found(admin, project):
    for path in ("missing", "../config", "/HEAD", "README.md/a", "vendor", "vendor/a", "src//", "src/.."):
        for route in ("file", "tree")[: 1 if path == "src//" else 2]:
            assert admin.http.get(f"{project.path}/{route}", params={"path": path}).json()["field"] == "path"
    for ref in ("missing", "--all", "main..main", "main@", "0" * 40, "问" * 250):
        assert admin.http.get(f"{project.path}/commits", params={"ref": ref}).json()["field"] == "ref"


def test_a_read_only_token_clones_and_nobody_pushes(admin, project):
    token = admin.post("/api/tokens", name="git", read_only=True)["token"]
    clone = project.clone("main")
    url = git(clone, "remote", "get-url", "origin").replace(admin.token, token)
    for version in (0, 2):
        git(clone, "-c", f"protocol.version={version}", "clone", "-q", "--depth=1", url, f"v{version}")
        assert (clone / f"v{version}/src/问候 a.py").read_text() == "pass\n"
    before = git(clone, "ls-remote", "origin")
    with pytest.raises(AssertionError, match="403"):
        git(clone, "push", "origin", "HEAD:refs/heads/pushed")
    assert admin.refused("POST", f"/git/{project.id}.git/git-receive-pack")["status"] == 404
    assert git(clone, "ls-remote", "origin") == before


def test_a_broken_git_request_gets_an_answer(member, anonymous):
    base = f"/git/{member.new_project().id}.git"
    zipped = {"Content-Encoding": "gzip"}
    for content, headers in ((b"garbage", {}), (b"garbage", zipped), (gzip.compress(b"garbage"), zipped)):
        assert member.http.post(f"{base}/git-upload-pack", content=content, headers=headers).json()["status"] == 422
    unknown = member.http.post(f"{base}/git-upload-pack", content=f"0032want {'1' * 40}\n00000009done\n")
    assert b"not our ref" in unknown.content
    refusal = anonymous.get(f"{base}/info/refs", headers={"Authorization": "Basic !"})
    assert refusal.json()["code"] == "unauthenticated"
    assert refusal.headers["WWW-Authenticate"].startswith("Basic")
