"""What one stage hands to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from routekit.core.decision import Candidate, Hit, LLMUsage, Stage
from routekit.core.request import Request

if TYPE_CHECKING:
    from routekit.routing.retrieval import Retrieved


@dataclass(frozen=True, slots=True)
class Inquiry:
    """A request as every stage sees it."""

    request: Request
    text: str
    """Normalised."""
    hits: tuple[Hit, ...]


@dataclass(frozen=True, slots=True)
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
    retrieved: "Retrieved | None" = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """For `route`. A stage that changes the route starts them afresh."""
    missing: tuple[str, ...] = ()
    llm: LLMUsage | None = None
