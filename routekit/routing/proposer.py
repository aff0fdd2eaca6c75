"""The stages that need no LLM and no history: read → rules → retrieval → weighing."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter

from routekit.core.errors import RequestError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Request
from routekit.core.table import Table
from routekit.language.grammar import content_words
from routekit.language.parts import Part, parts
from routekit.language.reading import read
from routekit.language.spelling import Spelling
from routekit.matching.rules import Rules
from routekit.routing.proposal import Inquiry, Proposal
from routekit.routing.retrieval import Retrieval
from routekit.routing.rules import by_rules, is_outright
from routekit.routing.several import requests_among, worth_ranking
from routekit.routing.weighing import weigh
from routekit.routing.wording import unless_mentioned

Proposed = tuple[Inquiry, Proposal]


class Proposer:
    def __init__(self, table: Table, rules: Rules, retrieval: Retrieval | None) -> None:
        self._table, self._rules, self._retrieval = table, rules, retrieval

    def inquire(self, request: Request) -> Inquiry:
        if len(request.text) > MAX_REQUEST_CHARACTERS:
            raise RequestError(
                f"the request has {len(request.text):,} characters",
                f"shorten it to {MAX_REQUEST_CHARACTERS:,} or fewer",
            )
        started = perf_counter()
        reading = read(request.text)
        inquiry = Inquiry(request, reading, self._rules.hits(reading))
        inquiry.spent("rules", started)
        return inquiry

    def prepare(self, inquiries: Sequence[Inquiry]) -> None:
        """Ranks together the requests that rules will not decide, which costs less."""
        waiting = [each for each in inquiries if not (each.retrieved or self._by_rules(each))]
        if self._retrieval and waiting:
            for inquiry, found in zip(waiting, self._retrieval.of_passages(waiting), strict=True):
                inquiry.retrieved = found

    def requests_in(self, whole: Inquiry) -> list[Proposed]:
        """Each request with its proposal, in order: for most texts, just the text itself."""
        if not (whole.request.split and (spans := parts(whole.reading, whole.keywords))):
            return [self._propose(whole)]
        spelling = Spelling(whole.request.text, whole.text)
        pieces = [self._part(whole, spelling, span) for span in spans]
        single = None if all(map(self._by_rules, pieces)) else self._propose(whole)
        ranks_all = single is not None and worth_ranking(single[1], spans)
        self.prepare([piece for piece in pieces if ranks_all or piece.keywords])
        proposed = [self._weighed(piece) for piece in pieces]
        if single:  # Out of its context, a mention can sound like an order.
            loose = [span.joint == "pause" for span in (spans[1], *spans[1:])]
            proposed = [
                (own, unless_mentioned(self._table, each, single[0]) if is_loose else each)
                for is_loose, (own, each) in zip(loose, proposed, strict=True)
            ]
        found = requests_among(spans, [each for _, each in proposed], single and single[1])
        if not found:
            return [single or self._propose(whole)]
        return [
            self._widened(whole, spelling, span, spans[place], *proposed[place])
            for span, place in found
        ]

    def _propose(self, inquiry: Inquiry) -> Proposed:
        if not inquiry.retrieved:
            if decided := self._by_rules(inquiry):
                return decided
            if self._retrieval:
                (inquiry.retrieved,) = self._retrieval.of_passages([inquiry])
        return weigh(self._table, self._rules, inquiry)

    def _weighed(self, inquiry: Inquiry) -> Proposed:
        decided = not inquiry.retrieved and self._by_rules(inquiry)
        return decided or weigh(self._table, self._rules, inquiry)

    def _by_rules(self, inquiry: Inquiry) -> Proposed | None:
        """If retrieval has nothing to add."""
        if not inquiry.text:
            return inquiry, Proposal("the request is empty")
        if not inquiry.hits:
            return None
        proposal = by_rules(inquiry, self._rules.scores(inquiry.hits))
        if is_outright(self._table, inquiry, proposal):
            return inquiry, proposal
        if self._retrieval and self._retrieval.has_encoder:
            return None
        weighed = weigh(self._table, self._rules, inquiry)
        return weighed if weighed[1].route else None

    def _part(self, whole: Inquiry, spelling: Spelling, span: Part) -> Inquiry:
        """A part is read as a request of its own, but stays refused if the rest takes it back."""
        own = self.inquire(replace(whole.request, text=spelling.typed(span.start, span.end)))
        if not content_words(whole.reading.unrefused[span.start : span.end]):
            reading = own.reading.taken_back()
            own = Inquiry(own.request, reading, self._rules.hits(reading))
        own.timings_ms = whole.timings_ms
        return own

    def _widened(
        self,
        whole: Inquiry,
        spelling: Spelling,
        span: Part,
        core: Part,
        own: Inquiry,
        proposal: Proposal,
    ) -> Proposed:
        """With the remarks that were joined to it, in which its values may be."""
        if (span.start, span.end) == (core.start, core.end):
            return own, proposal
        return replace(self._part(whole, spelling, span), retrieved=own.retrieved), proposal
