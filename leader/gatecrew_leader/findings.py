"""What a draft lacks. Findings are shown to the reviewer and block nothing."""

import re

from gatecrew_leader.phrases import Language, phrases
from gatecrew_leader.requirements import requirements_in

_SHORTEST_WITH_CRITERIA = 100
_EXPECTED = {2: ("```", "no_prototype"), 3: ("```mermaid", "no_diagram")}


def findings_in(markdown: str, *, stage: int, language: Language, first_requirement: int) -> list[str]:
    say = phrases(language)
    found = [] if re.search(r"^#{1,6}\s", markdown, re.MULTILINE) else [say["no_heading"]]
    if stage in _EXPECTED and _EXPECTED[stage][0] not in markdown:
        found.append(say[_EXPECTED[stage][1]])
    if stage == 1:
        requirements = requirements_in(markdown)
        bare = [each.key for each in requirements if "\n" not in each.text and len(each.text) < _SHORTEST_WITH_CRITERIA]
        reused = [each.key for each in requirements if int(each.key[1:]) < first_requirement]
        if not requirements:
            found.append(say["no_requirements"])
        if bare:
            found.append(say["no_criteria"].format(keys=", ".join(bare)))
        if reused:
            found.append(say["reused_keys"].format(keys=", ".join(reused)))
    return found
