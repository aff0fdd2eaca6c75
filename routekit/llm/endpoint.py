"""Where model calls go, and with which key. Only the environment decides that, never a table."""

import os
from dataclasses import dataclass, field

from routekit.core.errors import RoutekitError

# Each of these takes its address and key from the call or from its own variables. Others may
# read an address out of the model's name, or sign in with credentials found on the machine.
TABLE_PROVIDERS = (
    "anthropic",
    "azure",
    "cohere",
    "dashscope",
    "deepseek",
    "gemini",
    "groq",
    "hosted_vllm",
    "mistral",
    "ollama",
    "ollama_chat",
    "openai",
    "openrouter",
    "voyage",
)


@dataclass(frozen=True, slots=True)
class Endpoint:
    base: str | None = None
    key: str | None = field(default=None, repr=False)

    def arguments(self) -> dict[str, str | None]:
        # Given no key, litellm would send a custom endpoint the provider's own key.
        return {"api_base": self.base, "api_key": self.key or ("none" if self.base else None)}


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    endpoint: Endpoint
    trusted: bool
    """Whether the user chose it. A table may have been written by anybody."""

    def provider(self) -> str:
        """Raises RoutekitError for one that is unknown, or that a table may not name."""
        provider, prefixed, _ = self.name.partition("/")
        if not prefixed:
            provider = _provider_known_for(self.name)
        if not self.trusted and (provider not in TABLE_PROVIDERS or "://" in self.name):
            raise RoutekitError(
                f"a table may name no address, and no provider but {', '.join(TABLE_PROVIDERS)}",
                "name this model in the environment, as ROUTEKIT_LLM or ROUTEKIT_ENCODER_MODEL",
            )
        return provider


def chat_model(of_table: str | None, given: str | None = None) -> Model | None:
    """The caller's choice, or else the environment's, or else the table's."""
    chosen = (given or "").strip() or _variable("ROUTEKIT_LLM")
    name = chosen or of_table
    if not name or name.lower() == "none":
        return None
    return _model(name, _endpoint("ROUTEKIT_LLM"), trusted=bool(chosen))


def encoder_model(name: str) -> Model:
    return _model(name, encoder_endpoint(), trusted=name == _variable("ROUTEKIT_ENCODER_MODEL"))


def encoder_endpoint() -> Endpoint:
    """The encoder's own endpoint, or else the LLM's custom one."""
    own, shared = _endpoint("ROUTEKIT_ENCODER"), _endpoint("ROUTEKIT_LLM")
    return shared if own == Endpoint() and shared.base else own


def _model(name: str, endpoint: Endpoint, *, trusted: bool) -> Model:
    # With no address of its own, a key would go to whichever provider the table names.
    return Model(name, endpoint if trusted or endpoint.base else Endpoint(), trusted)


def _endpoint(prefix: str) -> Endpoint:
    return Endpoint(_variable(f"{prefix}_API_BASE"), _variable(f"{prefix}_API_KEY"))


def _variable(name: str) -> str | None:
    return os.getenv(name, "").strip() or None


def _provider_known_for(name: str) -> str:
    from routekit.llm.library import litellm

    try:
        return str(litellm().get_llm_provider(name)[1])
    except litellm().BadRequestError:
        raise RoutekitError(
            "its provider is not known", f"write it with one, such as openai/{name}"
        ) from None
