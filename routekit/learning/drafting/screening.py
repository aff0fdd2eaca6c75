"""Which drafts would teach the table something wrong.

A draft that the table cannot place yet is the useful kind, so doubt alone is no objection.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from routekit.core.decision import Decision, Hit, Stance
from routekit.core.errors import Location
from routekit.evaluation.blame import deciding_hit, rule_location
from routekit.evaluation.sameness import text_key
from routekit.evaluation.trial import Track
from routekit.language.reading import read
from routekit.learning.change import with_lessons
from routekit.learning.lessons import Lesson
from routekit.learning.traffic import decide
from routekit.learning.unasked import NOT_ASKED, is_authors_way, is_unasked
from routekit.routing.proposing.rules import leaders
from routekit.routing.router import BaseRouter

_SURELY_A_ROUTES = 0.8
_SURELY_COVERED = 0.95
"""Higher, since a near-miss is meant to look like a route's request."""
_LIKE_ANOTHER = "too like another route's examples"


@dataclass(frozen=True, slots=True)
class Rejection:
    lesson: Lesson
    reason: str
    rival: str | None = None
    """The route that takes it."""
    rule: str | None = None
    """The keyword or pattern by which it does."""
    location: Location | None = None


def screen_drafts(router: BaseRouter, drafts: Sequence[Lesson], track: Track) -> list[Rejection]:
    rejections: list[Rejection] = []
    for check in (_written_twice, _taken_by_rules, _misfiled, _unasked, _astray_once_added):
        rejected = {rejection.lesson for rejection in rejections}
        if left := [draft for draft in drafts if draft not in rejected]:
            rejections += check(router, left, track)
    return rejections


def _written_twice(router: BaseRouter, drafts: list[Lesson], track: Track) -> Iterator[Rejection]:
    routes = defaultdict(set)
    for draft in drafts:
        routes[text_key(draft.text)].add(draft.route)
    return (
        Rejection(d, "written for two routes") for d in drafts if len(routes[text_key(d.text)]) > 1
    )


def _taken_by_rules(router: BaseRouter, drafts: list[Lesson], track: Track) -> Iterator[Rejection]:
    """No example overrules a keyword, and `lint` would report the pair as an error."""
    rules = router.compiled.rules
    for draft in (draft for draft in drafts if draft.route):
        hits = rules.hits(read(draft.text))
        if (leading := leaders(rules.scores(hits))) and draft.route not in leading:
            yield _taken(router, draft, leading[0], hits)


def _misfiled(router: BaseRouter, drafts: list[Lesson], track: Track) -> Iterator[Rejection]:
    """What the table is sure of as it stands."""
    decisions = track(decide(router, [draft.text for draft in drafts]), len(drafts), "screening")
    for decision, draft in zip(decisions, drafts, strict=True):
        best = _surest(decision, _SURELY_A_ROUTES if draft.route else _SURELY_COVERED)
        # With only a description to go by, the table is often sure and wrong. Drafts mend that.
        if best and best != draft.route and router.table.by_id[best].examples:
            yield Rejection(draft, _LIKE_ANOTHER, best)
        elif _is_declined(router, decision, draft):
            yield Rejection(draft, NOT_ASKED)


def _unasked(router: BaseRouter, drafts: list[Lesson], track: Track) -> Iterator[Rejection]:
    return (Rejection(draft, NOT_ASKED) for draft in drafts if is_unasked(router, draft))


def _astray_once_added(
    router: BaseRouter, drafts: list[Lesson], track: Track
) -> Iterator[Rejection]:
    """With the drafts in place, none may go to another route."""
    drafted = with_lessons(router, drafts)
    decisions = track(decide(drafted, [draft.text for draft in drafts]), len(drafts), "checking")
    for decision, draft in zip(decisions, drafts, strict=True):
        parts = [part for part in decision.parts if part.chosen]
        if wrong := next((part for part in parts if part.chosen != draft.route), None):
            hits = wrong.hits if wrong.stage == "rule" else ()
            yield _taken(router, draft, str(wrong.chosen), hits)


def _surest(decision: Decision, least: float) -> str | None:
    return decision.candidates[0].route if (decision.confidence or 0) >= least else None


def _is_declined(router: BaseRouter, decision: Decision, draft: Lesson) -> bool:
    """Whether the draft is plainly about its route, and yet its wording asks for nothing."""
    if decision.chosen or not draft.route:
        return False
    if any(hit.route == draft.route and hit.ignored in get_args(Stance) for hit in decision.hits):
        return True
    return _surest(decision, _SURELY_A_ROUTES) == draft.route and not is_authors_way(router, draft)


def _taken(router: BaseRouter, draft: Lesson, rival: str, hits: Sequence[Hit]) -> Rejection:
    if hit := deciding_hit(hits, rival):
        where = rule_location(router.compiled, hit)
        return Rejection(draft, "taken by a keyword or pattern", rival, hit.text, where)
    return Rejection(draft, _LIKE_ANOTHER, rival)
