"""`${NAME}` in a handler. Its value is read at the last moment, and never shown or stored."""

import os
import re
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from routekit.orchestration.handlers.call import RefusedError

Said = TypeVar("Said", str, dict[str, Any])

_SHORTEST_SECRET = 6
_SECRET_NAME = re.compile("key|token|secret|passw|credential", re.IGNORECASE)


@dataclass
class Variables:
    used: dict[str, str] = field(default_factory=dict)

    def read(self, found: re.Match[str]) -> str:
        name, default = found[1], found[2]
        if value := os.environ.get(name):
            self.used[name] = value
            return value
        if default is None:
            raise RefusedError(f"the environment variable {name} is not set")
        return default

    def hide(self, said: Said, *, in_result: bool = False) -> Said:
        """A server may quote what it was sent. A result is changed only for an evident secret."""
        hidden = {
            name: value
            for name, value in self.used.items()
            if len(value) >= _SHORTEST_SECRET and (not in_result or _SECRET_NAME.search(name))
        }

        def without(part: Any) -> Any:
            if isinstance(part, dict):
                return {key: without(item) for key, item in part.items()}
            if isinstance(part, list):
                return [without(item) for item in part]
            for name, value in hidden.items() if isinstance(part, str) else ():
                part = part.replace(value, f"${{{name}}}")
            return part

        return cast(Said, without(said)) if hidden else said
