"""The stages that need no LLM and no history: read → rules → retrieval → weighing."""

from collections.abc import Iterable
from dataclasses import replace
from time import perf_counter

from routekit.core.errors import RequestError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Request
from routekit.core.table import Table
from routekit.language.parts import Part, parts
from routekit.language.reading import read
from routekit.language.spelling import Spelling
from routekit.matching.rules import Rules
from routekit.routing.proposing.proposal import Inquiry, Proposal, Ruling
from routekit.routing.proposing.retrieval import Retrieval
from routekit.routing.proposing.rules import by_rules, is_outright
from routekit.routing.proposing.searching import rank_passages
from routekit.routing.proposing.several import requests_among, worth_ranking
from routekit.routing.proposing.stance import unless_mentioned
from routekit.routing.proposing.weighing import weigh

Proposed = tuple[Inquiry, Proposal]


class Proposer:
    def __init__(self, table: Table, rules: Rules, retrieval: Retrieval | None) -> None:
        self._table, self._rules, self._retrieval = table, rules, retrieval

    def read(self, request: Request) -> Inquiry:
        if len(request.text) > MAX_REQUEST_CHARACTERS:
            raise RequestError(
                f"the request has {len(request.text):,} characters",
                f"shorten it to {MAX_REQUEST_CHARACTERS:,} or fewer",
            )
        started, reading = perf_counter(), read(request.text)
        inquiry = Inquiry(request, reading, self._rules.hits(reading))
        inquiry.ruling = self._ruling(inquiry)
        inquiry.spent("rules", started)
        return inquiry

    def prepare(self, inquiries: Iterable[Inquiry]) -> None:
        """Ranks the requests that rules do not decide. Many at once cost less."""
        waiting = [each for each in inquiries if not (each.ruling or each.retrieved)]
        if self._retrieval and waiting:
            rank_passages(self._retrieval, waiting)

    def requests_in(self, whole: Inquiry) -> list[Proposed]:
        """Each request with its proposal, in order: for most texts, just the text itself."""
        if not (whole.request.split and (spans := parts(whole.reading, whole.keywords))):
            return [self._propose(whole)]
        spelling = Spelling(whole.request.text, whole.text)
        pieces = [self._part(whole, spelling, span) for span in spans]
        single = None if all(piece.ruling for piece in pieces) else self._propose(whole)
        ranks_all = single is not None and worth_ranking(single[1], spans)
        self.prepare(piece for piece in pieces if ranks_all or piece.keywords)
        proposed = [self._propose(piece, ranks=False) for piece in pieces]
        if single:  # Out of its context, a mention can sound like an order.
            proposed = [
                (
                    own,
                    unless_mentioned(self._table, each, single[0], (span.start, span.end))
                    if span.loose
                    else each,
                )
                for span, (own, each) in zip(spans, proposed, strict=True)
            ]
        found = requests_among(spans, [each for _, each in proposed], single and single[1])
        if not found:
            return [single or self._propose(whole)]
        return [
            self._widened(whole, spelling, span, spans[place], *proposed[place])
            for span, place in found
        ]

    def _propose(self, inquiry: Inquiry, *, ranks: bool = True) -> Proposed:
        if inquiry.ruling and not inquiry.retrieved:
            proposal, hits = inquiry.ruling
            return inquiry if hits == inquiry.hits else replace(inquiry, hits=hits), proposal
        if ranks:
            self.prepare([inquiry])
        return weigh(self._table, self._rules, inquiry)

    def _ruling(self, inquiry: Inquiry) -> Ruling | None:
        if not inquiry.hits:
            return None if inquiry.text else Ruling(Proposal("the request is empty"), ())
        if is_outright(self._table, inquiry, scores := self._rules.scores(inquiry.hits)):
            return Ruling(by_rules(inquiry, scores), inquiry.hits)
        if self._retrieval and self._retrieval.has_encoder:
            return None
        weighed, proposal = weigh(self._table, self._rules, inquiry)
        return Ruling(proposal, weighed.hits) if proposal.route else None

    def _part(self, whole: Inquiry, spelling: Spelling, span: Part) -> Inquiry:
        """The rules are matched again, since a pattern may be anchored to a request's start."""
        request = replace(whole.request, text=spelling.typed(span.start, span.end))
        reading = whole.reading.part(span.start, span.end)
        own = Inquiry(request, reading, self._rules.hits(reading), whole.timings_ms, whole.ranked)
        own.ruling = self._ruling(own)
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
