"""Why a decision came out as it did, and why not another route."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from routekit.core.decision import Candidate, Decision, Hit, ValueSource
from routekit.core.errors import Location
from routekit.core.request import Request
from routekit.language.passages import passages
from routekit.routing.proposing.retrieval import Retrieved
from routekit.routing.requests import known_names
from routekit.routing.router import BaseRouter

_EXAMPLES_SHOWN = 2


@dataclass(frozen=True, slots=True)
class Standing:
    candidate: Candidate
    location: Location
    nearest: tuple[tuple[str, Location], ...]
    """The route's examples that are most like the request."""


@dataclass(frozen=True, slots=True)
class Explanation:
    threshold: float
    hits: tuple[Hit, ...]
    sources: tuple[ValueSource, ...]
    standings: tuple[Standing, ...]
    why_not: str | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "threshold": self.threshold,
            "hits": [
                {
                    name: getattr(hit, name)
                    for name in ("route", "kind", "text", "weight", "ignored")
                }
                for hit in self.hits
            ],
            "values": [asdict(source) for source in self.sources],
            "routes": [
                {
                    "route": standing.candidate.route,
                    "confidence": standing.candidate.confidence,
                    "scores": dict(standing.candidate.scores),
                    "location": str(standing.location),
                    "nearest": [{"text": t, "location": str(at)} for t, at in standing.nearest],
                }
                for standing in self.standings
            ],
            "why_not": self.why_not,
        }


def explain(
    router: BaseRouter, request: Request, decision: Decision, why_not: str | None = None
) -> Explanation:
    """Explains the `decision` that `router` made for `request`."""
    known_names("route", why_not, router.table.by_id)
    candidates = {candidate.route: candidate for candidate in decision.candidates}
    retrieved = None
    if any(candidate.confidence is not None for candidate in decision.candidates):
        wanted = [*candidates, *([why_not] if why_not else [])]
        inquiry = router.cascade.read(replace(request, text=decision.text))
        searches = [(each.text, wanted) for each in passages(inquiry.reading, inquiry.keywords)]
        found = router.cascade.retrieval.retrieve_many(searches, request.scope)
        retrieved = max(found, key=lambda each: each.ranking.confidence_of(wanted[0]))
    if why_not and why_not not in candidates:
        ranked = retrieved.ranking.candidates if retrieved else ()
        unranked = Candidate(why_not, None)
        candidates[why_not] = next((c for c in ranked if c.route == why_not), unranked)
    rule_scores = router.compiled.rules.scores(decision.hits)
    for route in rule_scores.keys() & candidates.keys():
        scores = {**candidates[route].scores, "rule": rule_scores[route]}
        candidates[route] = replace(candidates[route], scores=scores)
    return Explanation(
        router.table.settings.confidence,
        tuple(dict.fromkeys(hit for part in decision.parts for hit in part.hits)),
        tuple(dict.fromkeys(s for part in decision.parts for s in part.sources)),
        tuple(_standing(router, candidate, retrieved) for candidate in candidates.values()),
        _why_not(router, request, decision, candidates[why_not]) if why_not else None,
    )


def _standing(router: BaseRouter, candidate: Candidate, retrieved: Retrieved | None) -> Standing:
    route, source_map = router.table.by_id[candidate.route], router.compiled.source_map
    nearest = []
    for place in retrieved.nearest_examples(route.id, _EXAMPLES_SHOWN) if retrieved else ():
        beyond = place - len(route.examples)
        path = ("examples", place) if beyond < 0 else ("model_examples", beyond)
        nearest.append((route.all_examples[place], source_map.route(route.id, *path)))
    return Standing(candidate, source_map.route(route.id), tuple(nearest))


def _why_not(router: BaseRouter, request: Request, decision: Decision, candidate: Candidate) -> str:
    name = candidate.route
    if name in (part.chosen for part in decision.parts):
        return f"{name} was chosen"
    if not request.scope.permits(router.table.by_id[name]):
        return f"{name} is not on offer: the limits on this request exclude it"
    # Of several requests, the one that speaks of the route says most.
    parts = decision.parts
    decision = next((p for p in parts if any(hit.route == name for hit in p.hits)), decision)
    causes = [
        f"its {hit.kind} {hit.text} is {hit.ignored}"
        for hit in decision.hits
        if hit.route == name and hit.ignored
    ]
    threshold = router.table.settings.threshold(router.table.by_id[name].risk)
    confidence = candidate.confidence
    scores = router.compiled.rules.scores(decision.hits)
    if scores.get(name, 0) < (best := max(scores.values(), default=0)):
        winner = max(scores, key=scores.__getitem__)
        causes.append(f"its rule score is {scores.get(name, 0):g}, against {best:g} for {winner}")
    elif confidence is not None and confidence < threshold:
        causes.append(f"its confidence is {confidence:.2f}, under the threshold of {threshold:g}")
        first = next(iter(decision.candidates), candidate)
        if first.route != name and first.confidence:
            causes.append(f"{first.route} has {first.confidence:.2f}")
        elif "threshold" not in decision.reason:  # A refusal holds at any confidence.
            causes.append(decision.reason)
    elif not causes:
        causes.append(decision.reason)
    return f"{name} was not chosen: {'; '.join(dict.fromkeys(causes))}"
