"""Which posts and lessons concern a piece of work. Pure functions."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from gatecrew.red_lines import paths_named_in
from gatecrew.sections import terms_of
from gatecrew_dispatcher.memory.models import Lesson, Post

# The score from which a post is passed on: one tie of the plan, one file, or three words.
_CLOSE = 3
_FIRST = 10**6
POSTS_CHARACTERS, LESSONS_CHARACTERS = 3000, 2000
_COMMON = terms_of(
    "the and for with that this from are was were not but all any each every its has have must should can will when "
    "then than into only also use used add new make write one now there their they what which where how you does "
    "before after instead always never because task test file code project"
)


@dataclass(frozen=True)
class Topic:
    """What a text is about."""

    words: frozenset[str]
    names: frozenset[str]
    """Of files and requirements."""


@dataclass(frozen=True)
class Reader:
    topic: Topic
    tied: frozenset[str] = frozenset()
    """Its own task, those that it builds on or that build on it, and those that share a requirement with it."""
    roles: frozenset[str] | None = None
    """The only ones whose posts it draws on, if its memory is narrower than the project."""


class Chosen(NamedTuple):
    posts: tuple[str, ...]
    lessons: tuple[str, ...]


def chosen_for(reader: Reader, posts: Sequence[Post], lessons: Sequence[Lesson] = ()) -> Chosen:
    """All that an agent is told of either passes through here, at its start or while it works."""

    def of_post(post: Post) -> int:
        if not post.task_id:  # People post seldom, and for everyone.
            return _FIRST
        if reader.roles is not None and post.role not in reader.roles:
            return 0
        return _CLOSE * (post.task_id in reader.tied) + _closeness(post.text, reader)

    def of_lesson(lesson: Lesson) -> int:
        # A lesson belongs to no role, so a narrower memory has only those that are meant for everyone.
        return _FIRST * lesson.always + (reader.roles is None) * _closeness(lesson.text, reader)

    return Chosen(
        _best(((of_post(each), each.line) for each in posts), least=_CLOSE, characters=POSTS_CHARACTERS),
        _best(((of_lesson(each), each.text) for each in lessons), least=1, characters=LESSONS_CHARACTERS),
    )


@lru_cache(maxsize=1024)
def topic_of(text: str) -> Topic:
    files = {PurePosixPath(word).name for word in paths_named_in(text) if re.search(r"\w\.[a-z]{2,5}$", word)}
    return Topic(terms_of(text) - _COMMON, frozenset({*files, *re.findall(r"\bR\d+\b", text, re.ASCII)}))


def _closeness(text: str, reader: Reader) -> int:
    one, other = topic_of(text), reader.topic
    return _CLOSE * len(one.names & other.names) + len(one.words & other.words)


def _best(scored: Iterable[tuple[int, str]], *, least: int, characters: int) -> tuple[str, ...]:
    """Takes texts oldest first, and keeps that order. The closest get the room, and among equals the newest."""
    ranked = sorted(((score, age, text) for age, (score, text) in enumerate(scored) if score >= least), reverse=True)
    chosen = []
    for _, age, text in ranked:
        if len(text) <= characters:
            chosen.append((age, text))
            characters -= len(text)
    return tuple(text for _, text in sorted(chosen))
