"""A tool is a function whose single argument is a model: its docstring and fields are what the agent is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from gatecrew.errors import GatecrewError
from gatecrew.jobs.outcomes import Asked, Called, Outcome
from gatecrew.model.messages import ToolSpec

Arguments = TypeVar("Arguments", bound=BaseModel)


class ToolError(GatecrewError):
    """Goes back to the model, which can do something about it."""

    code = "tool_failed"


@dataclass(frozen=True)
class Tool(Generic[Arguments]):
    name: str
    arguments: type[Arguments]
    run: Callable[[Arguments], str | Outcome]
    """Returns text for the model, or the outcome that ends the job."""
    concludes: bool = False
    """It rests on the calls before it in the same reply, and is skipped if one of them failed."""
    waits: type[Asked | Called] | None = None
    """Its result comes later. Calls in one reply that wait in the same way do so together."""
    hidden: tuple[str, ...] = ()
    """Optional fields, at any depth, that this job has no use for. The model is not shown them."""

    @property
    def spec(self) -> ToolSpec:
        return _spec(self.name, self.arguments, self.hidden)

    def call(self, arguments: str) -> str | Outcome:
        try:
            parsed = self.arguments.model_validate_json(arguments)
        except ValidationError as error:
            raise ToolError(f"The arguments of {self.name} are not valid: {describe(error)}") from None
        return self.run(parsed)


def describe(error: ValidationError) -> str:
    problems = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}".removeprefix(": ") for each in error.errors()[:10]]
    return "; ".join(problems) + "."


@cache
def _spec(name: str, arguments: type[BaseModel], hidden: tuple[str, ...]) -> ToolSpec:
    schema = arguments.model_json_schema()
    description = " ".join(schema.pop("description").split())
    return ToolSpec(name=name, description=description, parameters=_plain(schema, schema.get("$defs", {}), hidden))


def _plain(schema: dict[str, Any], definitions: dict[str, Any], hidden: tuple[str, ...]) -> dict[str, Any]:
    """Only the keywords that every provider takes. References are written out, and limits are checked here."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    plain: dict[str, Any] = {key: schema[key] for key in ("type", "description", "enum", "required") if key in schema}
    if "items" in schema:
        plain["items"] = _plain(schema["items"], definitions, hidden)
    if "properties" in schema:
        plain["properties"] = {
            name: _plain(field, definitions, hidden)
            for name, field in schema["properties"].items()
            if name not in hidden
        }
    return plain
