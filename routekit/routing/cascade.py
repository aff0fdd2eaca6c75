"""The way from a request to a decision.

read → answer to a question → rules → retrieval → follow-up → LLM → arguments → gate
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Literal, get_args

from routekit.core.decision import Decision
from routekit.core.errors import RoutekitError
from routekit.core.request import MAX_REQUEST_CHARACTERS, MOST_TURNS, Request, Turn
from routekit.core.table import Table
from routekit.llm.endpoint import ModelChoice, chat_model
from routekit.routing.compiling.compiled import CompiledTable
from routekit.routing.deciding.filling import Arguments
from routekit.routing.deciding.gate import gate
from routekit.routing.deciding.questions import with_questions
from routekit.routing.proposing.proposal import Inquiry, Proposal
from routekit.routing.proposing.proposer import Proposer
from routekit.routing.proposing.retrieval import Retrieval
from routekit.routing.proposing.stance import as_asserted
from routekit.routing.requests import known_names

if TYPE_CHECKING:
    from routekit.routing.conversation.follow_up import Conversation
    from routekit.routing.llm.stage import LLMStage

Mode = Literal["hybrid", "retrieval", "lexical", "rules", "llm"]
"""Which stages run. `retrieval` stops before the LLM, `lexical` has no encoder either, and `llm`
leaves every choice to the model."""


class Cascade:
    def __init__(self, compiled: CompiledTable, mode: Mode, llm: ModelChoice | None = None) -> None:
        known_names("mode", mode, get_args(Mode))
        self._table = table = compiled.table
        self._mode = mode
        encoder = compiled.encoder()
        self.retrieval = Retrieval(table, None if mode == "lexical" else encoder, compiled.fitted)
        self.arguments = Arguments(table, encodes=mode not in ("rules", "lexical"))
        self.llm = _llm_stage(table, mode, llm)
        ranks = mode not in ("rules", "llm")
        self._proposer = Proposer(table, compiled.rules, self.retrieval if ranks else None)

    def decide(self, request: Request | Inquiry, *, use_llm: bool = True) -> Decision:
        whole = self.read(request) if isinstance(request, Request) else request
        if whole.request.history:
            from routekit.routing.deciding.replies import reply_or

            routed = partial(self._routed, whole, use_llm)
            decision = reply_or(self._table, self.arguments.form, whole, routed)
        else:
            decision = self._routed(whole, use_llm)
        return with_questions(self._table, whole.request, decision)

    def _routed(self, whole: Inquiry, use_llm: bool) -> Decision:
        asking = self.llm.consultation() if self.llm and use_llm else None
        started = perf_counter() - sum(whole.timings_ms.values()) / 1000
        decisions: list[Decision] = []
        for inquiry, proposal, conversation in self._proposals(whole):
            if asking and proposal.stage != "context":
                asked = perf_counter()
                proposal = asking.propose(inquiry, proposal)
                inquiry.spent("llm", asked)
            proposal = as_asserted(self._table, inquiry, proposal)
            filled = self.arguments.fill(inquiry, proposal, conversation, decisions, asking)
            decisions += [gate(self._table, inquiry, each) for each in filled]
        whole.spent("total", started)
        decision = _together(decisions)
        return asking.recorded(decision) if asking else decision

    def read(self, request: Request) -> Inquiry:
        return self._proposer.read(request)

    def prepare(self, inquiries: Iterable[Inquiry]) -> None:
        """Does the costly part of `decide` for many requests at once."""
        self._proposer.prepare(inquiries)

    def _proposals(self, whole: Inquiry) -> list[tuple[Inquiry, Proposal, "Conversation | None"]]:
        """Each request in the text, as far as it gets with no LLM. Only the first can follow up."""
        conversation = self._conversation(whole)
        if self._mode == "llm":
            return [(whole, Proposal("no other stage ran"), conversation)]
        if not conversation:
            return [(own, proposal, None) for own, proposal in self._proposer.requests_in(whole)]
        if answer := conversation.answer(self._offered_after):
            return [(whole, answer, conversation)]
        (first, proposal), *others = self._proposer.requests_in(whole)
        if others:
            conversation = self._conversation(first)
        if conversation:
            proposal = conversation.follow_up(proposal)
        return [(first, proposal, conversation), *((*other, None) for other in others)]

    def _conversation(self, inquiry: Inquiry) -> "Conversation | None":
        if not inquiry.request.history or not inquiry.text:
            return None
        from routekit.routing.conversation.follow_up import Conversation

        return Conversation(self._table, self.arguments.form, inquiry)

    def _offered_after(self, request: Request) -> Sequence[str]:
        """What the last turn of the request's history was asked to choose from."""
        *earlier, last = request.history[-MOST_TURNS:]
        again = replace(request, text=last.text[:MAX_REQUEST_CHARACTERS], history=tuple(earlier))
        return Turn.after(self.decide(again, use_llm=False)).offered


def _together(decisions: list[Decision]) -> Decision:
    if len(decisions) == 1:
        return decisions[0]
    degraded = dict.fromkeys(part for decision in decisions for part in decision.degraded)
    return replace(decisions[0], also=tuple(decisions[1:]), degraded=tuple(degraded))


def _llm_stage(table: Table, mode: Mode, model: ModelChoice | None) -> "LLMStage | None":
    if mode in ("hybrid", "llm") and chat_model(table.settings.llm.model, model):
        from routekit.routing.llm.stage import open_stage

        return open_stage(table, model)
    if mode == "llm":
        raise RoutekitError("mode `llm` needs a model", "set ROUTEKIT_LLM, or pass --llm MODEL")
    return None
