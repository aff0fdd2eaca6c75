"""Unmatched requests that resemble each other: perhaps a route that the table lacks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from routekit.learning.similarity import similarities
from routekit.learning.traffic import Seen
from routekit.routing.router import BaseRouter

# A missing route's requests usually find some poor candidate, so `no_match` alone holds too few.
_UNMATCHED_BELOW = 0.4
_ALIKE_BY_ENCODER, _ALIKE_BY_NGRAMS = 0.55, 0.3
_MOST_REQUESTS = 3000
_FEWEST_MEMBERS = 3
_MOST_CLUSTERS = 10


@dataclass(frozen=True, slots=True)
class Cluster:
    texts: list[str]
    """The most typical first."""
    requests: int
    """With repeats."""


def find_clusters(router: BaseRouter, traffic: Sequence[Seen]) -> list[Cluster]:
    """The largest first."""
    unmatched = sorted(filter(_is_unmatched, traffic), key=lambda s: -s.times)[:_MOST_REQUESTS]
    if len(unmatched) < _FEWEST_MEMBERS:
        return []
    from sklearn.cluster import AgglomerativeClustering

    alike = similarities(router, [seen.text for seen in unmatched], "sentence")
    least = _ALIKE_BY_ENCODER if router.compiled.encoder() else _ALIKE_BY_NGRAMS
    clustering = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=1 - least
    )
    members = defaultdict(list)
    for at, label in enumerate(clustering.fit_predict(1 - alike)):
        members[label].append(at)
    clusters = []
    for own in (own for own in members.values() if len(own) >= _FEWEST_MEMBERS):
        typical = [unmatched[own[at]] for at in (-alike[own][:, own].sum(axis=1)).argsort()]
        clusters.append(Cluster([s.text for s in typical], sum(s.times for s in typical)))
    return sorted(clusters, key=lambda cluster: -cluster.requests)[:_MOST_CLUSTERS]


def _is_unmatched(seen: Seen) -> bool:
    confidence = seen.decision.confidence
    unsure = confidence is not None and confidence < _UNMATCHED_BELOW
    return unsure and not seen.decision.chosen and not seen.llm_route
