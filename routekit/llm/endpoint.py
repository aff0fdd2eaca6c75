"""Where model calls go, and with which key. Only the environment decides that, never a table."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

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
_CREDENTIAL = re.compile(r"(?:^|_)(?:key|token|secret|password|credentials|headers|base|url)$")
_SET_BY_US = ("model", "messages", "input", "stream", "api_base", "base_url", "api_key", "timeout")

ModelChoice = str | Mapping[str, Any]
"""A model's name, or a mapping of `model` and provider parameters."""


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
    parameters: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Further arguments of litellm's call."""

    def identity(self) -> str:
        """All that may change its answers, and no credential."""
        options = sorted(_without_credentials(self.parameters).items())
        return f"{self.name}@{self.endpoint.base}{options or ''}"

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


def chat_model(of_table: str | None, given: ModelChoice | None = None) -> Model | None:
    """The caller's choice, or else the environment's, or else the table's."""
    own = dict(given) if isinstance(given, Mapping) else {"model": given}
    chosen = (own.pop("model", None) or "").strip() or _variable("ROUTEKIT_LLM")
    name = chosen or of_table
    if not name or name.lower() == "none":
        return None
    endpoint = _endpoint("ROUTEKIT_LLM")
    base, key = own.pop("api_base", None), own.pop("api_key", None)
    if base or key:  # The environment's key is not for the caller's address.
        endpoint = Endpoint(base or endpoint.base, key or None)
    parameters = _parameters("ROUTEKIT_LLM_PARAMETERS") | _checked(own, "`llm`")
    return _model(name, endpoint, parameters, trusted=bool(chosen))


def encoder_model(name: str) -> Model:
    """Its endpoint is the encoder's own, or else the LLM's custom one."""
    own, shared = _endpoint("ROUTEKIT_ENCODER"), _endpoint("ROUTEKIT_LLM")
    return _model(
        name,
        shared if own == Endpoint() and shared.base else own,
        _parameters("ROUTEKIT_ENCODER_PARAMETERS"),
        trusted=name == _variable("ROUTEKIT_ENCODER_MODEL"),
    )


def _model(name: str, endpoint: Endpoint, parameters: dict[str, Any], *, trusted: bool) -> Model:
    if trusted or endpoint.base:
        return Model(name, endpoint, trusted, parameters)
    # With no address of its own, a key would go to whichever provider the table names.
    return Model(name, Endpoint(), trusted, _without_credentials(parameters))


def _without_credentials(parameters: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in parameters.items() if not _CREDENTIAL.search(name)}


def _parameters(variable: str) -> dict[str, Any]:
    try:
        parameters = json.loads(_variable(variable) or "{}")
    except ValueError:
        parameters = None
    if not isinstance(parameters, dict):
        fix = """write it like '{"max_tokens": 500}', within single quotes"""
        raise RoutekitError(f"{variable} is not a JSON object", fix)
    return _checked(parameters, variable)


def _checked(parameters: dict[str, Any], origin: str) -> dict[str, Any]:
    if name := next((name for name in _SET_BY_US if name in parameters), None):
        fix = (
            "remove it: the model, its address, its key and the timeout have settings of their own"
        )
        raise RoutekitError(f"{origin} cannot set `{name}`", fix)
    return parameters


def _endpoint(prefix: str) -> Endpoint:
    return Endpoint(_variable(f"{prefix}_API_BASE"), _variable(f"{prefix}_API_KEY"))


def _variable(name: str) -> str | None:
    return os.getenv(name, "").strip() or None


def _provider_known_for(name: str) -> str:
    from routekit.llm.library import litellm, quietly

    try:
        with quietly():
            return str(litellm().get_llm_provider(name)[1])
    except litellm().BadRequestError:
        raise RoutekitError(
            "its provider is not known", f"write it with one, such as openai/{name}"
        ) from None
