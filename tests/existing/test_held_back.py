from support.model import does, planned, tool, writes
from support.people import git

KEY = "ghp_" + "a1B2" * 9
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 5\n"
FINISH = tool("finish", summary="Done.")


def test_a_secret_or_a_large_file_is_held_back_with_the_reason(member, model):
    cases = {
        "SECRET": (f"printf 'a\\ntoken = \"{KEY}\"\\n' >config.py", "config.py:2 looks like a GitHub token"),
        "LARGE": ("head -c 2000000 /dev/zero >dump.bin", "dump.bin has 2,000,000 bytes"),
        "BUILT": ("mkdir dist; seq 40000 | split - dist/app", "generated files may have 100,000"),
        "LOCK": (f"(seq 300000; echo {KEY}) >package-lock.json", "package-lock.json:300001 looks like a GitHub token"),
    }
    model.plan = [planned(key) for key in cases]
    for key, (command, _) in cases.items():
        model.on("task", key, does(tool("run_command", command=command)), *[does(FINISH)] * 9)
    project = member.new_change()
    member.patch(f"{project.path}/red-lines", failures=None)
    project.coding()

    for key, (_, reason) in cases.items():
        task = project.task(key, "failed")
        assert reason in task["error"]
        assert KEY not in task["error"]
        assert task["commit"] is None, key


def test_a_line_marked_as_no_secret_passes_and_is_flagged(member, model):
    model.on("task", "T1", writes({"fixture.py": f'FAKE = "{KEY}"  # gitleaks:allow\n'}))
    project = member.new_change().coding()
    project.task("T1", "in_review")
    assert [flag["kind"] for flag in project.revisions("T1")[0]["flags"]] == ["secret_allowed"]


def test_submodules_and_lfs_pointers_stay_intact(admin, model, origin, small_change):
    small_change({"big.psd": POINTER, ".gitattributes": "*.psd filter=lfs -text\n", ".gitmodules": '[submodule "lib"]'})
    git(origin, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    git(origin, "commit", "-qm", "Add a submodule")
    model.on(
        "task",
        "T1",
        does(tool("write_file", path="lib/a.c", content="x"), tool("edit_file", path="big.psd", old="5", new="6")),
        does(tool("run_command", command="touch lib/lost mine"), FINISH),
        does(tool("run_command", command="rm lib/lost"), FINISH),
    )
    project = admin.new_project(repository=str(origin), track="short").coding()
    project.land("T1")

    inside, pointer, _, lost = model.asked("task")[2].results
    assert "is a submodule" in inside
    assert "LFS pointer" in pointer
    assert "would be lost" in lost
    assert git(project.clone(), "diff", "--name-status", "HEAD~") == "A\tmine"
