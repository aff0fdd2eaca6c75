"""The argument stage: what the text gives, then earlier turns, then the LLM, then defaults."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from time import perf_counter
from typing import TYPE_CHECKING

from routekit.arguments.likeness import EncodedLikeness
from routekit.core.decision import Decision
from routekit.core.table import Table
from routekit.routing.proposing.proposal import Inquiry, Proposal

if TYPE_CHECKING:
    from routekit.arguments.form import Form
    from routekit.routing.conversation.follow_up import Conversation
    from routekit.routing.llm.stage import Consultation


class Arguments:
    def __init__(self, table: Table, *, encodes: bool = True) -> None:
        self._table = table
        self._likeness = EncodedLikeness(table) if encodes else None
        self.form: Callable[[str], Form] = cache(self._form)

    def fill(
        self,
        inquiry: Inquiry,
        proposal: Proposal,
        conversation: "Conversation | None",
        siblings: Sequence[Decision],
        asking: "Consultation | None",
    ) -> list[Proposal]:
        """The proposal with its arguments: once for each value in "A1001 and A2002".
        `siblings` are the decisions for earlier requests in the same text."""
        route = self._table.by_id.get(proposal.route or "")
        if not route or not route.parameters or proposal.unasserted:
            return [proposal]
        if not inquiry.request.scope.permits(route):
            return [proposal]
        started, form = perf_counter(), self.form(route.id).at(inquiry.request.now)
        filled = form.read(inquiry.request.text, inquiry.text, inquiry.starts_of(route.id))
        if not inquiry.request.split:
            filled = filled.as_one_request()
        if conversation:
            filled = conversation.carry_over(route, filled)
        elif shared := {n: v for d in siblings for n, v in d.arguments.items() if n in form.slots}:
            from routekit.routing.conversation.tasks import Task, Utterance

            said = Utterance(inquiry.request.text, inquiry.text)
            filled = Task(route, form, shared).shared_with(said, filled)
        values = filled.values
        if asking:  # A model, too, may take the snap-1 of "all but snap-1".
            written = asking.arguments(inquiry, route, values).items()
            ruled_out = filled.declined.get
            values = {n: v for n, v in written if n in values or v not in ruled_out(n, ())}
        each = [values, *(form.valid(values, change) for change in filled.further)]
        completed = [form.complete(given, filled) for given in each]
        inquiry.spent("arguments", started)
        return [
            replace(proposal, arguments=done, missing=missing, sources=filled.sources_of(done))
            if done or missing
            else proposal
            for done, missing in completed
        ]

    def _form(self, route: str) -> "Form":
        from routekit.arguments.form import Form

        return Form(self._table.by_id[route], self._table.settings.timezone, self._likeness)
