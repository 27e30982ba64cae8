"""How much the files of one brief may hold. A chat's hold as much, so that it can always become a project."""

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from gatecrew.errors import TooLarge
from gatecrew_dispatcher.uploads.models import UploadedFile
from gatecrew_dispatcher.uploads.reading import MAX_CHARACTERS, too_much_text

MAX_IMAGES = 6


def require_within_limits(
    session: Session, table: type[UploadedFile], held: ColumnElement[bool], *, holder: str, remedy: str, field: str
) -> None:
    """After the new files were added, which a refusal rolls back."""
    totals = select(func.sum(func.length(table.text)), func.count().filter(table.is_image))
    characters, images = session.execute(totals.where(held)).one()
    if (characters or 0) > MAX_CHARACTERS:
        raise too_much_text()
    if images > MAX_IMAGES:
        raise TooLarge(f"A {holder} may have {MAX_IMAGES} images.", remedy, field=field)
