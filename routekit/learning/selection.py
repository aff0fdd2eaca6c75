"""Which requests are worth a person's time: those the router is least sure of, and varied."""

import heapq
import math
from collections.abc import Sequence

import numpy as np

from routekit.core.decision import Decision
from routekit.learning.similarity import similarities
from routekit.learning.traffic import Seen
from routekit.matching.arrays import Floats
from routekit.routing.router import BaseRouter

_SHORTLIST_A_PLACE = 4
_LEAST_SHORTLIST = 200


def choose(router: BaseRouter, traffic: Sequence[Seen], count: int) -> list[Seen]:
    """The most useful first. A rule's decision is never among them: no example would change it."""
    open_ = [seen for seen in traffic if seen.decision.confidence is not None]
    open_.sort(key=lambda seen: -_doubt(seen.decision))
    shortlist = open_[: max(_SHORTLIST_A_PLACE * count, _LEAST_SHORTLIST)]
    if not shortlist or not count:
        return []
    doubts = np.array([_doubt(seen.decision) for seen in shortlist], np.float32)
    demand = np.array([1 + math.log(seen.times) for seen in shortlist], np.float32)
    alike = similarities(router, [seen.text for seen in shortlist], "point")
    return [shortlist[at] for at in _cover(np.square(np.maximum(alike, 0)), doubts, demand, count)]


def _doubt(decision: Decision) -> float:
    """High when the runner-up is close to the best route, and one of the candidates is probably
    right. The least confident requests of all are mostly off topic, and teach no route anything."""
    best, *others = [(candidate.confidence or 0) + 1e-5 for candidate in decision.candidates]
    runner_up = others[0] if others else min(best, abs(1 - best))
    return math.sqrt(runner_up / best) * (best + sum(others))


def _cover(alike: Floats, doubts: Floats, demand: Floats, count: int) -> list[int]:
    """Each in turn is the one whose label would settle the most doubt that is still open, its own
    and its neighbours'. So a second wording of a chosen request is worth almost nothing."""
    covered, weights = np.zeros(len(doubts), np.float32), doubts * demand

    def loss(at: int) -> float:
        return -float(np.maximum(alike[at] - covered, 0) @ weights) * math.sqrt(doubts[at])

    # A request's worth only ever falls, so one that still leads when measured again is the best.
    heap = sorted((loss(at), at) for at in range(len(doubts)))
    chosen: list[int] = []
    while heap and len(chosen) < count:
        _, at = heapq.heappop(heap)
        if heap and (entry := (loss(at), at)) > heap[0]:
            heapq.heappush(heap, entry)
        else:
            chosen.append(at)
            np.maximum(covered, alike[at], out=covered)
    return chosen
