"""The approved prototype and architecture, as far as one task needs them."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from gatecrew.agent.reading import page_of
from gatecrew.agent.tools import Tool, ToolError
from gatecrew.jobs.work import TaskBrief
from gatecrew.sections import Section, by_relevance, sections_of
from gatecrew.text import clip, one_line

WHOLE_CHARACTERS, OPENING_CHARACTERS, CONTENTS_CHARACTERS, RELEVANT_CHARACTERS = 10_000, 4000, 6000, 10_000
_NAMES = {2: "prototype", 3: "architecture"}


class ReadSection(BaseModel):
    """Read a section of the approved prototype or architecture, by its number in their contents."""

    number: int
    start_line: int = Field(default=1, ge=1)


class Design:
    """A short document is given whole. Of a long one, all tasks share its opening and its contents."""

    def __init__(self, documents: Mapping[int, str]) -> None:
        self._sections: list[Section] = []
        self.shared = "".join(
            f"\n<approved-{name}>\n{self._abridge(documents[stage])}\n</approved-{name}>\n"
            for stage, name in _NAMES.items()
            if stage in documents
        )

    def relevant_to(self, task: TaskBrief) -> str:
        """The best of what the shared part leaves out, in the documents' order."""
        served = (f"{each.key} {each.text}" for each in task.requirements)
        chosen, room = [], RELEVANT_CHARACTERS
        for index in by_relevance(self._sections, " ".join([task.role, task.title, task.description, *served])):
            if (size := len(self._shown(index))) <= room:
                chosen.append(index)
                room -= size
        return "".join(map(self._shown, sorted(chosen)))

    def tools(self) -> list[Tool[Any]]:
        return [Tool("read_section", ReadSection, self._read)] if self._sections else []

    def _abridge(self, markdown: str) -> str:
        """Numbers the sections that it leaves out."""
        if len(markdown) <= WHOLE_CHARACTERS:
            return markdown
        opening, contents = "", list[str]()
        for section in sections_of(markdown):
            if not contents and len(opening) + len(section.text) <= OPENING_CHARACTERS:
                opening += f"{section.text}\n\n"
            else:
                self._sections.append(section)
                contents.append(f"{len(self._sections)}. {one_line(section.heading or section.text, 80)}")
        listed = clip("\n".join(contents), CONTENTS_CHARACTERS)
        return f"{opening}[It goes on in these sections, which bind you too; read_section gives any of them.]\n{listed}"

    def _shown(self, index: int) -> str:
        return f'<approved-section number="{index + 1}">\n{self._sections[index].text}\n</approved-section>\n\n'

    def _read(self, arguments: ReadSection) -> str:
        if not 1 <= arguments.number <= len(self._sections):
            raise ToolError(f"The sections are numbered from 1 to {len(self._sections)}.")
        return page_of(self._sections[arguments.number - 1].text.encode(), arguments.start_line)
