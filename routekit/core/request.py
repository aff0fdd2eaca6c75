"""What is asked of a router."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self

from routekit.core.decision import Decision
from routekit.core.table import RISK_ORDER, Risk, Route

MAX_REQUEST_CHARACTERS = 10_000
MOST_TURNS = 10
"""How far back a follow-up can reach."""


class NoArguments(dict[str, Any]):
    """Those of a turn that is known to have given none, so that its text need not be read again."""


@dataclass(frozen=True, slots=True)
class Turn:
    """An earlier request of the conversation. Only `text` and `route` are needed; the rest lets
    the next turn carry arguments over or answer a clarifying question."""

    text: str
    route: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()
    """The candidates that a `clarify` outcome put to the user, in order."""
    named: int = 0
    """How many of those its question named; 0 for all."""
    confirmed: bool = False
    """Whether it agreed to its call, which no later turn can then confirm again."""
    further: bool = False
    """Whether it came in the same text as the turn before it."""

    @classmethod
    def after(cls, decision: Decision) -> Self:
        """The turn to append to the history once `decision` is made."""
        unsure = decision.outcome == "clarify"
        return cls(
            decision.text,
            decision.chosen,
            decision.arguments,
            decision.missing,
            tuple(candidate.route for candidate in decision.candidates) if unsure else (),
            len(decision.likely) if unsure else 0,
            decision.confirmed,
            decision.further,
        )


@dataclass(frozen=True, slots=True)
class Scope:
    """The routes on offer. A limit that is None does not apply; an empty one permits nothing."""

    allow: frozenset[str] | None = None
    groups: frozenset[str] | None = None
    kinds: frozenset[str] | None = None
    max_risk: Risk = "dangerous"

    def permits(self, route: Route) -> bool:
        return (
            (self.allow is None or route.id in self.allow)
            and (self.groups is None or route.group in self.groups)
            and (self.kinds is None or route.kind in self.kinds)
            and RISK_ORDER[route.risk] <= RISK_ORDER[self.max_risk]
        )


EVERY_ROUTE = Scope()


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    history: tuple[Turn, ...] = ()
    scope: Scope = EVERY_ROUTE
    split: bool = True
    """Whether the text may be taken as several requests."""
    now: datetime | None = None
    """What relative dates count from; None for the present."""
