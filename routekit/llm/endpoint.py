"""Where model calls go. Only the environment decides that, never a table."""

import os
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Endpoint:
    base: str | None = None
    key: str | None = field(default=None, repr=False)

    def arguments(self) -> dict[str, str | None]:
        # Given no key, litellm would send a custom endpoint the provider's own key.
        return {"api_base": self.base, "api_key": self.key or ("none" if self.base else None)}


def _from_environment(prefix: str) -> Endpoint:
    return Endpoint(os.getenv(f"{prefix}_API_BASE") or None, os.getenv(f"{prefix}_API_KEY") or None)


def llm_endpoint() -> Endpoint:
    return _from_environment("ROUTEKIT_LLM")


def encoder_endpoint() -> Endpoint:
    """The encoder's own endpoint, or else the LLM's custom one. A key never travels alone."""
    own, shared = _from_environment("ROUTEKIT_ENCODER"), llm_endpoint()
    return shared if own == Endpoint() and shared.base else own
