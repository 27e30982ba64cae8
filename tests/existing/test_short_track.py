from support.people import git


def test_a_small_change_takes_a_plan_and_one_task(small_change, admin, model, origin):
    project = small_change({"a.py": "x = 1\n"}, branch="trunk")
    (origin / "a.py").write_text("unsaved = True\n")
    before = git(origin, "status", "--porcelain"), git(origin, "show-ref"), git(origin, "count-objects")
    assert [(stage["status"], stage["approved_by"]) for stage in project.stages()[:5]] == [
        *[("waived", admin.username)] * 4,
        ("ready", None),
    ]
    project.reach(8)

    assert list(project.tasks()) == ["T1"]
    assert not model.asked("document")
    [report] = project.documents(6)
    assert "| true | **passed** |" in report["markdown"]
    assert (report["author"], report["author_id"]) == ("Gatecrew", None)
    assert git(project.clone("trunk"), "log", "--format=%s").splitlines() == ["feat: write T1", "Start"]
    assert (git(origin, "status", "--porcelain"), git(origin, "show-ref"), git(origin, "count-objects")) == before


def test_the_track_can_be_shortened_only_before_the_first_gate(member):
    late, early = member.new_project().reach(1), member.new_project()
    assert member.refused("POST", f"/api/iterations/{late.iteration_id}/shorten")["status"] == 409
    assert member.post(f"/api/iterations/{early.iteration_id}/shorten")["track"] == "short"
    assert [each["verdict"] for each in member.items(early.stage_path(3, "decisions"))] == ["waive"]
