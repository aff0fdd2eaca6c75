"""A request with what is expected of it, for batches and evaluation."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from routekit.core.decision import Outcome
from routekit.core.errors import Location
from routekit.core.request import Turn


@dataclass(frozen=True, slots=True)
class Case:
    text: str
    location: Location
    history: tuple[Turn, ...] = ()
    now: datetime | None = None
    route: str | None = None
    has_route: bool = False
    """Whether `route` was given. With `route` None, that means no route may be chosen."""
    routes: tuple[str, ...] = ()
    any_of: tuple[str | None, ...] = ()
    forbidden: tuple[str, ...] = ()
    """The key `not`."""
    outcome: Outcome | None = None
    arguments: Mapping[str, Any] | None = None
    confirmed: bool | None = None
    tags: tuple[str, ...] = ()
    known_failure: bool = False
    run: Mapping[str, Any] | None = None
    """What is expected of running the text as a task."""

    @property
    def fuzzy(self) -> bool:
        """Whether nothing in particular is expected."""
        listed = self.has_route or self.routes or self.any_of or self.forbidden or self.outcome
        return not listed and (self.arguments, self.confirmed, self.run) == (None, None, None)

    @property
    def named_routes(self) -> tuple[str, ...]:
        """Every route id in the expectations and the history, for checking against a table."""
        earlier = (turn.route for turn in self.history)
        names = (self.route, *self.routes, *self.any_of, *self.forbidden, *earlier)
        return tuple(dict.fromkeys(name for name in names if name is not None))
