"""The settings that the dispatcher and the workers have in common."""

import os
from pathlib import Path
from typing import Annotated, Any, TypeVar

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, DirectoryPath, Field, SecretStr, ValidationError
from pydantic_settings import (
    BaseSettings,
    NoDecode,
    PydanticBaseSettingsSource,
    SecretsSettingsSource,
    SettingsConfigDict,
)

from gatecrew.errors import InvalidInput
from gatecrew.logs import LogFormat
from gatecrew.tracing.spans import Traces


def _split(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
Folders = Annotated[tuple[Folder, ...], NoDecode, BeforeValidator(_split)]


class CommonSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="GATECREW_",
        env_ignore_empty=True,
        str_strip_whitespace=True,
        validate_by_name=True,
        hide_input_in_errors=True,
    )

    home: Folder = Field(default_factory=lambda: user_data_path("gatecrew"), description="Where all data lives.")
    broker_url: str = Field(
        default="memory://", pattern="^(memory|rediss?)://", repr=False, description="In-process, or a Redis URL."
    )
    worker_token: SecretStr | None = Field(
        default=None, min_length=32, description="Lets workers join without a pairing code."
    )
    log_format: LogFormat = Field(default="text", description="Lines of text, or of JSON.")
    traces: Traces = Field(default="off", description="OpenTelemetry traces, without or with prompts and replies.")
    secrets: DirectoryPath | None = Field(default=None, description="A folder of files named after variables.")

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        folder = os.environ.get("GATECREW_SECRETS", "")
        files = [SecretsSettingsSource(settings_cls, secrets_dir=folder)] if folder and Path(folder).is_dir() else []
        return init_settings, env_settings, *files


AnySettings = TypeVar("AnySettings", bound=CommonSettings)


def load_settings(kind: type[AnySettings], **given: Any) -> AnySettings:
    try:
        return kind(**{name: value for name, value in given.items() if name in kind.model_fields})
    except ValidationError as error:
        problems = (f"GATECREW_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors())
        raise InvalidInput(" ".join(problems), "Correct or unset it.") from None
