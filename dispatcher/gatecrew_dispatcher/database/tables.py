"""Every table, for migrations and for relationships that name each other."""

from importlib import import_module
from pathlib import Path

from gatecrew_dispatcher.database.base import Base

for _models in sorted(Path(__file__).parents[1].glob("*/models.py")):
    import_module(f"gatecrew_dispatcher.{_models.parent.name}.models")

metadata = Base.metadata
