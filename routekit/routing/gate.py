"""The risk gate. Every decision is made here, last, whichever stage proposed it."""

import re
from collections.abc import Callable
from dataclasses import replace

from routekit.core.decision import Candidate, Decision
from routekit.core.table import Route, Table
from routekit.matching.normalise import normalise
from routekit.matching.stance import asserted
from routekit.routing.proposal import Inquiry, Proposal

Retrieve = Callable[[Inquiry], Proposal]

_PUNCTUATION = re.compile(r"\W+")


def gate(table: Table, inquiry: Inquiry, proposal: Proposal, retrieve: Retrieve) -> Decision:
    # A rule's hits have had their stance read one by one, which is more exact.
    if proposal.route is not None and proposal.stage != "rule":
        proposal = _as_asserted(table, inquiry, proposal, retrieve)
    scope = inquiry.request.scope
    if proposal.route is not None and not scope.permits(table.by_id[proposal.route]):
        # The reason names no route, since a caller may not be meant to know of it.
        proposal = _refused(proposal, "the request is for a route that is not on offer")
    candidates = _on_offer(table, inquiry, proposal.candidates)
    if proposal.route is None:
        default = table.by_id.get(table.settings.default_route or "")
        route = default if default and scope.permits(default) and not default.risky else None
    else:
        route = table.by_id[proposal.route]
    return Decision(
        outcome=("confirm" if route.risky else "matched")
        if route and proposal.route
        else ("clarify" if proposal.plausible and candidates else "no_match"),
        route=route.id if route else None,
        stage=proposal.stage,
        confidence=candidates[0].confidence if candidates and proposal.stage != "llm" else None,
        risk=route.risk if route else None,
        fallbacks=_fallbacks(table, inquiry, route) if route and route.fallback else (),
        candidates=candidates,
        reason=proposal.reason,
        degraded=proposal.degraded,
        text=inquiry.request.text,
        hits=inquiry.hits,
    )


def _as_asserted(
    table: Table, inquiry: Inquiry, proposal: Proposal, retrieve: Retrieve
) -> Proposal:
    """Keeps the route only if the request asks for it: "do not delete my account" is closer to
    that route than most real requests are, so no threshold can do this."""
    assert proposal.route is not None
    route = table.by_id[proposal.route]
    reading = asserted(inquiry.text)
    if not (reading.stances if route.risky else "negated" in reading.stances):
        return proposal
    if _asks_like_an_example(route, inquiry, proposal):
        return proposal
    rest = retrieve(replace(inquiry, text=reading.text)) if reading.text else None
    if rest and rest.route not in (None, route.id):
        return rest
    if not route.risky:
        if rest and rest.plausible and rest.candidates[0].route == route.id:
            return proposal
    elif rest and rest.route == route.id and not _named_only_to_decline(route, inquiry):
        return proposal
    stances = " and ".join(reading.stances)
    return _refused(proposal, f"the wording that points to a route is {stances}")


def _asks_like_an_example(route: Route, inquiry: Inquiry, proposal: Proposal) -> bool:
    """Some routes are asked for in the negative ("don't email me"), as their examples show.
    For a risky route, only the example's very words are proof of that."""
    if proposal.retrieved is None:
        return False
    nearest = proposal.retrieved.nearest_examples(route.id, 3)
    examples = [normalise(route.all_examples[place]) for place in nearest]
    if route.risky:
        return _PUNCTUATION.sub("", inquiry.text) in [_PUNCTUATION.sub("", e) for e in examples]
    return not _named_only_to_decline(route, inquiry) and any(
        "negated" in asserted(example).stances for example in examples
    )


def _named_only_to_decline(route: Route, inquiry: Inquiry) -> bool:
    reasons = {hit.ignored for hit in inquiry.hits if hit.route == route.id and hit.kind != "id"}
    return "negated" in reasons and None not in reasons


def _refused(proposal: Proposal, reason: str) -> Proposal:
    return replace(proposal, route=None, stage="none", plausible=False, reason=reason)


def _on_offer(
    table: Table, inquiry: Inquiry, ranked: tuple[Candidate, ...]
) -> tuple[Candidate, ...]:
    """The best `top_k` that are permitted. One that the request names by id is never cut."""
    permits, top_k = inquiry.request.scope.permits, table.settings.top_k
    permitted = [candidate for candidate in ranked if permits(table.by_id[candidate.route])]
    if len(permitted) > top_k and (named := {h.route for h in inquiry.hits if h.kind == "id"}):
        kept = sorted(permitted[1:], key=lambda candidate: candidate.route not in named)
        permitted[1:] = sorted(kept[: top_k - 1], key=permitted.index)
    return tuple(permitted[:top_k])


def _fallbacks(table: Table, inquiry: Inquiry, route: Route) -> tuple[str, ...]:
    permits = inquiry.request.scope.permits
    return tuple(name for name in table.fallbacks(route) if permits(table.by_id[name]))
