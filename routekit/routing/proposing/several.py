"""Several requests in one text. A split stands only if its parts are for different routes."""

from dataclasses import replace

from routekit.language.parts import Part
from routekit.routing.proposing.proposal import Proposal

_MOST_RETRIEVALS = 6
_SHORT = 80
"""In a longer text, "and" mostly adds detail to one request."""
_LONGEST_REQUEST = 150
_RUNNER_UP = 0.08
"""What retrieval must give a second route, for the whole text, before parts are tried."""


def worth_ranking(whole: Proposal, spans: list[Part]) -> bool:
    """Whether the parts that hold no keyword are worth an encoder's pass each."""
    if len(spans) > _MOST_RETRIEVALS:
        return False
    if whole.stage == "rule" or any(part.announced for part in spans):
        return True
    if spans[-1].end <= _SHORT and any(part.joint == "conjunction" for part in spans):
        return True
    if spans[-1].end <= _SHORT and all(part.plainly for part in spans):
        return True
    return len(whole.candidates) > 1 and (whole.candidates[1].confidence or 0) >= _RUNNER_UP


def requests_among(
    spans: list[Part], proposals: list[Proposal], whole: Proposal | None
) -> list[tuple[Part, int]]:
    """Each request's span, and the place of the part that asks in it. None if there is just one."""
    groups = _grouped(spans, proposals)
    routes = {proposals[place].route for _, place in groups} - {None}
    # A split must settle something, and keep the route that the whole text is surely for.
    keeps = whole is None or whole.route is None or whole.route in routes
    return groups if len(groups) > 1 and routes and keeps else []


def _grouped(spans: list[Part], proposals: list[Proposal]) -> list[tuple[Part, int]]:
    """Joins each part that asks for nothing new to the one before it. After "also" or "then" there
    is another request, even one that no route serves, and it is reported."""
    chosen = {proposal.route for proposal in proposals}
    groups: list[tuple[Part, int]] = []
    for place, (part, proposal) in enumerate(zip(spans, proposals, strict=True)):
        route = _subject(proposal)
        if proposal.route:
            stands = proposal.stage == "rule" or part.plainly or not part.loose
        else:
            repeats = route is not None and route in chosen
            # A long part is a story, unless it opens with a request that was announced.
            is_long = part.end - part.start > _LONGEST_REQUEST
            asked = place > 0 if is_long else _sounds_asked(proposal)
            stands = part.asks and part.announced and asked and not repeats
        if stands and not (groups and route and route == _subject(proposals[groups[-1][1]])):
            groups.append((part if groups else replace(part, start=0), place))
        elif groups:
            groups[-1] = (replace(groups[-1][0], end=part.end), groups[-1][1])
    return groups


def _sounds_asked(proposal: Proposal) -> bool:
    heard = proposal.retrieved and proposal.retrieved.ranking.query.heard
    return not heard or heard.whole.mention < 0.5


def _subject(proposal: Proposal) -> str | None:
    if proposal.route or not (proposal.plausible and proposal.candidates):
        return proposal.route
    return proposal.candidates[0].route
