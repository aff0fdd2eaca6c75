"""The way from a request to a decision: rules, then retrieval, then the gate."""

from typing import Literal

from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Request
from routekit.matching.normalise import normalise
from routekit.routing.compiled import CompiledTable
from routekit.routing.gate import gate
from routekit.routing.proposal import Inquiry, Proposal
from routekit.routing.retrieval import Retrieval
from routekit.routing.rules import by_rules, leaders

Mode = Literal["hybrid", "retrieval", "lexical", "rules"]
"""How far the cascade goes. `retrieval` stops before the LLM, and `lexical` has no encoder."""


class Cascade:
    def __init__(self, compiled: CompiledTable, mode: Mode) -> None:
        self._table = compiled.table
        self._rules = compiled.rules
        self._mode = mode
        encoder = compiled.encoder()
        self.retrieval = Retrieval(compiled.table, None if mode == "lexical" else encoder)

    def decide(self, request: Request) -> Decision:
        inquiry = self.inquire(request)
        return gate(self._table, inquiry, self.propose(inquiry), self.retrieval.propose)

    def inquire(self, request: Request) -> Inquiry:
        if len(request.text) > MAX_REQUEST_CHARACTERS:
            raise RequestError(
                f"the request has {len(request.text):,} characters",
                f"shorten it to {MAX_REQUEST_CHARACTERS:,} or fewer",
            )
        text = normalise(request.text)
        return Inquiry(request, text, self._rules.hits(text))

    def propose(self, inquiry: Inquiry) -> Proposal:
        if not inquiry.text:
            return Proposal("the request is empty")
        scores = self._rules.scores(inquiry.hits)
        proposal = by_rules(inquiry, scores)
        if proposal.route is not None or self._mode == "rules":
            return proposal
        return self.retrieval.propose(inquiry, tied=leaders(scores))
