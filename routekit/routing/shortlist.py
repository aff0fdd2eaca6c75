"""The few routes to show a model that makes the choice itself."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np

from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import Request
from routekit.core.table import Route, Table
from routekit.language.parts import parts
from routekit.language.passages import passages
from routekit.matching.arrays import softmax
from routekit.matching.retrieval.fusion import VETO
from routekit.matching.retrieval.index import SHORTLIST
from routekit.matching.retrieval.ranking import Ranking
from routekit.routing.proposal import Inquiry
from routekit.routing.router import Router

Rank = Callable[[str], Ranking]

_MOST_PARTS = 8
_SPOKEN_OF = 5
"""How many of a negated part's nearest routes it may be speaking of."""


def shortlist(router: Router, request: Request, decision: Decision, k: int | None) -> list[Route]:
    """The best `k` on offer, then the pinned routes. None is risky and refused by the request."""
    table, scope = router.table, request.scope
    k = table.settings.top_k if k is None else k
    if not isinstance(k, int) or isinstance(k, bool) or k < 1:
        raise RequestError(f"`k` is {k!r}", "give a whole number, 1 or more")
    inquiry = router.cascade.inquire(request)
    chosen = [each.chosen for each in (decision, *decision.also) if each.chosen]
    named = [hit.route for hit in inquiry.hits if not hit.ignored]

    @cache
    def rank(text: str, depth: int = max(SHORTLIST, k)) -> Ranking:
        return router.cascade.retrieval.retrieve(text, named, scope, depth).ranking

    refused = {r for r in _refused(table, inquiry, rank) if table.by_id[r].risky} - {*chosen}
    deep_enough = partial(rank, depth=max(SHORTLIST, k + len(refused))) if refused else rank
    ranked = _merged(map(deep_enough, _readings(inquiry)))

    def on_offer(route: Route) -> bool:
        return scope.permits(route) and route.id not in refused

    # A keyword that did not decide is good evidence, but less so than being the best match.
    order = [*chosen, *ranked[:1], *sorted({*named}, key=ranked.index), *ranked]
    best = [route for name in dict.fromkeys(order) if on_offer(route := table.by_id[name])][:k]
    return best + [r for r in table.routes if r.pinned and on_offer(r) and r not in best]


def _readings(inquiry: Inquiry) -> list[str]:
    """The whole text, what it asserts, and each request in it: as one vector, a text of several
    requests is near only to the routes of the loudest."""
    reading, keywords = inquiry.reading, inquiry.keywords
    pieces = [reading.passage((p.start, p.end)) for p in parts(reading, keywords)[:_MOST_PARTS]]
    return list(dict.fromkeys(p.text for p in [*passages(reading, keywords), *pieces] if p.text))


def _merged(rankings: Iterable[Ranking]) -> list[str]:
    """By the sum of each route's probabilities: how many of the texts it is expected to serve."""
    expected: Counter[str] = Counter()
    for ranking in rankings:
        expected.update({each.route: each.confidence or 0 for each in ranking.candidates})
    return [route for route, _ in expected.most_common()]


def _refused(table: Table, inquiry: Inquiry, rank: Rank) -> set[str]:
    """The routes that a request's negated parts speak of more than the rest does."""
    reading = inquiry.reading
    refused = {hit.route for hit in inquiry.hits if hit.ignored == "negated"}
    asked = {hit.route for hit in inquiry.hits if not hit.ignored}
    if denials := [reading.text[a:b] for a, b in reading.marked(["negated"])[-_MOST_PARTS:]]:
        if not (rest := reading.asserted()):  # Nothing is asked for.
            return table.by_id.keys() - asked
        wanted = {each.route: each.confidence or 0 for each in rank(rest.text).candidates}
        for denial in denials:
            nearest = _shares(table, rank(denial)).most_common(_SPOKEN_OF)
            refused |= {route for route, share in nearest if share >= wanted.get(route, 0)}
    return refused - asked


def _shares(table: Table, ranking: Ranking) -> Counter[str]:
    """Shares before any veto: "don't refund it" is of refunds, above all if a counterexample."""
    evidence = ranking.evidence
    vetoed = {table.routes[number].id for number in evidence.routes[:-1][evidence.vetoed[:-1]]}
    logits = [logit + VETO * (route in vetoed) for route, logit in ranking.logits.items()]
    return Counter(dict(zip(ranking.logits, softmax(np.array(logits)).tolist(), strict=True)))
