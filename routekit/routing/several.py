"""Several requests in one text. A split stands only if its parts are for different routes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from routekit.language.spelling import Spelling
from routekit.matching.parts import Part, parts
from routekit.routing.proposal import Inquiry, Proposal

_MOST_RETRIEVALS = 6
_LIKELY = 0.3
_SHORT = 80
"""In a longer text, "and" mostly adds detail to one request."""
_RUNNER_UP = 0.08
"""What retrieval must give a second route, for the whole text, before parts are tried."""


@dataclass(frozen=True, slots=True)
class Stages:
    inquire: Callable[[Inquiry, str], Inquiry]
    by_rules: Callable[[Inquiry], Proposal]
    propose: Callable[[Inquiry], Proposal]


def requests_in(inquiry: Inquiry, stages: Stages) -> list[tuple[Inquiry, Proposal]]:
    """Each request with its proposal, in order: for most texts, just the text itself."""
    if not (inquiry.request.split and (spans := parts(inquiry.text, inquiry.keywords))):
        return [(inquiry, stages.propose(inquiry))]
    spelling = Spelling(inquiry.request.text, inquiry.text)

    def inquire(part: Part) -> Inquiry:
        own = stages.inquire(inquiry, spelling.typed(part.start, part.end))
        return replace(own, sequel=inquiry.text[part.end :])

    inquiries = [inquire(part) for part in spans]
    proposals = [stages.by_rules(own) for own in inquiries]
    whole = None
    if not all(proposal.route for proposal in proposals):
        whole = stages.propose(inquiry)
        if _worth_retrieving(whole, spans):
            proposals = _retrieved(inquiries, proposals, spans, stages)
    groups = _grouped(spans, proposals)
    if len(groups) < 2 or not _accounts_for(whole, [proposal for _, proposal in groups]):
        return [(inquiry, whole or stages.propose(inquiry))]
    return [(inquire(part), proposal) for part, proposal in groups]


def _worth_retrieving(whole: Proposal, spans: list[Part]) -> bool:
    if len(spans) > _MOST_RETRIEVALS:
        return False
    if whole.stage == "rule" or any(part.announced for part in spans):
        return True
    if spans[-1].end <= _SHORT and any(part.joint == "conjunction" for part in spans):
        return True
    return len(whole.candidates) > 1 and (whole.candidates[1].confidence or 0) >= _RUNNER_UP


def _retrieved(
    inquiries: list[Inquiry], ruled: list[Proposal], spans: list[Part], stages: Stages
) -> list[Proposal]:
    """Stops as soon as the parts that are left could not make a split."""
    proposals, announced = list(ruled), any(part.announced for part in spans)
    waiting = [place for place, proposal in enumerate(ruled) if not proposal.route]
    while waiting and (announced or len(waiting) + len({p.route for p in proposals} - {None}) > 1):
        place = waiting.pop()
        proposals[place] = stages.propose(inquiries[place])
    return proposals


def _grouped(spans: list[Part], proposals: list[Proposal]) -> list[tuple[Part, Proposal]]:
    """Joins each part that asks for nothing new to the one before it."""
    joints = [spans[1].joint, *(part.joint for part in spans[1:])]
    chosen = {proposal.route for proposal in proposals}
    groups: list[tuple[Part, Proposal]] = []
    for part, proposal, joint in zip(spans, proposals, joints, strict=True):
        route = _best(proposal)
        stands = proposal.route or (
            part.asks and route and route not in chosen and _worth_reporting(proposal, joint)
        )
        if stands and (not groups or route != _best(groups[-1][1])):
            groups.append((part if groups else replace(part, start=0), proposal))
        elif groups:
            groups[-1] = (replace(groups[-1][0], end=part.end), groups[-1][1])
    return groups


def _accounts_for(whole: Proposal | None, proposals: list[Proposal]) -> bool:
    """A split must settle something, and keep the route that the whole text is surely for."""
    routes = {proposal.route for proposal in proposals} - {None}
    return bool(routes) and (whole is None or whole.route is None or whole.route in routes)


def _worth_reporting(unsure: Proposal, joint: str) -> bool:
    """After "also" there is another request, even one that no route serves."""
    likely = (unsure.candidates[0].confidence or 0) >= _LIKELY
    return joint == "addition" or (joint == "sequence" and likely)


def _best(proposal: Proposal) -> str | None:
    return proposal.candidates[0].route if proposal.candidates else None
