"""A place where a text may give a value for a parameter."""

from dataclasses import dataclass
from typing import Any

from routekit.language.values.found import Found


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    value: Any
    """None if it cannot be used: of the wrong type, vague or ambiguous."""
    context: tuple[int, int] | None = None
    """The span with the context that an `extract` pattern asks for, if it asks for any."""
    found: Found | None = None
    """For a number, a date or the like, how it was read."""

    @property
    def span(self) -> tuple[int, int]:
        return self.context or (self.start, self.end)

    @property
    def weak(self) -> bool:
        return bool(self.found and self.found.weak)
