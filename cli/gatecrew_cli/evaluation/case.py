"""The built-in cases, one TOML file each."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from pydantic import Field

from gatecrew.frozen import Frozen


class Case(Frozen):
    name: str
    brief: str
    repository: dict[str, str] = Field(default_factory=dict)
    """The files to start from, by path. With none, the case is a project from nothing."""
    hidden_tests: str
    """`unittest` classes, which import the result."""


def built_in_cases() -> list[Case]:
    found = sorted(files("gatecrew_cli.evaluation").joinpath("cases").iterdir(), key=lambda file: file.name)
    return [Case(name=file.name.removesuffix(".toml"), **tomllib.loads(file.read_text("utf-8"))) for file in found]


def write_files(folder: Path, contents: Mapping[str, str]) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
