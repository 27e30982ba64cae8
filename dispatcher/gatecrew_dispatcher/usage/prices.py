"""What a call costs: by the prices that a person entered, or else by the provider's published ones."""

from contextlib import suppress
from functools import lru_cache

from gatecrew.frozen import Frozen
from gatecrew.model.endpoint import PRESETS
from gatecrew.model.messages import Usage
from gatecrew_dispatcher.providers.models import Model
from gatecrew_dispatcher.settings import Settings

_MILLION, _SAMPLE = 1_000_000, 1000


class Prices(Frozen):
    """US dollars per million tokens."""

    input_price: float
    cached_price: float
    output_price: float


class Tariff(Frozen):
    """Where a model is, and the prices that were entered for it."""

    base_url: str
    input_price: float | None = None
    cached_price: float | None = None
    output_price: float | None = None

    def cost(self, usage: Usage) -> float | None:
        """None when the price is unknown. Each entered price replaces only its own published one."""
        if (self.input_price, self.cached_price, self.output_price) == (None, None, None):
            return _published_cost(usage, self.base_url)
        listed, write_premium = _published_rates(usage.model, self.base_url, max(usage.input_tokens, _SAMPLE))
        input_price = listed.input_price if listed and self.input_price is None else self.input_price
        output_price = listed.output_price if listed and self.output_price is None else self.output_price
        if input_price is None or output_price is None:
            return None
        cached_price = self.cached_price
        if cached_price is None:
            cached_price = min(listed.cached_price, input_price) if listed else input_price
        fresh = max(0, usage.input_tokens - usage.cached_tokens)  # The counts are the provider's, and may not add up.
        weighted = fresh + min(usage.cache_write_tokens, fresh) * write_premium
        total = weighted * input_price + usage.cached_tokens * cached_price + usage.output_tokens * output_price
        return total / _MILLION


def tariff_of(model: Model | None, settings: Settings) -> Tariff:
    """Without a saved model it is the environment's."""
    if not model:
        return Tariff(base_url=settings.openai_base_url or PRESETS["openai"].base_url)
    return Tariff(base_url=model.provider.base_url, **{name: getattr(model, name) for name in Prices.model_fields})


@lru_cache(maxsize=1024)
def published_prices(name: str, base_url: str) -> Prices | None:
    return _published_rates(name, base_url, _SAMPLE)[0]


def _published_rates(name: str, base_url: str, size: int) -> tuple[Prices | None, float]:
    """For an input of this size, since long ones can be dearer; and the share that writing to the cache adds."""
    samples: list[dict[str, int]] = [{}, {"cached_tokens": size}, {"cache_write_tokens": size}, {"output_tokens": size}]
    calls = (Usage.model_validate({"model": name, "input_tokens": size, **sample}) for sample in samples)
    rates = [cost * _MILLION / size for call in calls if (cost := _published_cost(call, base_url)) is not None]
    if len(rates) < len(samples):
        return None, 0
    fresh, cached, written, both = rates
    prices = Prices(input_price=round(fresh, 6), cached_price=round(cached, 6), output_price=round(both - fresh, 6))
    return prices, written / fresh - 1 if fresh else 0


def _published_cost(usage: Usage, base_url: str) -> float | None:
    """By address, not by name alone: the same model is free on your own machine and priced anew by every gateway."""
    if not base_url.startswith("https://"):
        return None
    import genai_prices  # Its tables take half a second to load.

    cached = min(usage.cached_tokens, usage.input_tokens)
    counts = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        cache_read_tokens=cached,
        cache_write_tokens=min(usage.cache_write_tokens, usage.input_tokens - cached),
        output_tokens=usage.output_tokens,
    )
    name = usage.model.removeprefix("models/")  # As Gemini lists them.
    with suppress(LookupError):
        return float(genai_prices.calc_price(counts, name, provider_api_url=base_url).total_price)
    return None
