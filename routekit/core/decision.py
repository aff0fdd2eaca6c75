"""What a router answers, and the evidence behind the answer."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import takewhile
from typing import Any, Literal

from routekit.core.table import Risk

Outcome = Literal["matched", "confirm", "clarify", "no_match"]
Stage = Literal["rule", "retrieval", "llm", "context", "none"]
Stance = Literal["negated", "quoted", "hypothetical", "only mentioned"]
Ignored = Stance | Literal["inside a word", "not the user's words", "outweighed"]

_MOST_NAMED = 3
_RIVAL_SHARE = 0.15


@dataclass(frozen=True, slots=True)
class Hit:
    """A keyword, pattern or route id found in the request."""

    route: str
    kind: Literal["keyword", "pattern", "id"]
    text: str
    """As the table spells it."""
    weight: float
    start: int
    end: int
    """The span, in the normalised request."""
    ignored: Ignored | None = None
    """Why the hit does not count, if it does not."""
    shared: bool = False
    """Whether it is another form of the keyword that a risky route uses: "lock" for `locked`."""


@dataclass(frozen=True, slots=True)
class ValueSource:
    """The words of the request that an argument was read from."""

    name: str
    text: str
    """As the user typed them."""
    start: int
    end: int
    """The span, in the normalised request."""


@dataclass(frozen=True, slots=True)
class Candidate:
    route: str
    confidence: float | None
    """The probability that this route is right; None when retrieval did not rank it."""
    scores: Mapping[str, float] = field(default_factory=dict)
    """By channel: `rule`, `dense`, `ngram`, `bm25`."""


@dataclass(frozen=True, slots=True)
class LLMUsage:
    model: str
    calls: int = 0
    repairs: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """In US dollars; None when the model's price is not known."""
    latency_ms: float = 0
    cached: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "cost": "unknown" if self.cost is None else self.cost}


@dataclass(frozen=True, slots=True)
class Decision:
    outcome: Outcome
    route: str | None = None
    stage: Stage = "none"
    confidence: float | None = None
    risk: Risk | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    fallbacks: tuple[str, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    also: tuple["Decision", ...] = ()
    reason: str = ""
    degraded: tuple[str, ...] = ()
    llm: LLMUsage | None = None
    trace_id: str | None = field(default=None, compare=False)
    path: str | None = None
    """The file of the route, if it is a skill that has one."""
    confirmed: bool = False
    """Whether the turn plainly agrees to this very call, which the turn before it proposed."""
    question: str | None = None
    """What to say to the user next, in their language."""
    # Evidence for explanations and traces, which `to_dict` leaves out.
    text: str = ""
    """The request, or for one of several requests its part of the text."""
    further: bool = False
    """Whether it is in another decision's `also`."""
    hits: tuple[Hit, ...] = ()
    sources: tuple[ValueSource, ...] = ()
    timings_ms: Mapping[str, float] = field(default_factory=dict, compare=False)

    @property
    def chosen(self) -> str | None:
        """The selected route. Unlike `route`, it is never the table's `default_route`."""
        return self.route if self.outcome in ("matched", "confirm") else None

    @property
    def parts(self) -> tuple["Decision", ...]:
        """The decision for each request in the text: this one, then those in `also`."""
        return (self, *self.also)

    @property
    def likely(self) -> tuple[str, ...]:
        """The first candidates, as many as are worth naming in a question."""
        first = self.candidates[:_MOST_NAMED]
        least = _RIVAL_SHARE * (first[0].confidence or 0) if first else 0
        close = takewhile(lambda c: c.confidence is None or c.confidence >= least, first)
        return tuple(candidate.route for candidate in close)

    def to_dict(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "route": self.route,
            "stage": self.stage,
            "confidence": self.confidence,
            "risk": self.risk,
            "arguments": dict(self.arguments),
            "missing": list(self.missing),
            "confirmed": self.confirmed,
            "question": self.question,
            "fallbacks": list(self.fallbacks),
            "candidates": [{"route": c.route, "confidence": c.confidence} for c in self.candidates],
            "also": [{**further.to_dict(), "text": further.text} for further in self.also],
            "reason": self.reason,
            "degraded": list(self.degraded),
            "llm": self.llm and self.llm.to_dict(),
            "trace_id": self.trace_id,
            "path": self.path,
        }
