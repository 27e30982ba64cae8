from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from gatecrew_dispatcher.organisations.views import OrganisationView
from gatecrew_dispatcher.users.passwords import MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH
from gatecrew_dispatcher.web.fields import Id, Input, Name, Output

Username = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=64, pattern=r"^\w[\w.@-]*$")
]
Password = Annotated[str, Field(min_length=MIN_PASSWORD_LENGTH, max_length=MAX_PASSWORD_LENGTH)]


class UserView(Output):
    id: str
    username: str
    is_admin: bool
    disabled: bool
    has_password: bool
    created_at: datetime


class Me(UserView):
    is_operator: bool
    """An admin of the first organisation."""
    tenant: OrganisationView | None
    """Your organisation, unless it is the first."""


class AccessToken(Output):
    access_token: str
    token_type: Literal["bearer"] = "bearer"


class SetupState(Output):
    needed: bool
    """True until the first admin exists."""


class FirstAdmin(Input):
    token: str = Field(max_length=200)
    """From the link that the server printed."""
    username: Username = "admin"
    password: Password


class NewUser(Input):
    username: Username
    password: Password
    is_admin: bool = False


class UserChange(Input):
    password: Password | None = None
    """Resets it, which ends the user's sign-ins and API tokens."""
    is_admin: bool | None = None
    disabled: bool | None = None


class PasswordChange(Input):
    current_password: str = Field(max_length=MAX_PASSWORD_LENGTH)
    new_password: Password


class NewApiToken(Input):
    name: Name
    read_only: bool = False
    integration: bool = False
    """For an editor's assistant or another agent: it reads and asks for work, and can never approve."""
    project_id: Id | None = None
    """The only project that an integration token reaches. Default: all of yours."""
    expires_in_days: int | None = Field(default=None, ge=1, le=3650)


class ApiTokenView(Output):
    id: str
    name: str
    read_only: bool
    integration: bool
    project_id: str | None
    created_at: datetime
    expires_at: datetime | None


class CreatedApiToken(ApiTokenView):
    token: str
    """Shown once."""
