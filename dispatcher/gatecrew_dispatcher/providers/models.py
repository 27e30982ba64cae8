from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from gatecrew_dispatcher.database.base import Row, part_of, refers_to
from gatecrew_dispatcher.roles.models import Role
from gatecrew_dispatcher.users.models import User


class Provider(Row):
    __tablename__ = "providers"

    organisation_id: Mapped[str] = refers_to("organisations")
    owner_id: Mapped[str] = part_of("users")
    name: Mapped[str]
    kind: Mapped[str]
    base_url: Mapped[str]
    sealed_key: Mapped[str | None]
    max_concurrency: Mapped[int | None]
    """Calls at once, across all workers."""
    shared: Mapped[bool] = mapped_column(default=False)

    owner: Mapped[User] = relationship(lazy="joined", innerjoin=True)

    @property
    def has_key(self) -> bool:
        return self.sealed_key is not None


class Model(Row):
    __tablename__ = "models"
    __table_args__ = (UniqueConstraint("provider_id", "name"),)

    provider_id: Mapped[str] = part_of("providers", index=False)
    name: Mapped[str]
    context_window: Mapped[int | None]
    max_output_tokens: Mapped[int | None]
    input_price: Mapped[float | None]
    """US dollars per million tokens."""
    cached_price: Mapped[float | None]
    output_price: Mapped[float | None]
    calls_tools: Mapped[bool] = mapped_column(default=True)
    sees_images: Mapped[bool] = mapped_column(default=False)
    fallback_id: Mapped[str | None] = mapped_column(ForeignKey("models.id", ondelete="SET NULL"))
    stronger_id: Mapped[str | None] = mapped_column(ForeignKey("models.id", ondelete="SET NULL"))

    provider: Mapped[Provider] = relationship(lazy="joined", innerjoin=True)


class ModelAssignment(Row):
    """A model for one role, or for all; in one project, in all of a user's, or in the whole organisation."""

    __tablename__ = "assignments"

    slot: Mapped[str] = mapped_column(unique=True)
    """The scope and the role as one value, since a unique constraint lets nulls repeat."""
    organisation_id: Mapped[str] = refers_to("organisations")
    user_id: Mapped[str | None] = part_of("users")
    project_id: Mapped[str | None] = part_of("projects")
    role_id: Mapped[str | None] = part_of("roles")
    model_id: Mapped[str] = part_of("models")

    model: Mapped[Model] = relationship(lazy="joined", innerjoin=True)
    role: Mapped[Role | None] = relationship(lazy="joined")
