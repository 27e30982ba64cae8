"""Puts into the wheel what lives outside the Python packages."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the migrations from the checkout.
        if version != "editable":
            build_data["force_include"][str(Path(self.root, "alembic"))] = "gatecrew_dispatcher/migrations"
