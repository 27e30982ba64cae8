"""Cuts a Markdown document into sections, and ranks them by what they have in common with a text."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

# An empty link definition: Markdown's one way to write something that no renderer shows.
RECORD_MARK = "[//]: # (The system writes everything below. Edits to it are not kept.)"
SECTION_CHARACTERS = 3000
# Identifiers fall into their words. Chinese and Japanese have no spaces, so each pair of characters counts as a word.
_TERM = re.compile(r"R\d+|(?=([\u3040-\u9fff]{2}))|[A-Z]{3,}(?![a-z])|[A-Z]?[^\W\d_A-Z\u3040-\u9fff]{2,}")


@dataclass(frozen=True)
class Section:
    heading: str
    text: str
    terms: frozenset[str]


@lru_cache(maxsize=16)
def sections_of(markdown: str) -> tuple[Section, ...]:
    """Cut at headings, and between the blocks of a long section, so that no table or code block is torn."""
    from markdown_it import MarkdownIt  # Short documents never need it.

    lines = re.split(r"\r\n?|\n", markdown)
    tokens = MarkdownIt().disable("inline").parse(markdown)
    headings = {
        opening.map[0]: inline.content
        for opening, inline in pairwise(tokens)
        if opening.type == "heading_open" and opening.level == 0 and opening.map
    }
    starts = sorted({0, *(token.map[0] for token in tokens if token.map and token.level <= 1)})
    parts: list[tuple[str, str]] = []
    heading = ""
    for start, end in pairwise([*starts, len(lines)]):
        block, heading = "\n".join(lines[start:end]), headings.get(start, heading)
        if parts and start not in headings and len(parts[-1][1]) + len(block) <= SECTION_CHARACTERS:
            parts[-1] = (heading, f"{parts[-1][1]}\n{block}")
        else:
            parts.append((heading, block))
    return tuple(Section(heading, text.rstrip(), terms_of(f"{heading} {text}")) for heading, text in parts)


def by_relevance(sections: Sequence[Section], text: str) -> list[int]:
    """Indexes, best first. Rare words count most, a heading's more still; what is far behind the best is left out."""
    wanted = terms_of(text)
    spread = Counter(term for section in sections for term in section.terms & wanted)
    worth = {term: math.log(len(sections) / count) for term, count in spread.items()}
    scores = [
        sum(worth[term] for term in section.terms & wanted) / math.log(10 + len(section.terms))
        + sum(worth[term] for term in terms_of(section.heading) & wanted)
        for section in sections
    ]
    least = max(scores, default=0) / 10
    return sorted((index for index, score in enumerate(scores) if score > least), key=lambda index: -scores[index])


def terms_of(text: str) -> frozenset[str]:
    return frozenset((found[1] or found[0]).lower().removesuffix("s") for found in _TERM.finditer(text))
