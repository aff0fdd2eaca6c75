"""What retrieval answers for one request."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from routekit.core.decision import Candidate
from routekit.matching.arrays import Floats, softmax
from routekit.matching.encoder.heard import Heard
from routekit.matching.retrieval.index import Evidence


class Query(NamedTuple):
    """A request as retrieval saw it. `Embedded` describes its vectors."""

    text: str
    sentence: Floats | None = None
    point: Floats | None = None
    heard: Heard | None = None


@dataclass(slots=True)
class Ranking:
    query: Query
    evidence: Evidence
    """This request's row."""
    candidates: tuple[Candidate, ...]
    """Best first: the best of the whole table, then the wanted ones and the best on offer."""
    logits: dict[str, float]
    vetoed: Collection[str] = ()
    """The routes that a counterexample or an out-of-scope request rules out."""

    def among(self, routes: Collection[str]) -> tuple[Candidate, ...]:
        """These routes' probabilities, given that one of them is right."""
        kept = [candidate for candidate in self.candidates if candidate.route in routes]
        shares = softmax(np.array([self.logits[candidate.route] for candidate in kept])).round(4)
        return tuple(
            Candidate(candidate.route, share, candidate.scores)
            for candidate, share in zip(kept, shares.tolist(), strict=True)
        )

    def confidence_of(self, route: str) -> float:
        return next((c.confidence or 0 for c in self.candidates if c.route == route), 0)

    def lead_over(self, route: str, besides: Collection[str] = ()) -> float:
        """How far the best logit is ahead of this route's. A veto puts a route far behind."""
        best = max(logit for name, logit in self.logits.items() if name not in besides)
        return math.inf if route in self.vetoed else best - self.logits[route]
