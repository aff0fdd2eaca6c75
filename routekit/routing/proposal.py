"""What one stage hands to the next."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from routekit.core.decision import Candidate, Hit, Stage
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
