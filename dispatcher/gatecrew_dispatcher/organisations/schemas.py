from gatecrew_dispatcher.users.schemas import Password, Username
from gatecrew_dispatcher.web.fields import Input, Name


class NewAdmin(Input):
    username: Username
    """Unique in the whole installation, since signing in names no organisation."""
    password: Password


class NewOrganisation(NewAdmin):
    name: Name
    borrows_workers: bool = False
    """Lends it the embedded worker and those enrolled with the worker token."""
    borrows_model: bool = False
    """Lends it the model of the server's environment."""


class OrganisationChange(Input):
    name: Name | None = None
    suspended: bool | None = None
    """Locks its users out and holds its work, until it is resumed."""
    borrows_workers: bool | None = None
    borrows_model: bool | None = None
