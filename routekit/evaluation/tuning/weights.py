"""The search for channel weights, on evidence that is gathered once."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from routekit.core.table import ChannelWeights
from routekit.evaluation.judge import Result
from routekit.language.normalise import normalise
from routekit.matching.arrays import Floats
from routekit.matching.retrieval.fusion import Fusion
from routekit.matching.retrieval.index import Evidence
from routekit.routing.router import BaseRouter

FEWEST_CASES = 100
_MOST_CASES = 1500
_VALUES = (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3)
_ROUNDS = 2
_STANDARD_ERRORS = 2


def search_weights(router: BaseRouter, results: Sequence[Result]) -> ChannelWeights | None:
    """One channel at a time, taking a step only if its gain is beyond chance. None if too few
    cases come to retrieval."""
    usable = [
        (text, result.accepted)
        for result in results
        if result.accepted and not result.case.history and result.decision.stage != "rule"
        if not result.fault and (text := normalise(result.case.text))
    ][:_MOST_CASES]
    if len(usable) < FEWEST_CASES:
        return None
    table, dense = router.table, router.compiled.encoder() is not None
    retrieved = router.cascade.retrieval.retrieve_many([(text, ()) for text, _ in usable])
    evidence = Evidence(*map(np.stack, zip(*(r.ranking.evidence for r in retrieved), strict=True)))
    accepted = np.array(
        [
            [table.routes[number].id in routes for number in shortlist[:-1]]
            for shortlist, (_, routes) in zip(evidence.routes, usable, strict=True)
        ]
    )

    @cache
    def losses(weights: ChannelWeights) -> Floats:
        """The Brier score of each best route, and a charge for each case in which it is wrong:
        alone, that score would reward being wrong and unsure."""
        fused = Fusion(retrieved[0].retriever.kind, weights, len(table.routes)).fuse(evidence)
        best = np.arange(len(usable)), fused.order[:, 0]
        scores: Floats = (fused.probabilities[best] - accepted[best]) ** 2 + ~accepted[best]
        return scores

    best = table.settings.weights
    channels = ("dense", "ngram", "bm25") if dense else ("ngram", "bm25")
    for channel in channels * _ROUNDS:
        steps = (replace(best, **{channel: value}) for value in _VALUES)
        step = min(steps, key=lambda weights: losses(weights).sum())
        gains = losses(best) - losses(step)
        if gains.mean() > _STANDARD_ERRORS * gains.std(ddof=1) / math.sqrt(len(gains)):
            best = step
    return best
