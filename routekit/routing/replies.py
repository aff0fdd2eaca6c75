"""A yes or a no to the call that was just shown. Nothing else sets `confirmed`."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from routekit.core.decision import Candidate, Decision
from routekit.core.request import MOST_TURNS
from routekit.core.table import Table
from routekit.language.turns.replies import beside_no, beside_yes
from routekit.matching.arguments.form import Form
from routekit.routing.gate import gate
from routekit.routing.proposal import Inquiry, Proposal
from routekit.routing.task_stack import TaskStack


def reply(table: Table, form: Callable[[str], Form], inquiry: Inquiry) -> Decision | None:
    """None if the turn is no such reply, and so is to be routed."""
    started = perf_counter() - sum(inquiry.timings_ms.values()) / 1000
    if decision := _decided(table, form, inquiry):
        inquiry.spent("total", started)
    return decision


def _decided(table: Table, form: Callable[[str], Form], inquiry: Inquiry) -> Decision | None:
    history = inquiry.request.history[-MOST_TURNS:]
    last, route = history[-1], table.by_id.get(history[-1].route or "")
    if not (route and route.risky) or last.confirmed or last.further:
        return None
    if last.missing:
        return None
    if beside_no(inquiry.text) == "":
        return gate(table, inquiry, Proposal("the call was declined", stage="context"))
    if beside_yes(inquiry.text) != "":
        return None
    task = TaskStack(table, form, history).tasks[0]
    missing = (*task.missing, *(name for name in last.arguments if name not in task.arguments))
    agreed = Proposal(
        "agrees to the call",
        route.id,
        "context",
        (Candidate(route.id, 1),),
        arguments=task.arguments,
        missing=missing,
    )
    decision = gate(table, inquiry, agreed)
    return replace(decision, confirmed=decision.outcome == "confirm" and not missing)
