from support.people import git


def hand_in(person, project, clone, **fields):
    patch = git(clone, "diff", "--binary", "origin/gatecrew/1") + "\n"
    return person.http.post(project.task_path("T1", "hand-in"), files={"patch": patch.encode()}, data=fields)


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
    admin.post(project.task_path("T1", "give-back"))
    project.finish(5)
    assert project.revisions("T1")[0]["model"] == "scripted"
