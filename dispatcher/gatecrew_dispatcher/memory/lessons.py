"""Only a person makes a lesson count."""

from typing import Annotated, Any

from pydantic import Field

from gatecrew_dispatcher.iterations.state import require_active
from gatecrew_dispatcher.memory.models import LESSON_CHARACTERS, Lesson
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.runtime import Transaction
from gatecrew_dispatcher.web.fields import AS_LINE

LessonText = Annotated[str, Field(min_length=1, max_length=LESSON_CHARACTERS), AS_LINE]


def add_lesson(tx: Transaction, project: Project, text: str, *, always: bool) -> Lesson:
    lesson = tx.add(Lesson(project_id=project.id, text=text, status="proposed", author=tx.caller.username))
    change_lesson(tx, lesson, {"status": "accepted", "always": always})
    return lesson


def change_lesson(tx: Transaction, lesson: Lesson, given: dict[str, Any]) -> None:
    require_active(project := tx.session.get_one(Project, lesson.project_id))
    changed = {name: value for name, value in given.items() if getattr(lesson, name) != value}
    for name, value in changed.items():
        setattr(lesson, name, value)
    if changed:
        project.has_lessons = True
        tx.emit(f"lesson.{changed.get('status', 'edited')}", lesson, lesson_id=lesson.id, text=lesson.text)
