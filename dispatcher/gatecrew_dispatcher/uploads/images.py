"""Pictures that go with a brief, for models that can see."""

import base64
import io

from sqlalchemy import select
from sqlalchemy.orm import Session

from gatecrew.errors import InvalidInput, TooLarge
from gatecrew.model.messages import Image
from gatecrew_dispatcher.uploads.models import Upload

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
# Providers scale anything larger down themselves, or refuse it.
LONGEST_SIDE = 1568
MAX_PIXELS = 60_000_000


def as_jpeg(name: str, content: bytes) -> bytes:
    """Upright, on white, and small enough for every provider."""
    from PIL import Image as Picture
    from PIL import ImageOps

    try:
        picture: Picture.Image = Picture.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if picture.width * picture.height > MAX_PIXELS:
            raise Picture.DecompressionBombError
        picture.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # A photograph is then never whole in memory.
        picture = ImageOps.exif_transpose(picture).convert("RGBA")
    except Picture.DecompressionBombError:
        raise TooLarge("An image may have 60 million pixels.", "Scale it down.", field="file") from None
    except (OSError, SyntaxError, ValueError):
        remedy = "Save it again as PNG or JPEG."
        raise InvalidInput(f"{name} is damaged, or no image.", remedy, code="unreadable_file", field="file") from None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    saved = io.BytesIO()
    Picture.alpha_composite(Picture.new("RGBA", picture.size, "white"), picture).convert("RGB").save(
        saved, "JPEG", quality=90
    )
    return saved.getvalue()


def images_of(session: Session, iteration_id: str) -> tuple[Image, ...]:
    contents = session.scalars(
        select(Upload.content).filter_by(iteration_id=iteration_id, is_image=True).order_by(Upload.id)
    )
    return tuple(map(as_image, contents))


def as_image(jpeg: bytes) -> Image:
    return Image(media_type="image/jpeg", data=base64.b64encode(jpeg).decode())
