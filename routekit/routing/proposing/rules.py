"""The rule stage: the highest score decides."""

from collections.abc import Mapping

from routekit.core.decision import Candidate
from routekit.core.table import Table
from routekit.routing.proposing.proposal import Inquiry, Proposal


def leaders(scores: Mapping[str, float]) -> list[str]:
    if len(scores) < 2:
        return list(scores)
    best = max(scores.values())
    return sorted(route for route, score in scores.items() if score == best)


def by_rules(inquiry: Inquiry, scores: Mapping[str, float]) -> Proposal:
    if not scores:
        return Proposal("no keyword or pattern matched")
    ranked = sorted(sorted(scores), key=scores.__getitem__, reverse=True)
    candidates = tuple([Candidate(route, None, {"rule": scores[route]}) for route in ranked])
    if len(ranked) > 1 and scores[ranked[0]] == scores[ranked[1]]:
        return Proposal("the keywords tie", candidates=candidates, plausible=True)
    found = {
        f"{hit.kind} {hit.text}": None
        for hit in inquiry.hits
        if hit.route == ranked[0] and hit.kind != "id" and not hit.ignored
    }
    return Proposal(", ".join(found), ranked[0], "rule", candidates)


def is_plain(table: Table, inquiry: Inquiry, route: str) -> bool:
    """Whether it is a read route, with a keyword in one short sentence that can mean no other."""
    if table.by_id[route].risky or not inquiry.reading.is_short:
        return False
    return any(
        hit.route == route and hit.weight and not hit.shared and not hit.ignored
        for hit in inquiry.hits
    )


def is_outright(table: Table, inquiry: Inquiry, scores: Mapping[str, float]) -> bool:
    """Whether the rules have a choice that needs no encoder."""
    if len(best := leaders(scores)) != 1:
        return False
    if is_plain(table, inquiry, best[0]):
        return True
    return any(h.kind == "pattern" and h.route == best[0] and not h.ignored for h in inquiry.hits)
