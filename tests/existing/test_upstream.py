from support.model import planned, writes
from support.people import git, repository_with


def commit(origin, name):
    (origin / name).write_text(name)
    git(origin, "add", name)
    git(origin, "commit", "-qm", f"Add {name}")
    return git(origin, "rev-parse", "HEAD")


def subjects(clone):
    return git(clone, "log", "--format=%s").splitlines()


def test_upstream_comes_in_mid_iteration_but_leaves_no_delivery_behind_until_it_is_squashed(
    small_change, admin, origin, model
):
    project = small_change({"a": "a"}).reach(6)
    assert admin.post(f"{project.path}/sync") == {"moved": False}
    commit(origin, "theirs")
    assert admin.post(f"{project.path}/sync") == {"moved": True}
    project.reach(8)
    assert subjects(project.clone("main")) == ["feat: write T1", "Add theirs", "Start"]
    assert len(model.asked("task")) == 1

    assert admin.post(f"{project.path}/sync") == {"moved": False}
    commit(origin, "later")
    assert admin.refused("POST", f"{project.path}/sync")["code"] == "delivery_not_upstream"

    (origin / "T1.txt").write_bytes((project.clone() / "T1.txt").read_bytes())
    git(origin, "add", "T1.txt")
    commit(origin, "squashed")
    head = commit(origin, "T1.txt")
    admin.post(f"{project.path}/sync")
    assert admin.get(project.path)["head"] == git(project.clone("main"), "rev-parse", "HEAD") == head


def test_a_member_brings_a_repository_as_a_bundle(member, model, origin, tmp_path):
    model.plan = [planned("T1", requirements=[])]
    git(repository_with(origin, {"a": "a"}, "feature/x"), "bundle", "create", tmp_path / "b", "feature/x")
    project = member.new_project(track="short")

    def send(content, branch):
        return member.http.post(f"{project.path}/bundle", params={"branch": branch}, content=content).json()

    assert send(b"nonsense", "main")["status"] == 422
    assert send(f"gitdir: {origin}/.git\n".encode(), "feature/x")["status"] == 422
    assert send((tmp_path / "b").read_bytes(), "main")["field"] == "branch"
    assert send((tmp_path / "b").read_bytes(), "feature/x") == {"moved": True}
    project.reach(8)
    assert subjects(project.clone("feature/x")) == ["feat: write T1", "Start"]


def test_work_that_upstream_took_in_early_is_not_landed_again(small_change, admin, origin, model):
    project = small_change({"a": "a"})
    model.plan = [planned("T1", requirements=[]), planned("T2", "T1", requirements=[])]
    for key in ("T1", "T2"):
        model.on("task", key, writes({"a": key}))
    git(origin, "pull", "-q", project.reach(6).clone(), "gatecrew/1")
    commit(origin, "theirs")
    admin.post(f"{project.path}/sync")
    project.reach(8)
    assert len(model.asked("task")) == 2
    assert subjects(project.clone("main")) == ["Add theirs", "feat: write T2", "feat: write T1", "Start"]


def test_a_bundle_neither_rewinds_open_work_nor_lets_a_reviewer_choose_the_branch(
    small_change, admin, member, origin, tmp_path
):
    project = small_change({"a": "a"})
    git(origin, "branch", "private")
    git(origin, "bundle", "create", tmp_path / "stale", "main", "private")
    commit(origin, "newer")
    admin.post(f"{project.path}/sync")
    admin.put(f"{project.path}/members", username=member.username, role="reviewer")

    def send(**query):
        return member.http.post(
            f"{project.path}/bundle", params=query, content=(tmp_path / "stale").read_bytes()
        ).json()

    assert send(branch="main")["code"] == "history_rewritten"
    assert send(branch="private", discard=True)["status"] == 403
