from typing import Annotated, Literal

from pydantic import Field, computed_field

from gatecrew.model.endpoint import AnyProviderKind
from gatecrew_dispatcher.providers.choice import Source
from gatecrew_dispatcher.usage.prices import Prices, published_prices
from gatecrew_dispatcher.web.fields import Address, Id, Input, Name, Output, Secret
from gatecrew_leader.plans import RoleName

Tokens = Annotated[int, Field(ge=1, le=100_000_000)]
Price = Annotated[float, Field(ge=0, le=100_000, description="US dollars per million tokens.")]
Concurrency = Annotated[int, Field(ge=1, le=10_000, description="Calls at once, across all workers.")]
Scope = Literal["organisation", "user", "project"]


class NewProvider(Input):
    kind: AnyProviderKind = "compatible"
    """A preset's, or for an operator a model plug-in as `plugin:NAME`."""
    name: Name | None = None
    base_url: Address | None = None
    """Default: the preset's."""
    api_key: Secret = ""
    shared: bool = False
    """Lets everyone use it, without seeing its key. Admins only."""
    max_concurrency: Concurrency | None = None


class ProviderChange(Input):
    name: Name | None = None
    base_url: Address | None = None
    """A saved key is never sent to a new address, so it must be given again with one."""
    api_key: Secret | None = None
    shared: bool | None = None
    max_concurrency: Concurrency | None = None
    """Null removes the limit."""


class ProviderView(Output):
    id: str
    name: str
    kind: AnyProviderKind
    base_url: str
    has_key: bool
    shared: bool
    max_concurrency: int | None
    owner_id: str


class ModelDetails(Input):
    context_window: Tokens | None = None
    max_output_tokens: Tokens | None = None
    input_price: Price | None = None
    cached_price: Price | None = None
    output_price: Price | None = None
    calls_tools: bool = True
    """False has it use tools through plain text."""
    sees_images: bool = False
    fallback_id: Id | None = None
    """The model that takes over when this one's provider fails or asks for a long wait."""
    stronger_id: Id | None = None
    """The model that takes a job over when this one keeps getting it wrong."""


class NewModel(ModelDetails):
    provider_id: Id
    name: Name
    """As the provider calls it."""


class ModelView(Output):
    id: str
    name: str
    provider: ProviderView
    context_window: int | None
    max_output_tokens: int | None
    input_price: float | None
    cached_price: float | None
    output_price: float | None
    calls_tools: bool
    sees_images: bool
    fallback_id: str | None
    stronger_id: str | None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def published_prices(self) -> Prices | None:
        """The provider's own, which apply where none is entered. Null when they are unknown."""
        return published_prices(self.name, self.provider.base_url)


class NewAssignment(Input):
    model_id: Id
    scope: Scope = "user"
    """`user` is for every project that you created and own; `organisation` is for everyone, and takes an admin."""
    project_id: Id | None = None
    role: RoleName | None = None
    """Unset: every role that has no model of its own."""


class AssignmentView(Output):
    id: str
    scope: Scope
    project_id: str | None
    role: str | None
    model_id: str
    model: str


class EffectiveModel(Output):
    role: str
    model: str | None
    """Unset when the role has none, and its jobs would be refused."""
    source: Source | None
