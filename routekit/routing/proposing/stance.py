"""Whether a request asks for a route, or only refuses, supposes or mentions it.

"Do not delete my account" is closer to that route than most real requests are, so no threshold
can tell. A taught encoder's head does, and grammar backs it up. Under any other encoder grammar
stands alone, and with none a risky route needs a plain imperative.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from routekit.core.decision import Hit, Stance
from routekit.core.table import Route, Table
from routekit.language.clauses import Span, clauses
from routekit.language.grammar import (
    content_words,
    has_negator,
    is_enquiry,
    is_order,
    is_wish,
    is_worded_as_request,
    orders_at,
)
from routekit.language.normalise import normalise
from routekit.language.reading import REFUSED, UNASKED, Reading
from routekit.matching.encoder.heard import USUAL, Stances
from routekit.routing.proposing.proposal import Inquiry, Proposal
from routekit.routing.proposing.retrieval import Retrieved

ASKED = 0.9
"""What the head must give a risky route's keyword."""
_LIKELY_ASKED = 0.85
"""And a request that retrieval is sure of, as a mention seldom gets that far."""
_OPENING_ASKED = 0.8
"""And a keyword that opens a plain imperative, whose content may be a statement: "note that..."."""
SURELY_ASKED = 0.95
_SURE = 0.9
_EVEN = 0.5
_CONCEIVABLY_ASKED = 0.1


def toward_keyword(route: Route, hit: Hit, inquiry: Inquiry) -> Stance | None:
    """Why a keyword that grammar let pass does not ask for its route, if it does not."""
    reading = inquiry.reading
    if found := list(_stances_at((hit.start, hit.end), inquiry)):
        found = [(_as_meant(stances, hit, reading), at) for stances, at in found]
        if route.risky:  # Both the whole text and its own sentence must ask for it.
            share, stances = min((_ordering(route, each, at), each) for each, at in found)
            return _unless(share >= ASKED or _opens_an_order(hit, reading, found), stances)
        # A statement is a fair way to ask for information, unless something else is asked.
        stances, outspoken = found[0][0], any(map(surely_asks, inquiry.retrieved))
        refused = stances.refusal > _EVEN and has_negator(reading.own)
        silent = refused or (outspoken and stances.asked < _CONCEIVABLY_ASKED)
        return _unless(not silent, stances)
    if not route.risky:
        return None
    asks = _is_imperative(hit, reading) or _is_example(route, reading)
    return reading.stance_at(hit.start, hit.end) or (None if asks else "only mentioned")


def _as_meant(heard: Stances, hit: Hit, reading: Reading) -> Stances:
    """Counts as an order what this keyword, or the words around it, make one."""
    if has_negator(hit.text):  # Such as "do not disturb", which means its refusal.
        heard = heard._replace(order=heard.order + heard.refusal, refusal=0)
    if is_wish(reading.clause_at(hit.start)):  # Other statements that name an action report it.
        return heard._replace(order=heard.order + heard.need, need=0)
    rest = reading.own.replace(normalise(hit.text), "")
    if content_words(rest) or has_negator(rest) or "?" in rest or is_worded_as_request(rest):
        return heard
    # The text is little more than the keyword, which may well be a statement: "forgot my password".
    plain = heard.refusal < _EVEN and not is_enquiry(reading.own)
    return Stances(1 - heard.mention, 0, 0, 0, heard.mention) if plain else heard


def _opens_an_order(hit: Hit, reading: Reading, found: list[tuple[Stances, Retrieved]]) -> bool:
    if hit.start or "?" in reading.own or not _is_imperative(hit, reading):
        return False
    wholes = [heard.whole for _, at in found if (heard := at.ranking.query.heard)]
    return all(each.order >= _OPENING_ASKED for each in [*wholes, *(own for own, _ in found)])


def _is_imperative(hit: Hit, reading: Reading) -> bool:
    """Whether the keyword stands alone, or as the verb of a plain order."""
    clause, keyword = reading.clause_at(hit.start), reading.text[hit.start : hit.end]
    before, keyword, after = clause.partition(keyword)
    alone = not (before or "?" in reading.own or content_words(after.replace(keyword, "")))
    return alone or orders_at(before, keyword, after)


def toward_route(
    route: Route, inquiry: Inquiry, retrieved: Retrieved | None, bar: float = _LIKELY_ASKED
) -> Stance | None:
    """Why the passage that was `retrieved`, or else the whole text, does not ask for the route."""
    reading, stance = inquiry.reading, _toward_keywords(route, inquiry)
    query = retrieved.ranking.query if retrieved else None
    if retrieved and query and query.heard:
        # A wish outweighs a remark beside it: "refunds are slow, I want my money back".
        sure = min(retrieved.ranking.confidence_of(route.id), query.heard.whole.order) > _SURE
        sure = sure and is_wish(query.text)
        if stance not in REFUSED and (sure or not (route.risky and stance)):
            stance = _by_head(route, inquiry, retrieved, query.heard.whole, bar)
    else:
        stance = stance or _by_grammar(route, reading, retrieved, strict=bar >= _LIKELY_ASKED)
    return None if stance and _is_example(route, reading) else stance


def as_asserted(table: Table, inquiry: Inquiry, proposal: Proposal) -> Proposal:
    """Marks a choice of the LLM or of the conversation that the request plainly does not make."""
    if proposal.route is None or proposal.stage not in ("llm", "context"):
        return proposal
    route = table.by_id[proposal.route]
    stance: Stance | None
    if proposal.stage == "context":
        declined = _toward_keywords(route, inquiry) == "negated"
        stance = "negated" if declined or (route.risky and _objects(inquiry.reading)) else None
    else:
        passages: Sequence[Retrieved | None] = inquiry.retrieved or (None,)
        found = [toward_route(route, inquiry, each, _CONCEIVABLY_ASKED) for each in passages]
        stance = found[0] if all(found) else None
    return replace(proposal, unasserted=(stance,)) if stance else proposal


def unless_mentioned(table: Table, proposal: Proposal, whole: Inquiry, part: Span) -> Proposal:
    """A part's proposal, unless the whole text only mentions that route there."""
    if not (route := table.by_id.get(proposal.route or "")):
        return proposal
    if route.risky:
        shares = [_ordering(route, *each) for each in _stances_at(part, whole)]
        silent = (
            _toward_keywords(route, whole) == "only mentioned"
            or max(shares, default=1) < _LIKELY_ASKED
        )
    else:
        shares = [stances.asked for stances, _ in _stances_at(part, whole)]
        silent = max(shares, default=1) < _CONCEIVABLY_ASKED
    if silent:
        return replace(proposal, unasserted=("only mentioned",), route=None)
    return proposal


def asking(route: Route, stances: Stances, retrieved: Retrieved) -> float:
    """The probability that a text asks for this route, outright or by stating a need."""
    return stances.need + _ordering(route, stances._replace(need=0), retrieved)


def _ordering(route: Route, stances: Stances, retrieved: Retrieved) -> float:
    """The probability of an order, or of the stance in which the route's own texts ask, as "stop
    emailing me" or "I deleted it by mistake" may."""
    query = retrieved.ranking.query
    if is_order(query.text) and not ("?" in query.text or is_enquiry(query.text)):
        # "Export the list" asks to be shown, too.
        stances = stances._replace(order=stances.order + stances.question, question=0)
    if stances.order >= SURELY_ASKED:
        return stances.order
    usual = retrieved.retriever.usual_stances(route.id)
    twin = retrieved.retriever.twin_stances(query, route.id) or usual
    others = zip(stances[1:], usual[1:], twin[1:], strict=True)
    return stances.order + sum(share for share, *own in others if max(own) >= USUAL)


def _stances_at(span: Span, inquiry: Inquiry) -> Iterator[tuple[Stances, Retrieved]]:
    """What the head says of some words, in each passage that holds them."""
    # Beside a refusal, the head errs less on the words that are left.
    refuses = len(inquiry.retrieved) == 2 and bool(inquiry.reading.marked(["negated"]))
    for retrieved in inquiry.retrieved[refuses:]:
        heard = retrieved.ranking.query.heard
        place = retrieved.passage and retrieved.passage.place_of(*span)
        if heard and place and (stances := heard.over(*place)):
            yield stances, retrieved


def _by_head(
    route: Route, inquiry: Inquiry, retrieved: Retrieved, stances: Stances, bar: float
) -> Stance | None:
    if not route.risky:
        refused = stances.refusal > max(1 - bar, _EVEN) > asking(route, stances, retrieved)
        return "negated" if refused and has_negator(inquiry.text) else None
    if retrieved.passage and not retrieved.passage.pieces:
        return "quoted"
    reading, passage = inquiry.reading, retrieved.passage
    if reading.marks and not reading.asserted():
        stance = reading.marks[0].stance
        if stance == "negated":
            meant = _asked_in_the_negative(route, retrieved)
            return None if meant and asking(route, stances, retrieved) >= _EVEN else stance
        if stance == "quoted" or asking(route, stances._replace(order=0, need=0), retrieved) < bar:
            return stance
    if passage and any(passage.place_of(*span) for span in reading.marked(["negated"])):
        # Beside a refusal, the route must also follow from the rest.
        others = (each for each in inquiry.retrieved if each is not retrieved)
        if not any(
            surely_asks(each) and each.ranking.candidates[0].route == route.id for each in others
        ):
            return "negated"
    return _unless(asking(route, stances, retrieved) >= bar, stances)


def _by_grammar(
    route: Route, reading: Reading, retrieved: Retrieved | None, *, strict: bool
) -> Stance | None:
    among = UNASKED if route.risky else ("negated",)
    marks = [mark for mark in reading.marks if mark.stance in among]
    passage = retrieved.passage if retrieved else None
    if passage and not passage.pieces and route.risky:
        return "quoted"
    if marks and not reading.asserted(among):
        excused = not route.risky and _asked_in_the_negative(route, retrieved)
        return None if excused else marks[0].stance
    if not (retrieved and passage and route.risky):
        return None
    # The same request is ranked again without these parts, and must follow from what is left.
    if held := [mark for mark in marks if passage.place_of(mark.start, mark.end)]:
        return held[0].stance
    if strict and retrieved.retriever.kind == "lexical":
        orders = (is_order(passage.text[start:end]) for start, end in clauses(passage.text))
        return None if any(orders) else "only mentioned"
    return None


def _toward_keywords(route: Route, inquiry: Inquiry) -> Stance | None:
    """If the request holds keywords of the route and none of them asks for it."""
    found = {hit.ignored for hit in inquiry.hits if hit.route == route.id and hit.kind != "id"}
    if found & {None, "outweighed"}:
        return None
    among: tuple[Stance, ...] = ("negated", "hypothetical", "only mentioned")
    return next((stance for stance in among[: 3 if route.risky else 1] if stance in found), None)


def _asked_in_the_negative(route: Route, retrieved: Retrieved | None) -> bool:
    """Whether the examples show that it is, as with "don't email me"."""
    nearest = retrieved.nearest_examples(route.id, 1 if route.risky else 3) if retrieved else []
    return any(Reading(normalise(route.all_examples[at])).marked(["negated"]) for at in nearest)


def _objects(reading: Reading) -> bool:
    """Whether a follow-up refuses anything more than a value, as "not A1001" does."""
    parts = [reading.text[start:end] for start, end in reading.marked(["negated", "hypothetical"])]
    rest = reading.passage(without=reading.marked(UNASKED)).text
    return bool(parts) and not all(any(map(str.isdigit, part)) for part in [*parts, rest])


def _is_example(route: Route, reading: Reading) -> bool:
    text, size = reading.text.rstrip(" .!?。"), len(reading.text)
    alike = (example for example in route.all_examples if abs(len(example) - size) < 4)
    return any(normalise(example).rstrip(" .!?。") == text for example in alike)


def surely_asks(retrieved: Retrieved) -> bool:
    heard = retrieved.ranking.query.heard
    return heard is not None and heard.whole.asked >= SURELY_ASKED


def _unless(asks: bool, stances: Stances) -> Stance | None:
    if asks:
        return None
    refused = 2 * stances.refusal > max(1 - stances.order, _EVEN)
    return "negated" if refused else "only mentioned"
