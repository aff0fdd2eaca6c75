"""From a request's keywords and the rankings of its passages to one proposal."""

from collections.abc import Sequence
from dataclasses import replace

from routekit.core.decision import Candidate, Hit
from routekit.core.table import Table
from routekit.matching.rules import Rules
from routekit.routing.proposing.proposal import Inquiry, Proposal
from routekit.routing.proposing.retrieval import Retrieved
from routekit.routing.proposing.rules import by_rules, is_plain, leaders
from routekit.routing.proposing.stance import (
    SURELY_ASKED,
    asking,
    surely_asks,
    toward_keyword,
    toward_route,
)

_PLAUSIBLE = 0.25
_CLEARLY_NEARER = 1.0
"""In logits: so much likelier must another route be to outweigh a keyword."""
_FAR_SURER = 0.3
_BEYOND_DOUBT = 0.8
_WHOLE_START = 0.3


def weigh(table: Table, rules: Rules, inquiry: Inquiry) -> tuple[Inquiry, Proposal]:
    """The inquiry comes back with each keyword marked that turned out not to count."""
    if inquiry.hits:
        inquiry = replace(inquiry, hits=tuple(_heard(table, inquiry, h) for h in inquiry.hits))
    while tied := leaders(scores := rules.scores(inquiry.hits)):
        if not (far := [route for route in tied if _outweighed(table, inquiry, route)]):
            return inquiry, _by_keywords(table, inquiry, by_rules(inquiry, scores), tied)
        hits = (
            replace(hit, ignored="outweighed") if hit.route in far and not hit.ignored else hit
            for hit in inquiry.hits
        )
        inquiry = replace(inquiry, hits=tuple(hits))
    if not inquiry.retrieved:
        return inquiry, by_rules(inquiry, scores)
    proposals = [_by_ranking(table, inquiry, each) for each in inquiry.retrieved]
    best = max(proposals, key=_strength)
    if best is not proposals[0] and inquiry.retrieved[0].passage == inquiry.reading.passage():
        # The best of several parts is often so by chance, so the whole text is given a start.
        best = best if _strength(best) > _strength(proposals[0], _WHOLE_START) else proposals[0]
    return inquiry, best


def _heard(table: Table, inquiry: Inquiry, hit: Hit) -> Hit:
    if hit.ignored or hit.kind != "keyword":
        return hit
    stance = toward_keyword(table.by_id[hit.route], hit, inquiry)
    return replace(hit, ignored=stance) if stance else hit


def _holding(inquiry: Inquiry, routes: Sequence[str]) -> list[Retrieved]:
    """The results for the passages in which these routes have a hit that counts."""
    hits = [hit for hit in inquiry.hits if hit.route in routes and not hit.ignored]
    return [
        each
        for each in inquiry.retrieved
        if each.passage and any(each.passage.place_of(hit.start, hit.end) for hit in hits)
    ]


def _outweighed(table: Table, inquiry: Inquiry, route: str) -> bool:
    """Whether the encoder finds another route or a counterexample clearly nearer. It does not
    overrule a pattern, nor the priority that the table gives one keyword over another."""
    counted = [hit for hit in inquiry.hits if not hit.ignored and hit.kind != "id"]
    if any(hit.kind == "pattern" and hit.route == route for hit in counted):
        return False
    priority = table.by_id[route].priority
    outranked = {hit.route for hit in counted if table.by_id[hit.route].priority < priority}
    if len(counted) == 1 and is_plain(table, inquiry, route):
        return False
    holding = [each for each in _holding(inquiry, [route]) if each.retriever.kind != "lexical"]
    if all(each.ranking.lead_over(route, besides=outranked) > _CLEARLY_NEARER for each in holding):
        return bool(holding)
    return _asks_for_another(table, inquiry, route, holding, outranked)


def _asks_for_another(
    table: Table, inquiry: Inquiry, route: str, holding: list[Retrieved], outranked: set[str]
) -> bool:
    """Whether the keyword is only part of the story, and another sentence has the request."""
    own = max(each.ranking.confidence_of(route) for each in holding)
    elsewhere = (each for each in inquiry.retrieved if all(each is not e for e in holding))
    firsts = (each.ranking.candidates[0] for each in elsewhere if surely_asks(each))
    return own < table.settings.confidence and any(
        first.route not in {route, *outranked} and (first.confidence or 0) > own + _FAR_SURER
        for first in firsts
    )


def _by_keywords(table: Table, inquiry: Inquiry, ruled: Proposal, tied: list[str]) -> Proposal:
    if not (holding := _holding(inquiry, tied) or inquiry.retrieved):
        return ruled
    if ruled.route is None:
        return max((_by_ranking(table, inquiry, each, tied) for each in holding), key=_strength)
    surest = max(each.ranking.confidence_of(ruled.route) for each in holding)
    doubtful = table.by_id[ruled.route].risky and surest < table.settings.threshold("write")
    first = holding[0]
    return replace(ruled, degraded=first.degraded, retrieved=first, doubtful=doubtful)


def _by_ranking(
    table: Table, inquiry: Inquiry, retrieved: Retrieved, tied: Sequence[str] = ()
) -> Proposal:
    """Among the routes whose keywords `tied`, if any did, or else among all."""
    candidates = retrieved.ranking.among(tied) if tied else retrieved.ranking.candidates
    route, confidence = table.by_id[candidates[0].route], candidates[0].confidence or 0
    threshold = table.settings.threshold(route.risk)
    unsure = Proposal(
        f"no route reaches the threshold of {threshold:g}",
        candidates=candidates,
        plausible=_plausible(table, inquiry, candidates),
        degraded=retrieved.degraded,
        retrieved=retrieved,
    )
    sure = confidence > 0 and confidence >= threshold
    if (
        not tied
        and (sure or unsure.plausible)
        and (stance := toward_route(route, inquiry, retrieved))
    ):
        if stance != "only mentioned":
            return replace(unsure, unasserted=(stance,))
        # A remark may yet be a way of asking, so the user is asked back.
        reason = "the request speaks of a write or dangerous route without asking for it"
        return replace(unsure, reason=reason)
    if not sure:
        return unsure
    heard = retrieved.ranking.query.heard
    clearly_asked = not route.risky or (
        heard and asking(route, heard.whole, retrieved) >= SURELY_ASKED
    )
    return replace(
        unsure,
        reason=_evidence(table, retrieved, route.id),
        route=route.id,
        stage="retrieval",
        plausible=True,
        doubtful=route.risky
        and (confidence < _BEYOND_DOUBT or not (clearly_asked or heard is None)),
    )


def _strength(proposal: Proposal, start: float = 0) -> tuple[bool, bool, float]:
    open_to_choice = proposal.plausible and not proposal.unasserted
    return (
        proposal.route is not None,
        open_to_choice,
        (proposal.candidates[0].confidence or 0) + start,
    )


def _plausible(table: Table, inquiry: Inquiry, candidates: Sequence[Candidate]) -> bool:
    permits = inquiry.request.scope.permits
    on_offer = [c.confidence or 0 for c in candidates if permits(table.by_id[c.route])]
    return sum(on_offer[:3]) >= _PLAUSIBLE


def _evidence(table: Table, retrieved: Retrieved, route_id: str) -> str:
    route = table.by_id[route_id]
    if nearest := retrieved.nearest_examples(route_id):
        return f"closest example: {route.all_examples[nearest[0]]}"
    return "closest description" if route.description else "closest name and keywords"
