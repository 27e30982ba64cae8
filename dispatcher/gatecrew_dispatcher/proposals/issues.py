"""An issue's number means something only within its repository, so its proposal's key is `API REPOSITORY#NUMBER`.

Without a link the forge's API is unknown. That part is then empty, and fits any forge.
"""

from sqlalchemy import ColumnElement

from gatecrew_dispatcher.forge_links.models import ForgeLink
from gatecrew_dispatcher.forges.news import Labelled
from gatecrew_dispatcher.proposals.models import Proposal


def key_of(link: ForgeLink | None, issue: Labelled) -> str:
    return f"{link.place if link else f' {issue.repository.lower()}'}#{issue.number}"


def same_issue(key: str) -> ColumnElement[bool]:
    anywhere = _on_any_forge(key)
    return Proposal.key.endswith(key, autoescape=True) if key == anywhere else Proposal.key.in_((key, anywhere))


def number_within(place: str, key: str) -> str | None:
    """None for another repository's issue, whose number would close the wrong one here."""
    origin, _, number = key.rpartition("#")
    return number if origin in (place, _on_any_forge(place)) else None


def _on_any_forge(place: str) -> str:
    return f" {place.partition(' ')[2]}"
