"""Templates in handlers and plans: `{name}` is a value, and `${NAME}` an environment variable.

Braces around anything else are plain text, so JSON and scripts need no escaping.
"""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from routekit.table.fields.subschemas import Steps

VARIABLE = re.compile(r"\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^{}]*))?\}")
PLACEHOLDER = re.compile(r"(?<!\$)\{([^{}]+)\}")
_EITHER = re.compile(f"{VARIABLE.pattern}|{PLACEHOLDER.pattern}")

ABSENT: Any = object()


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def placeholders(template: Any, path: Steps = ()) -> Iterator[tuple[Steps, str, str]]:
    """The path, the text and the name of each `{name}` in a text, a list or a mapping."""
    if isinstance(template, str):
        yield from ((path, template, name) for name in PLACEHOLDER.findall(template))
    elif isinstance(template, dict | list):
        for step, inner in template.items() if isinstance(template, dict) else enumerate(template):
            yield from placeholders(inner, (*path, step))


@dataclass(frozen=True, slots=True)
class Filler:
    values: Mapping[str, Any]
    known: Collection[str] = ()
    """Names that count as placeholders even when they have no value."""
    variable: Callable[[re.Match[str]], str] | None = None
    """What `${NAME}` becomes; None leaves it as it is."""

    def fill(self, template: Any, encode: Callable[[Any], str] = as_text) -> Any:
        """A text that is one placeholder keeps the value's type. A text that needs an absent value
        is ABSENT, and is left out of its list or mapping. Values are never read as templates."""
        if isinstance(template, dict):
            entries = ((key, self.fill(inner)) for key, inner in template.items())
            return {key: value for key, value in entries if value is not ABSENT}
        if isinstance(template, list):
            return [value for value in map(self.fill, template) if value is not ABSENT]
        if not isinstance(template, str):
            return template
        if self.lacking(template):
            return ABSENT
        if (whole := PLACEHOLDER.fullmatch(template)) and whole[1] in self.values:
            return self.values[whole[1]]

        def replacement(found: re.Match[str]) -> str:
            if found[1]:
                return self.variable(found) if self.variable else found[0]
            return encode(self.values[found[3]]) if found[3] in self.values else found[0]

        return _EITHER.sub(replacement, template)

    def lacking(self, text: str) -> list[str]:
        names = PLACEHOLDER.findall(text)
        return [name for name in names if name in self.known and name not in self.values]
