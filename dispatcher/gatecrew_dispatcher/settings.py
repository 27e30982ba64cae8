"""The dispatcher's settings, read from GATECREW_* variables."""

from pathlib import Path

from pydantic import DirectoryPath, Field, SecretStr, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError

from gatecrew.jobs.assignment import Limits
from gatecrew.settings import CommonSettings, Folders, Names
from gatecrew_dispatcher.web.urls import Issuer, Networks, Origin

_LIMITS = Limits()


class Settings(CommonSettings):
    database_url: str = Field(
        default="", pattern="^(sqlite|postgres|$)", repr=False, description="Default: SQLite in the home folder."
    )
    admin_password: SecretStr | None = Field(default=None, description="Creates the user `admin` on first start.")
    session_hours: float = Field(default=168, gt=0, description="How long a sign-in lasts.")
    allowed_networks: Names = Field(default=(), description="Private hosts and networks that members may enter.")
    allowed_paths: Folders = Field(default=(), description="Folders from which members may import.")
    console: DirectoryPath | None = Field(default=None, description="Another folder of built console files.")

    public_url: Origin = Field(default="", description="The address at which people reach the server.")
    trusted_proxies: Networks = Field(default=(), description="Proxies whose forwarded headers are believed.")
    min_free_mib: int = Field(default=256, ge=0, description="With less free space the server is not ready.")
    step_retention_days: float = Field(default=90, ge=0, le=36500, description="How long steps stay; 0 is for good.")

    notification_quiet_seconds: float = Field(default=30, ge=0, le=3600, description="How long a message gathers.")
    notification_retention_days: float = Field(default=30, ge=0, le=36500, description="How long their log is kept.")

    oidc_client_id: str = Field(default="", description="Gatecrew's id at the identity provider.")
    oidc_client_secret: SecretStr | None = Field(default=None, description="Its secret; none for a public client.")
    oidc_issuer: Issuer = Field(default="", description="The OpenID Connect provider.")
    oidc_name: str = Field(default="SSO", description="What the sign-in page calls it.")
    oidc_scopes: Names = Field(default=("email", "profile"), description="Asked for besides `openid`.")
    oidc_allowed_groups: Names = Field(default=(), description="Their members get an account.")
    oidc_allowed_domains: Names = Field(default=(), description="People with a verified address there get one.")

    model: str = Field(default="", description="The model for every role that has none assigned.")
    openai_base_url: str = Field(default="", validation_alias="OPENAI_BASE_URL", description="Where that model is.")
    openai_api_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY", description="Its key.")
    model_context_window: int | None = Field(default=None, ge=1, description="That model's window, in tokens.")
    model_calls_tools: bool = Field(default=True, description="False has it use tools through plain text.")
    model_sees_images: bool = Field(default=False, description="Whether it takes images.")
    model_timeout_seconds: float = Field(default=300, gt=0, description="How long a model may stay silent.")

    task_budget_cost: float = Field(default=20, ge=0, description="US dollars for a task.")
    task_budget_tokens: int = Field(default=10**7, ge=0, description="Tokens for a task.")
    iteration_budget_cost: float = Field(default=100, ge=0, description="US dollars for an iteration.")
    iteration_budget_tokens: int = Field(default=10**8, ge=0, description="Tokens for an iteration.")
    user_budget_cost: float = Field(default=500, ge=0, description="US dollars a month for one owner's projects.")
    user_budget_tokens: int = Field(default=10**9, ge=0, description="Tokens a month for one owner's projects.")
    month_budget_cost: float = Field(default=2000, ge=0, description="US dollars a month for everyone.")
    month_budget_tokens: int = Field(default=4 * 10**9, ge=0, description="Tokens a month for everyone.")
    lent_budget_cost: float = Field(default=100, ge=0, description="US dollars a month for a tenant on a lent model.")
    lent_budget_tokens: int = Field(default=10**8, ge=0, description="Tokens a month for a tenant on a lent model.")

    lease_seconds: float = Field(default=30, ge=1, description="How long a silent worker keeps its job.")
    leader_slots: int = Field(default=16, ge=1, description="Documents, and as many reviews, written at once.")
    work_ahead: int = Field(default=8, ge=0, description="How many unlanded tasks deep a task may start.")
    work_ahead_tokens: int = Field(default=2 * 10**7, ge=0, description="Tokens for tasks on unlanded work.")
    max_steps: int = Field(default=_LIMITS.steps, ge=1, description="Model replies per job.")
    max_job_seconds: float = Field(default=_LIMITS.seconds, gt=0, description="Time per attempt.")
    max_job_tokens: int = Field(default=_LIMITS.tokens, ge=1, description="Tokens per job, input and output.")
    repair_rounds: int = Field(default=_LIMITS.repair_rounds, ge=1, description="Failed checks before a task fails.")
    command_seconds: float = Field(default=_LIMITS.command_seconds, gt=0, description="Time for an agent's command.")
    check_seconds: float = Field(default=_LIMITS.check_seconds, gt=0, description="Time for a set-up or a check.")
    max_file_bytes: int = Field(default=_LIMITS.file_bytes, ge=1, description="The largest file that a task may add.")

    preview_slots: int = Field(default=4, ge=1, description="Previews that run at once.")
    preview_idle_seconds: float = Field(default=1800, gt=0, description="How long an unused preview runs.")
    preview_start_seconds: float = Field(default=120, gt=0, description="Time for a preview's app to answer.")
    preview_first_port: int = Field(default=0, ge=0, le=65535, description="0 takes any free ports.")
    preview_url: str = Field(
        default="http://{host}:{port}",
        pattern=r"^https?://[a-z0-9.:{}-]*\{port\}[a-z0-9.:{}-]*$",
        description="A preview's origin, as browsers reach it.",
    )

    @field_validator("oidc_issuer")
    @classmethod
    def _has_what_oidc_needs(cls, issuer: str, earlier: ValidationInfo) -> str:
        if issuer and not (earlier.data.get("public_url") and earlier.data.get("oidc_client_id")):
            raise PydanticCustomError("incomplete", "It needs GATECREW_PUBLIC_URL and GATECREW_OIDC_CLIENT_ID too")
        return issuer

    @property
    def key_file(self) -> Path:
        return self.home / "secret.key"

    @property
    def repositories(self) -> Path:
        return self.home / "repositories"

    @property
    def limits(self) -> Limits:
        return Limits(
            steps=self.max_steps,
            seconds=self.max_job_seconds,
            tokens=self.max_job_tokens,
            repair_rounds=self.repair_rounds,
            command_seconds=self.command_seconds,
            check_seconds=self.check_seconds,
            file_bytes=self.max_file_bytes,
        )
