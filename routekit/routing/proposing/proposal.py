"""What one stage hands to the next. Stages never change these: they are unfrozen only because
that makes them quicker to build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, NamedTuple

from routekit.core.decision import Candidate, Hit, Stage, Stance, ValueSource
from routekit.core.request import Request
from routekit.language.reading import Reading
from routekit.routing.proposing.retrieval import Retrieved


class Ruling(NamedTuple):
    """A choice to which retrieval has nothing to add."""

    proposal: "Proposal"
    hits: tuple[Hit, ...]
    """With each one marked that turned out not to count."""


@dataclass(slots=True)
class Inquiry:
    """A request as every stage sees it."""

    request: Request
    reading: Reading
    hits: tuple[Hit, ...]
    timings_ms: dict[str, float] = field(default_factory=dict)
    """By stage. Several requests in one text share it."""
    ranked: dict[str, Retrieved] = field(default_factory=dict)
    """By text, all that was ranked for it. They share this too, so nothing is encoded twice."""
    ruling: Ruling | None = None
    retrieved: Sequence[Retrieved] = ()
    """For each passage of the text, once retrieval has ranked them."""

    @property
    def text(self) -> str:
        """Normalised."""
        return self.reading.text

    @property
    def keywords(self) -> list[tuple[int, int]]:
        """The spans of the keywords and patterns that count."""
        return [(hit.start, hit.end) for hit in self.hits if hit.weight and not hit.ignored]

    @property
    def named(self) -> set[str]:
        """The routes that have a hit that counts."""
        return {hit.route for hit in self.hits if not hit.ignored}

    def starts_of(self, route: str) -> list[int]:
        """Where the route's hits that count begin, in order."""
        return [hit.start for hit in self.hits if hit.route == route and not hit.ignored]

    def spent(self, stage: str, since: float) -> None:
        elapsed = 1000 * (perf_counter() - since)
        self.timings_ms[stage] = self.timings_ms.get(stage, 0) + elapsed


@dataclass(slots=True)
class Proposal:
    """A stage's answer. Only the gate turns one into a decision."""

    reason: str
    route: str | None = None
    """It may be a route that is not on offer, which the gate then refuses."""
    stage: Stage = "none"
    candidates: tuple[Candidate, ...] = ()
    plausible: bool = False
    """With no route: whether the candidates are worth putting to the user."""
    degraded: tuple[str, ...] = ()
    retrieved: Retrieved | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    sources: tuple[ValueSource, ...] = ()
    unasserted: tuple[Stance, ...] = ()
    """How the request speaks of `route`, if it does not ask for it."""
    doubtful: bool = False
    """Whether `route` is risky and so narrowly chosen that an LLM should have a say."""
