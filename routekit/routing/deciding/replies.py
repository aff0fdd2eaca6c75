"""A yes, a no or a correction to the question just asked. Nothing else sets `confirmed`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from time import perf_counter
from typing import Any

from routekit.arguments.form import Filled, Form
from routekit.core.decision import Candidate, Decision
from routekit.core.request import MOST_TURNS, Turn
from routekit.core.table import Table
from routekit.language.turns.phrasing import content, words
from routekit.language.turns.replies import beside_no, beside_yes, only_notes, urged
from routekit.routing.conversation.agreement import WITHDRAWN, agrees, corrects, declines
from routekit.routing.conversation.task_stack import TaskStack
from routekit.routing.conversation.tasks import Task, Utterance
from routekit.routing.deciding.gate import gate
from routekit.routing.deciding.questions import secret_names
from routekit.routing.proposing.proposal import Inquiry, Proposal
from routekit.store.privacy.masking import MASK


def reply_or(
    table: Table, form: Callable[[str], Form], inquiry: Inquiry, routed: Callable[[], Decision]
) -> Decision:
    """A reply needs no other stage. Any other turn is `routed`."""
    started, request = perf_counter() - sum(inquiry.timings_ms.values()) / 1000, inquiry.request
    history, said = request.history[-MOST_TURNS:], Utterance(request.text, inquiry.text)
    replies = any(read(inquiry.text) is not None for read in (beside_yes, beside_no, urged))
    replies = replies or only_notes(inquiry.text)
    if not (replies or said.phrasing.has("NEGATION") or history[-1].further):
        return routed()
    stack = TaskStack(table, lambda route: form(route).at(request.now), history)
    if decision := stack.open and _decided(table, inquiry, stack.open, said):
        inquiry.spent("total", started)
    else:
        decision = routed()
    # Only an answer moves on to the requests that wait. A detour leaves them behind.
    offered = stack.unrouted.offered if stack.unrouted else ()
    asked = (stack.open.route.id,) if stack.open else offered
    if decision.also or not (decision.chosen in asked or decision.reason == WITHDRAWN):
        return decision
    return replace(decision, also=tuple(_again(table, inquiry, turn) for turn in stack.queued))


def _decided(table: Table, inquiry: Inquiry, task: Task, said: Utterance) -> Decision | None:
    filled = task.read(said)
    given = filled.values if task.awaited else {}
    if task.awaited and _gives_secrets_again(task, said, given):
        return _call(table, inquiry, task, {**task.arguments, **given}, agreed=True)
    own, text = words(task.route.id.lower().replace("_", " ")), inquiry.text
    hits = [hit for hit in inquiry.hits if hit.weight and not hit.ignored]
    # To a route that locks, "lock it" is no request for the one whose keyword is "locked".
    named = {hit.route for hit in hits if not words(text[hit.start : hit.end]) <= own}
    plain = said.phrasing.assents or said.phrasing.withdraws
    if named and task.route.id not in {hit.route for hit in hits} and not plain:
        return None
    # A yes or a no may itself be the value that was asked for.
    answers = given and plain and not filled.further
    if (answers and not said.phrasing.has("WITHDRAWAL")) or corrects(task, said):
        changed = task.continued(said, filled)
        arguments, missing = task.form.complete(changed.values, changed)
        proposal = _proposal("continues an earlier request", task.route.id, arguments, missing)
        return gate(table, inquiry, replace(proposal, sources=changed.sources_of(arguments)))
    if declines(task, said):
        return gate(table, inquiry, Proposal(WITHDRAWN, stage="context"))
    if agrees(task, said):
        return _call(table, inquiry, task, task.arguments, agreed=task.shown)
    if task.shown and only_notes(text):  # Asked again, lest the user think that it was done.
        return _call(table, inquiry, task, task.arguments, agreed=False)
    return None


def _gives_secrets_again(task: Task, said: Utterance, given: Mapping[str, Any]) -> bool:
    """The call was shown and agreed to, but its secret was not kept. A yes with it ends that."""
    if not (task.route.risky and given.keys() == set(task.missing) == set(task.withheld)):
        return False
    if not (given.keys() <= secret_names(task.route) and task.turns[-1].phrasing.assents):
        return False
    text, spelt = said.phrasing.text, [str(value).lower() for value in given.values()]
    for value in spelt:
        text = text.replace(value, " ")
    # In "yes, honestly", the second word is no password.
    plain = not any(value.isalpha() or " " in value for value in spelt)
    rest = beside_yes(text)
    return plain and rest is not None and content(rest) <= task.parameter_words


def _call(
    table: Table, inquiry: Inquiry, task: Task, given: Mapping[str, Any], *, agreed: bool
) -> Decision:
    """A caller's history is checked like any other input: the call must be whole and valid."""
    arguments = task.form.valid(given)
    lacking = [*task.missing, *task.withheld, *given, *task.form.complete(arguments, Filled())[1]]
    missing = tuple(name for name in dict.fromkeys(lacking) if name not in arguments)
    reason = "agrees to the call" if agreed else "the yes is not plain"
    reason = "a value is still needed" if missing else reason
    decision = gate(table, inquiry, _proposal(reason, task.route.id, arguments, missing))
    return replace(decision, confirmed=agreed and not missing and decision.outcome == "confirm")


def _again(table: Table, inquiry: Inquiry, turn: Turn) -> Decision:
    """A later request of the same text, whose question comes next."""
    reason = "was asked for in the same text"
    if turn.route in table.by_id:
        arguments = {
            name: value for name, value in turn.arguments.items() if MASK not in str(value)
        }
        missing = (*turn.missing, *(name for name in turn.arguments if name not in arguments))
        proposal = _proposal(reason, str(turn.route), arguments, missing)
    else:
        offered = [name for name in turn.offered[: turn.named or None] if name in table.by_id]
        proposal = Proposal(
            reason, None, "context", tuple(Candidate(n, None) for n in offered), True
        )
    return replace(gate(table, inquiry, proposal), text=turn.text, hits=())


def _proposal(
    reason: str, route: str, arguments: Mapping[str, Any], missing: tuple[str, ...]
) -> Proposal:
    candidates = (Candidate(route, 1.0),)
    return Proposal(reason, route, "context", candidates, arguments=arguments, missing=missing)
