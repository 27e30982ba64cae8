import pytest


def test_pages_stay_stable_while_rows_are_added(member):
    made = [member.new_project().id for _ in range(4)]
    first = member.get("/api/projects", limit=2)
    member.new_project()
    second = member.get("/api/projects", limit=2, cursor=first["next_cursor"])
    assert [project["id"] for project in first["items"] + second["items"]] == made[::-1]
    assert second["next_cursor"] is None


@pytest.mark.parametrize("path", ["/api/events", "/api/roles", "/api/providers/presets"])
def test_small_pages_add_up_to_the_list(member, path):
    member.new_project()
    pages = [member.get(path, limit=2)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(member.get(path, limit=2, cursor=cursor))
    assert len(pages) > 1
    assert [item for page in pages for item in page["items"]] == member.items(path)


@pytest.mark.parametrize("path", ["/api/projects", "/api/events", "/api/inbox"])
def test_a_bad_limit_or_cursor_is_named(member, path):
    for field, value in [("limit", 0), ("limit", 201), ("cursor", "nonsense"), ("cursor", -1)]:
        problem = member.http.get(path, params={field: value}).json()
        assert (problem.get("status"), problem.get("field")) == (422, field)
