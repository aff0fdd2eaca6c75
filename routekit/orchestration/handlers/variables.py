"""`${NAME}` in a handler. Its value is read at the last moment, and never shown or stored."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from routekit.language.secret_words import names_a_secret
from routekit.orchestration.handlers.call import RefusedError
from routekit.store.privacy.credentials import credentials_in
from routekit.store.privacy.masking import spellings

Said = TypeVar("Said")

_SHORTEST_SECRET = 6
_SHORTEST_NAMED = 4
_PLAIN = re.compile(
    r"(?:(?:(?:[A-Z]?[a-z]{2,15}+){1,3}[A-Z]{0,3}|[A-Z]{1,15}|[a-z])\d?|\d{1,5})(?![A-Za-z\d])"
    r"|[ ./:_-]|[^ -~]"
)
"""A word, a small number or a separator: what a host, a region or a folder is made of."""
_AS_A_LOGIN = re.compile(r"(?:bearer|basic|token) +\Z|://[^/@]*:\Z", re.IGNORECASE)


@dataclass
class Variables:
    used: dict[str, str] = field(default_factory=dict)
    secret: set[str] = field(default_factory=set)

    def read(self, found: re.Match[str]) -> str:
        name, default = found[1], found[2]
        if value := os.environ.get(name):
            self.add(name, value, found.string[: found.start()])
            return value
        if default is None:
            raise RefusedError(f"the environment variable {name} is not set")
        return default

    def add(self, name: str, value: str, before: str = "") -> None:
        self.used[name] = value
        if _may_be_secret(name, value, before):
            self.secret.add(name)

    def add_written(self, server: Mapping[str, Any]) -> None:
        """The secrets that an MCP server's definition spells out, as a client's config does."""
        for name, value in (*server.get("env", {}).items(), *server.get("headers", {}).items()):
            if "${" not in (value := str(value)) and names_a_secret(name, in_settings=True):
                self.add(name, re.sub(r"(?i)^(?:bearer|basic|token) +", "", value))

    def hide(self, said: Said, *, in_result: bool = False) -> Said:
        """A server may quote what it was sent. A result keeps only what is plainly no secret."""
        hidden = {
            name: re.compile(spellings(value.strip() or value))
            for name, value in sorted(self.used.items(), key=lambda item: -len(item[1]))
            if len(value) >= (_SHORTEST_NAMED if names_a_secret(name) else _SHORTEST_SECRET)
            and (not in_result or name in self.secret)
        }

        def without(part: Any) -> Any:
            if isinstance(part, dict):
                return {without(key): without(item) for key, item in part.items()}
            if isinstance(part, list):
                return [without(item) for item in part]
            for name, pattern in hidden.items() if isinstance(part, str) else ():
                part = pattern.sub(f"${{{name}}}", part)
            return part

        return cast(Said, without(said)) if hidden else said


def _may_be_secret(name: str, value: str, before: str) -> bool:
    if os.path.isabs(value) and os.path.exists(value):  # noqa: PTH110, PTH117  Path may raise.
        return False
    named = names_a_secret(name, in_settings=True) or names_a_secret(before, in_settings=True)
    return named or bool(
        _AS_A_LOGIN.search(before) or _PLAIN.sub("", value) or credentials_in(value)
    )
