"""The base of every message that passes between the parts."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

ObjectId = Annotated[str, Field(pattern="^[0-9a-f]{40}$")]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, json_schema_serialization_defaults_required=True)
