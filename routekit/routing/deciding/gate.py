"""The risk gate. Every decision is made here, last, whichever stage proposed it."""

from routekit.core.decision import Candidate, Decision, Outcome
from routekit.core.request import EVERY_ROUTE, Scope
from routekit.core.table import Route, Table
from routekit.routing.proposing.proposal import Inquiry, Proposal


def gate(table: Table, inquiry: Inquiry, proposal: Proposal) -> Decision:
    scope = inquiry.request.scope
    if proposal.unasserted:
        stances = " and ".join(proposal.unasserted)
        proposal = _refused(proposal, f"the wording that points to a route is {stances}")
    elif proposal.route is not None and not scope.permits(table.by_id[proposal.route]):
        # The reason names no route, since a caller may not be meant to know of it.
        proposal = _refused(proposal, "the request is for a route that is not on offer")
    candidates = _on_offer(table, inquiry, proposal.candidates)
    route: Route | None
    outcome: Outcome
    if proposal.route is None:
        route = _default(table, scope)
        outcome = "clarify" if proposal.plausible and candidates else "no_match"
    else:
        route = table.by_id[proposal.route]
        outcome = "confirm" if route.risky else "matched"
    return Decision(
        outcome=outcome,
        route=route.id if route else None,
        stage=proposal.stage,
        confidence=candidates[0].confidence if candidates and proposal.stage != "llm" else None,
        risk=route.risk if route else None,
        arguments=proposal.arguments,
        missing=proposal.missing,
        fallbacks=_fallbacks(table, scope, route) if route and route.fallback else (),
        candidates=candidates,
        reason=proposal.reason,
        degraded=proposal.degraded,
        path=table.path_of(route) if route else None,
        text=inquiry.request.text,
        hits=inquiry.hits,
        sources=proposal.sources,
        timings_ms=inquiry.timings_ms,
    )


def _refused(proposal: Proposal, reason: str) -> Proposal:
    return Proposal(reason, candidates=proposal.candidates, degraded=proposal.degraded)


def _on_offer(
    table: Table, inquiry: Inquiry, ranked: tuple[Candidate, ...]
) -> tuple[Candidate, ...]:
    """The best `top_k` that are permitted. One that the request names by id is always there."""
    permits, top_k = inquiry.request.scope.permits, table.settings.top_k
    if named := {hit.route for hit in inquiry.hits if hit.kind == "id"}:
        absent = named - {candidate.route for candidate in ranked}
        ranked += tuple(Candidate(route, None) for route in sorted(absent))
    elif inquiry.request.scope is EVERY_ROUTE:
        return ranked[:top_k]
    permitted = [candidate for candidate in ranked if permits(table.by_id[candidate.route])]
    if len(permitted) > top_k and named:
        kept = sorted(permitted[1:], key=lambda candidate: candidate.route not in named)
        permitted[1:] = sorted(kept[: top_k - 1], key=permitted.index)
    return tuple(permitted[:top_k])


def _default(table: Table, scope: Scope) -> Route | None:
    route = table.by_id.get(table.settings.default_route or "")
    return route if route and scope.permits(route) and not route.risky else None


def _fallbacks(table: Table, scope: Scope, route: Route) -> tuple[str, ...]:
    return tuple(name for name in table.fallbacks(route) if scope.permits(table.by_id[name]))
