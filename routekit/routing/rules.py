"""The rule stage: the highest score decides."""

from collections.abc import Mapping

from routekit.core.decision import Candidate
from routekit.core.table import Table
from routekit.routing.proposal import Inquiry, Proposal


def leaders(scores: Mapping[str, float]) -> list[str]:
    best = max(scores.values(), default=0)
    return sorted(route for route, score in scores.items() if score == best)


def by_rules(inquiry: Inquiry, scores: Mapping[str, float]) -> Proposal:
    if not scores:
        return Proposal("no keyword or pattern matched")
    ranked = sorted(scores, key=lambda route: (-scores[route], route))
    candidates = tuple([Candidate(route, None, {"rule": scores[route]}) for route in ranked])
    if len(ranked) > 1 and scores[ranked[0]] == scores[ranked[1]]:
        return Proposal("the keywords tie", candidates=candidates, plausible=True)
    found = dict.fromkeys(
        f"{hit.kind} {hit.text}"
        for hit in inquiry.hits
        if hit.route == ranked[0] and hit.kind != "id" and not hit.ignored
    )
    return Proposal(", ".join(found), ranked[0], "rule", candidates)


def is_outright(table: Table, inquiry: Inquiry, proposal: Proposal) -> bool:
    """Whether the rules' choice needs no encoder: a pattern, or a read route's keyword in one
    short sentence."""
    if proposal.route is None:
        return False
    counted = [hit for hit in inquiry.hits if hit.route == proposal.route and not hit.ignored]
    if any(hit.kind == "pattern" for hit in counted):
        return True
    return not table.by_id[proposal.route].risky and inquiry.reading.is_short
