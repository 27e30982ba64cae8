"""Prompts and reports are Jinja templates that ship beside the code that uses them."""

from typing import Any
from uuid import uuid4

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from gatecrew.model.messages import Image, Prompt
from gatecrew.text import clip, fenced, one_line, plain_markdown

_END_OF_SHARED_PART = uuid4().hex


def templates_of(package: str, folder: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package, folder),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(clip=clip, fenced=fenced, one_line=one_line, cell=_cell)
    environment.globals["end_of_shared_part"] = _END_OF_SHARED_PART
    return environment


def _cell(text: str) -> str:
    return plain_markdown(one_line(text, 200))


def opening_from(template: Template, images: tuple[Image, ...], **values: Any) -> Prompt:
    """A template marks where the part that other jobs' prompts share ends, so that providers can cache it."""
    shared, _, own = template.render(values).partition(_END_OF_SHARED_PART)
    return Prompt(content=shared + own, images=images, shared_length=len(shared) if own else 0)
