"""Prompts and reports are Jinja templates that ship beside the code that uses them."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from gatecrew.text import clip, fenced, one_line


def templates_of(package: str, folder: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package, folder),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(clip=clip, fenced=fenced, one_line=one_line)
    return environment
