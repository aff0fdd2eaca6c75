"""`${NAME}` in a handler. Its value is read at the last moment, and never shown or stored."""

import os
import re
from dataclasses import dataclass, field

from routekit.orchestration.handlers.call import RefusedError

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

    def hide(self, text: str, *, in_result: bool = False) -> str:
        """A server may quote what it was sent. A result is changed only for an evident secret."""
        for name, value in self.used.items():
            if len(value) >= _SHORTEST_SECRET and (not in_result or _SECRET_NAME.search(name)):
                text = text.replace(value, f"${{{name}}}")
        return text
