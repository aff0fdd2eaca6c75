"""The search for channel weights, on evidence that is gathered once."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean, stdev

from routekit.core.table import ChannelWeights
from routekit.evaluation.judge import Result
from routekit.matching.normalise import normalise
from routekit.matching.retrieval.fusion import Fusion
from routekit.routing.router import Router

FEWEST_CASES = 100
_MOST_CASES = 1500
_VALUES = (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3)
_ROUNDS = 2
_STANDARD_ERRORS = 2


def search_weights(router: Router, results: Sequence[Result]) -> ChannelWeights | None:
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
    evidence = [router.cascade.retrieval.retrieve(text).ranking.evidence for text, _ in usable]

    @cache
    def losses(weights: ChannelWeights) -> list[float]:
        """The Brier score of each best route, and a charge for each case in which it is wrong:
        alone, that score would reward being wrong and unsure."""
        fusion, scores = Fusion(dense, weights, len(table.routes)), []
        for known, (_, accepted) in zip(evidence, usable, strict=True):
            fused = fusion.fuse(known)
            top = fused.logits.argmax()
            right = table.routes[known.routes[top]].id in accepted
            scores.append((float(fused.probabilities[top]) - right) ** 2 + (not right))
        return scores

    best = table.settings.weights
    channels = ("dense", "ngram", "bm25") if dense else ("ngram", "bm25")
    for channel in channels * _ROUNDS:
        step = min((replace(best, **{channel: v}) for v in _VALUES), key=lambda w: sum(losses(w)))
        gains = [old - new for old, new in zip(losses(best), losses(step), strict=True)]
        if fmean(gains) > _STANDARD_ERRORS * stdev(gains) / math.sqrt(len(gains)):
            best = step
    return best
