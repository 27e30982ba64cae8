"""Finds the numbered requirements in a stage 1 document."""

import re
import unicodedata
from dataclasses import dataclass

from gatecrew.jobs.work import Requirement

_DEFINITION = re.compile(
    r"^(?P<lead>[\s#>*_`|\[(+-]*(?:\d+[.)]\s+[*_`]*)?)[Rr]-?0*(?P<number>\d{1,5})(?![0-9A-Za-z]|\.\d)"
)
_HEADING = re.compile(r"^ {0,3}(#{1,6})\s")
_NOT_A_HEADING = 7


@dataclass
class _Section:
    depth: int
    lines: list[str]


def requirements_in(markdown: str) -> list[Requirement]:
    """A requirement starts at a line that opens with its key, as a heading, list item, table row or paragraph."""
    sections: dict[int, _Section] = {}
    current: _Section | None = None
    in_code = False
    for line in markdown.splitlines():
        in_code ^= line.lstrip().startswith("```")
        heading = None if in_code else _HEADING.match(line)
        depth = len(heading[1]) if heading else _NOT_A_HEADING
        found = None if in_code else _DEFINITION.match(unicodedata.normalize("NFKC", line))
        number = int(found["number"]) if found else None
        # A heading outranks a mention in a table of contents; any other repeat is only a mention.
        if number is not None and (number not in sections or depth < sections[number].depth):
            current = sections[number] = _Section(depth, [])
        elif heading and current and (depth <= current.depth):
            current = None
        if current:
            current.lines.append(line)
    return [
        Requirement(key=f"R{number}", text="\n".join(section.lines).strip())
        for number, section in sorted(sections.items())
    ]


def headline(text: str) -> str:
    """A requirement's first line without its key and markup."""
    first = _DEFINITION.sub("", unicodedata.normalize("NFKC", text.partition("\n")[0]))
    return first.replace("**", "").strip(" *_`|:.)]-–—").partition("|")[0].strip()
