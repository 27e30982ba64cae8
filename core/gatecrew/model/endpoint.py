"""Where a model is, and how its provider differs from the others."""

from typing import Literal

from pydantic import Field

from gatecrew.frozen import Frozen

ProviderKind = Literal[
    "openai", "anthropic", "gemini", "deepseek", "openrouter", "minimax", "ollama", "vllm", "llamacpp", "compatible"
]


class Preset(Frozen):
    kind: ProviderKind
    name: str
    base_url: str
    needs_key: bool = True
    output_limit_parameter: str = "max_tokens"


PRESETS: dict[ProviderKind, Preset] = {
    preset.kind: preset
    for preset in (
        Preset(
            kind="openai",
            name="OpenAI",
            base_url="https://api.openai.com/v1",
            output_limit_parameter="max_completion_tokens",
        ),
        Preset(kind="anthropic", name="Anthropic", base_url="https://api.anthropic.com/v1"),
        Preset(kind="gemini", name="Gemini", base_url="https://generativelanguage.googleapis.com/v1beta/openai"),
        Preset(kind="deepseek", name="DeepSeek", base_url="https://api.deepseek.com"),
        Preset(kind="openrouter", name="OpenRouter", base_url="https://openrouter.ai/api/v1"),
        Preset(
            kind="minimax",
            name="MiniMax",
            base_url="https://api.minimax.io/v1",
            output_limit_parameter="max_completion_tokens",
        ),
        Preset(kind="ollama", name="Ollama", base_url="http://localhost:11434/v1", needs_key=False),
        Preset(kind="vllm", name="vLLM", base_url="http://localhost:8000/v1", needs_key=False),
        Preset(kind="llamacpp", name="llama.cpp", base_url="http://localhost:9931/v1", needs_key=False),
        Preset(kind="compatible", name="OpenAI-compatible", base_url="", needs_key=False),
    )
}


class Endpoint(Frozen):
    model: str
    kind: ProviderKind | Literal["recording"] = "compatible"
    base_url: str = ""
    key: str = Field(default="", repr=False)
    allowed_networks: tuple[str, ...] | None = None
    """The private networks that this endpoint may reach. None: an admin chose it, so it may be anywhere."""
    context_window: int | None = None
    max_output_tokens: int | None = None
    timeout_seconds: float = 300
    calls_tools: bool = True
    """False: tools are offered and called in plain text."""
    sees_images: bool = False
