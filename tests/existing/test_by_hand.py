from support.people import git

NEW_FILE = "diff --git a/a b/a\nnew file mode 100644\n--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+a\n"


def hand_in(person, project, clone, **fields):
    patch = git(clone, "diff", "--binary", "origin/gatecrew/1")  # Without its last line end, as editors save it.
    return person.http.post(project.task_path("T1", "hand-in"), files={"patch": patch.encode("utf-8-sig")}, data=fields)


def test_a_persons_change_meets_the_same_checks_review_and_queue(small_change, admin, model):
    project = small_change({"value": "good\n"}, "grep good value").reach(5)
    admin.post(project.task_path("T1", "take"))
    project.start(5)
    assert [item["kind"] for item in admin.items("/api/inbox")] == ["task_taken"]
    clone = project.clone()

    (clone / "value").write_text("bad\n")
    hand_in(admin, project, clone).raise_for_status()
    assert "The checks failed" in project.task("T1", "failed")["error"]
    (clone / "value").write_text("very good\n")
    hand_in(admin, project, clone).raise_for_status()
    project.review("T1", "request_changes", comment="Say more.")
    assert "Say more." in project.task("T1", "waiting")["note"]
    hand_in(admin, project, clone, summary="By hand.", subject="fix: improve").raise_for_status()
    project.land("T1")

    assert not model.asked("task")
    assert git(project.clone(), "log", "-1", "--format=%B") == (
        f"fix: improve\n\nBy hand.\n\nTask: T1\nWritten-by: {admin.username}\nApproved-by: {admin.username}"
    )


def test_a_patch_that_does_not_apply_changes_nothing_and_the_task_can_go_back(small_change, admin):
    project = small_change({"value": "good\n"}).reach(5)
    admin.post(project.task_path("T1", "take"))
    refusal = admin.http.post(project.task_path("T1", "hand-in"), files={"patch": b"not a patch"}).json()
    assert (refusal["field"], project.task("T1")["status"]) == ("patch", "waiting")
    for patch, cause in [
        (NEW_FILE.replace("\n", "\r\n").encode(), "other line ends"),
        (NEW_FILE.encode("utf-16"), "UTF-16"),
        (b"diff --git a/a b/a\nGIT binary patch\nliteral 100000000\n" * 2, "over 128 MiB"),
    ]:
        assert cause in admin.http.post(project.task_path("T1", "hand-in"), files={"patch": patch}).json()["detail"]
    admin.post(project.task_path("T1", "give-back"))
    project.finish(5)
    assert project.revisions("T1")[0]["model"] == "scripted"
