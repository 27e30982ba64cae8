"""What a call costs: by the prices that a person entered, or else by the provider's published ones."""

from contextlib import suppress
from functools import lru_cache

from gatecrew.frozen import Frozen
from gatecrew.model.endpoint import PRESETS
from gatecrew.model.messages import Usage
from gatecrew_dispatcher.providers.models import Model
from gatecrew_dispatcher.settings import Settings

_MILLION = 1_000_000


class Prices(Frozen):
    """US dollars per million tokens."""

    input_price: float
    cached_price: float
    output_price: float


def cost_of(usage: Usage, model: Model | None, settings: Settings) -> float | None:
    """None when the price is unknown. Without a saved model it is the environment's."""
    if not model:
        return _published_cost(usage, settings.openai_base_url or PRESETS["openai"].base_url)
    if (model.input_price, model.cached_price, model.output_price) == (None, None, None):
        return _published_cost(usage, model.provider.base_url)
    incomplete = model.input_price is None or model.output_price is None
    listed = published_prices(model.name, model.provider.base_url) if incomplete else None
    input_price = model.input_price if model.input_price is not None or not listed else listed.input_price
    output_price = model.output_price if model.output_price is not None or not listed else listed.output_price
    if input_price is None or output_price is None:
        return None
    cached_price = input_price if model.cached_price is None else model.cached_price
    fresh = max(0, usage.input_tokens - usage.cached_tokens)  # The counts are the provider's, and may not add up.
    return (fresh * input_price + usage.cached_tokens * cached_price + usage.output_tokens * output_price) / _MILLION


@lru_cache(maxsize=1024)
def published_prices(name: str, base_url: str) -> Prices | None:
    samples = ({"input_tokens": 1000}, {"input_tokens": 1000, "cached_tokens": 1000}, {"output_tokens": 1000})
    costs = [_published_cost(Usage.model_validate({"model": name, **sample}), base_url) for sample in samples]
    rates = [round(cost * _MILLION / 1000, 6) for cost in costs if cost is not None]
    return Prices(**dict(zip(Prices.model_fields, rates, strict=True))) if len(rates) == len(samples) else None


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
    with suppress(LookupError):
        return float(genai_prices.calc_price(counts, usage.model, provider_api_url=base_url).total_price)
    return None
