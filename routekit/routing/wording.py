"""Whether a request asks for the route, or only negates, quotes, supposes or mentions it.

"Do not delete my account" is closer to that route than most real requests are, so no threshold
can tell. The gate refuses what is marked here.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from routekit.core.decision import Stance
from routekit.core.table import Route, Table
from routekit.language.normalise import normalise
from routekit.matching.remarks import only_remarks
from routekit.matching.stance import Reading, asserted, stances_in, without
from routekit.routing.proposal import Inquiry, Proposal

Retrieve = Callable[[Inquiry], Proposal]

_PUNCTUATION = re.compile(r"\W+")
_MENTION: tuple[Stance, ...] = ("only mentioned",)
_DIGIT = re.compile(r"\d")


def as_asserted(table: Table, inquiry: Inquiry, proposal: Proposal, retrieve: Retrieve) -> Proposal:
    """The proposal, marked if it is not asked for; or one for the route that is."""
    if proposal.route is None:
        return _without_refused_candidate(table, inquiry, proposal, retrieve)
    route = table.by_id[proposal.route]
    if route.risky and _taken_back(route, inquiry):
        return replace(proposal, unasserted=("negated",))
    if proposal.stage == "rule":  # Its hits have had their stance read one by one.
        return proposal
    if proposal.stage == "context":
        declined = _named_only_to_decline(route, inquiry) or (route.risky and _objects(inquiry))
        return replace(proposal, unasserted=("negated",)) if declined else proposal
    reread = _reread(route, inquiry, proposal, retrieve)
    if reread is proposal and route.risky and proposal.stage == "retrieval":
        return _unless_remarked_on(route, inquiry, proposal, retrieve)
    return reread


def _without_refused_candidate(
    table: Table, inquiry: Inquiry, proposal: Proposal, retrieve: Retrieve
) -> Proposal:
    """A user who has just refused a risky route is not asked whether they meant it."""
    if not (proposal.plausible and proposal.retrieved) or proposal.stage != "none":
        return proposal
    if not table.by_id[proposal.candidates[0].route].risky:
        return proposal
    reading = asserted(inquiry.text)
    if "negated" not in reading.stances:
        return proposal
    if not reading.text:
        return replace(proposal, unasserted=reading.stances)
    rest = retrieve(replace(inquiry, text=reading.text))
    # A risky route that only the rest points to is still too unsure to choose.
    return proposal if rest.route and table.by_id[rest.route].risky else rest


def _reread(route: Route, inquiry: Inquiry, proposal: Proposal, retrieve: Retrieve) -> Proposal:
    """Retrieves again, for the request without the parts that it does not assert."""
    stances = stances_in(inquiry.text)
    if not (route.risky or stances.negated()):
        return proposal
    reading = stances.reading(sparing=None if route.risky else "only mentioned")
    if not reading.stances or _asks_like_an_example(route, inquiry, proposal):
        return proposal
    rest = retrieve(replace(inquiry, text=reading.text)) if reading.text else None
    if rest and rest.route not in (None, route.id):
        return rest
    if not route.risky:
        if rest and rest.plausible and rest.candidates[0].route == route.id:
            return proposal
    elif rest and _still_for(route, proposal, rest) and not _named_only_to_decline(route, inquiry):
        return proposal
    return replace(proposal, unasserted=reading.stances)


def _unless_remarked_on(
    route: Route, inquiry: Inquiry, proposal: Proposal, retrieve: Retrieve
) -> Proposal:
    """A remark or a general question may yet be a way of asking, so the user is asked back."""
    stances = stances_in(inquiry.text)
    remarks = {
        clause
        for hit in inquiry.hits
        if hit.route == route.id and hit.ignored == "only mentioned"
        if not stances.of(hit.start, hit.end, what_if=True)  # `_reread` has weighed the cues.
        if (clause := stances.remark_around(hit.start, hit.end))
    }
    if remarks:
        if left := without(inquiry.text, sorted(remarks)):
            rest = retrieve(replace(inquiry, text=left))
            if rest.route is not None:
                return proposal if rest.route == route.id else rest
    elif not only_remarks(inquiry.text) or any(map(only_remarks, _nearest(route, proposal))):
        return proposal
    reason = "the request speaks of a write or dangerous route without asking for it"
    return replace(proposal, route=None, stage="none", reason=reason)


def _nearest(route: Route, proposal: Proposal) -> list[str]:
    """The route's examples that are most like the request, normalised."""
    places = proposal.retrieved.nearest_examples(route.id, 3) if proposal.retrieved else []
    return [normalise(route.all_examples[place]) for place in places]


def _still_for(route: Route, proposal: Proposal, rest: Proposal) -> bool:
    """The LLM is asked because retrieval is unsure, so retrieval need only agree with it."""
    if proposal.stage == "llm" and rest.plausible:
        return rest.candidates[0].route == route.id
    return rest.route == route.id


def _taken_back(route: Route, inquiry: Inquiry) -> bool:
    last = max(inquiry.starts_of(route.id), default=0)
    return stances_in(inquiry.text + inquiry.sequel).takes_back(last)


def _objects(inquiry: Inquiry) -> bool:
    """Whether a follow-up refuses anything more than a value, as "not A1001" does."""
    text = inquiry.text + inquiry.sequel
    stances = stances_in(text)
    spans = stances.negated() + stances.supposed()
    about_values = all(_DIGIT.search(text, start, end) for start, end in spans)
    return bool(spans) and not (about_values and _DIGIT.search(stances.reading().text))


def _asks_like_an_example(route: Route, inquiry: Inquiry, proposal: Proposal) -> bool:
    """Some routes are asked for in the negative ("don't email me"), as their examples show.
    For a risky route, only the example's very words are proof of that. A mention is enough where
    the route is for its aftermath, as restoring is for "I deleted it by mistake"."""
    examples = _nearest(route, proposal)
    if route.risky and asserted(inquiry.text).stances == _MENTION:
        return Reading("", _MENTION) in map(asserted, examples)
    if route.risky:
        return _PUNCTUATION.sub("", inquiry.text) in [_PUNCTUATION.sub("", e) for e in examples]
    return not _named_only_to_decline(route, inquiry) and any(
        "negated" in asserted(example).stances for example in examples
    )


def _named_only_to_decline(route: Route, inquiry: Inquiry) -> bool:
    reasons = {hit.ignored for hit in inquiry.hits if hit.route == route.id and hit.kind != "id"}
    return "negated" in reasons and None not in reasons
