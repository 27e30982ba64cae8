from support.model import Answer, planned


def test_search_finds_every_word_in_latest_documents_and_tasks_of_my_projects(member, admin, model):
    model.on("document", 0, Answer("# Old\n\nA walrus."), Answer("# New\n\nThe 100% 海象 Walrus eats clams."))
    model.plan = [planned("T1", title="Feed the walrus")]
    project = member.new_project()
    project.finish(0)
    project.reject(0, "Again.")
    project.reach(5)

    def found(person, words):
        return [(hit["kind"], hit["title"]) for hit in person.items("/api/search", q=words)]

    assert found(member, "WALRUS") == [
        ("task", "Feed the walrus"),
        ("document", "Task breakdown"),
        ("document", "Business plan"),
    ]
    assert found(member, "clams 海象") == found(member, "%") == [("document", "Business plan")]
    assert found(member, "old walrus") == found(admin, "walrus") == []
