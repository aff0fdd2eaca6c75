"""The LLM stage: it settles what the other stages are unsure of, and fills in arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from routekit.core.decision import Candidate, Decision
from routekit.core.errors import LLMUnavailableError
from routekit.core.request import Request
from routekit.core.table import Route, Table
from routekit.llm.client import LLM, Answer, Check, Reply, open_llm
from routekit.llm.endpoint import ModelChoice
from routekit.routing.llm.arguments import Filling
from routekit.routing.llm.memory import Memory
from routekit.routing.llm.options import (
    Choice,
    choose_from_table,
    has_ranking,
    is_for_excluded_route,
    shortlist,
)
from routekit.routing.llm.placeholders import Placeholders
from routekit.routing.llm.questions import (
    Option,
    Question,
    clipped,
    shown_in_full,
    which_arguments,
    which_option,
)
from routekit.routing.proposing.proposal import Inquiry, Proposal
from routekit.store.privacy.secrets import SecretFinder

_CHOICE_REPAIRS = 1
_ARGUMENT_REPAIRS = 2


class _AbstentionError(Exception):
    """Ends a choice that may be several calls deep."""


class LLMStage:
    def __init__(self, table: Table, client: LLM) -> None:
        self.table = table
        self.client = client
        self.memory = Memory(table, client.model)
        self.secrets = SecretFinder(table)

    def consultation(self) -> "Consultation":
        return Consultation(self)


def open_stage(table: Table, model: ModelChoice | None = None) -> LLMStage | None:
    client = open_llm(table.settings.llm, model)
    return LLMStage(table, client) if client else None


class Consultation:
    """All that one decision asks of the LLM, under one deadline."""

    def __init__(self, stage: LLMStage) -> None:
        self._table, self._client, self._memory = stage.table, stage.client, stage.memory
        self._secrets = stage.secrets
        self._budget = stage.client.budget()
        self._drafts: dict[tuple[str, str], Any] = {}
        self._failure: LLMUnavailableError | None = None
        self._recalled = False

    def propose(self, inquiry: Inquiry, proposal: Proposal) -> Proposal:
        """Completes a proposal that has no route. One with no candidates means the whole table."""
        if proposal.doubtful:
            return self._second_opinion(inquiry, proposal)
        if proposal.route is not None or not inquiry.text:
            return proposal
        if is_for_excluded_route(self._table, inquiry, proposal):
            return proposal
        if not any(map(inquiry.request.scope.permits, self._table.routes)):
            return proposal
        try:
            choice = self._choice(inquiry, proposal)
        except _AbstentionError:
            return replace(proposal, reason=f"{proposal.reason}, and the LLM gave no usable reply")
        except LLMUnavailableError as failure:
            self._failure = failure
            return _without_llm(self._table, inquiry, proposal, failure)
        if choice.option is None:
            reason = choice.reason or "the LLM found no route that fits"
            return replace(proposal, stage="llm", plausible=False, reason=reason)
        name = choice.option.id
        self._drafts[inquiry.request.text, name] = choice.arguments
        candidates = sorted(proposal.candidates, key=lambda candidate: candidate.route != name)
        if not candidates or candidates[0].route != name:
            candidates.insert(0, Candidate(name, None))
        reason = choice.reason or "the LLM chose it"
        return replace(
            proposal, route=name, stage="llm", candidates=tuple(candidates), reason=reason
        )

    def _second_opinion(self, inquiry: Inquiry, proposal: Proposal) -> Proposal:
        """The LLM may veto a doubtful risky choice. If it agrees or fails, the choice stands."""
        assert proposal.retrieved
        ranked = proposal.retrieved.ranking.candidates
        unsure = replace(proposal, route=None, stage="none", candidates=ranked, doubtful=False)
        second = self.propose(inquiry, unsure)
        return second if second.stage == "llm" and second.route != proposal.route else proposal

    def arguments(self, inquiry: Inquiry, route: Route, known: Mapping[str, Any]) -> dict[str, Any]:
        """`known`, with the valid values that the LLM adds. Required ones may still be lacking."""
        if not route.parameters:
            return dict(known)
        filling = Filling(route, inquiry.request, known)
        written = self._drafts.get((inquiry.request.text, route.id))
        if written is None or not shown_in_full(route):
            if filling.is_complete():
                return dict(known)
            written = None
        elif not filling.faults(written):
            return filling.accepted(written)
        try:
            answer = self._ask(
                inquiry.request,
                which_arguments(self._table, inquiry.request, route),
                filling.reply_faults,
                _ARGUMENT_REPAIRS,
                None if written is None else {"route": route.id, "arguments": written},
            )
        except LLMUnavailableError as failure:
            self._failure = failure
            return filling.accepted(written)
        reply = answer.value or answer.rejected or {}
        return filling.accepted(
            reply.get("arguments", written) if filling.is_about(reply) else written
        )

    def recorded(self, decision: Decision) -> Decision:
        """The decision, with what the LLM cost and whether it was down."""
        usage = self._budget.usage
        if usage.calls or self._recalled:
            decision = replace(decision, llm=replace(usage, cached=not usage.calls))
        if self._failure:
            return replace(decision, degraded=(*decision.degraded, "llm"))
        return decision

    def _choice(self, inquiry: Inquiry, proposal: Proposal) -> Choice:
        table, request = self._table, inquiry.request

        def choose(options: Sequence[Option]) -> Choice:
            offered = {option.id: option for option in options}
            question = which_option(table, request, proposal, options)
            answer = self._ask(request, question, lambda r: _faults(r, offered), _CHOICE_REPAIRS)
            if (reply := answer.value) is None:
                raise _AbstentionError
            reason = reply.get("reason")
            reason = clipped(" ".join(reason.split())) if isinstance(reason, str) else ""
            return Choice(offered.get(_named(reply, offered)), reason, reply.get("arguments"))

        options = shortlist(table, inquiry, proposal) if has_ranking(proposal) else []
        if options and not table.settings.llm.by_group:
            return choose(options)
        return choose_from_table(table, inquiry, proposal, choose)

    def _ask(
        self,
        request: Request,
        question: Question,
        check: Check,
        repairs: int,
        draft: Reply | None = None,
    ) -> Answer:
        secrets = Placeholders(self._table, self._secrets.in_request(request))
        if not secrets and (kept := self._memory.recall(request, question)) and not check(kept):
            self._recalled = True
            return Answer(kept)
        if self._failure:
            raise self._failure
        answer = self._client.ask(
            secrets.messages(question.messages),
            self._budget,
            secrets.check(check),
            schema=None if secrets else question.schema,  # It would force a PIN to be a number.
            repairs=repairs,
            draft=secrets.hide_in(draft),
        )
        if answer.value and not secrets:  # Even the hash of a request gives its PIN away.
            self._memory.keep(request, question, answer.value)
        return secrets.answer(answer)


def _named(reply: Reply, offered: Mapping[str, Option]) -> Any:
    """The reply's id, or None. Unconstrained, models write "none", or 404 for "404"."""
    name = reply["route"]
    if type(name) is int:
        return str(name)
    if isinstance(name, str) and name not in offered and name.lower() in ("none", "null"):
        return None
    return name


def _faults(reply: Reply, offered: Mapping[str, Option]) -> list[str]:
    if "route" not in reply:
        return ['the object has no "route"']
    name = _named(reply, offered)
    if name is None or (isinstance(name, str) and name in offered):
        return []
    return [f"{clipped(repr(name))} was not offered: use null or one of {list(offered)}"]


def _without_llm(
    table: Table, inquiry: Inquiry, proposal: Proposal, failure: LLMUnavailableError
) -> Proposal:
    reason = f"{proposal.reason}, and {failure.cause}"
    if table.settings.llm.when_down == "top_candidate" and proposal.plausible:
        best = table.by_id[proposal.candidates[0].route]
        if not best.risky and inquiry.request.scope.permits(best):
            return replace(proposal, route=best.id, stage="retrieval", reason=reason)
    return replace(proposal, plausible=has_ranking(proposal), reason=reason)
