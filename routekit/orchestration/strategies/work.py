"""From a run's record to its outcome: a direct call, a declared plan, or a task."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from routekit.core.request import Scope
from routekit.core.table import Route
from routekit.orchestration.arguments import gather
from routekit.orchestration.calls import gate
from routekit.orchestration.calls.attempts import outcome_of
from routekit.orchestration.context import Context, Outcome
from routekit.orchestration.model import thinking
from routekit.orchestration.record.journal import OutOfSteps, Stop
from routekit.orchestration.strategies import plans
from routekit.orchestration.strategies.loop import Loop
from routekit.table.checking.plans import TASK
from routekit.table.fields.templates import as_text


def outcome(context: Context) -> Outcome:
    """Raises Pause when the run needs a person."""
    run = context.journal.run
    try:
        if run.route is not None:
            return outcome_of([gate.call(context, "1", context.route(run.route), run.arguments)])
        if run.plan is not None:
            return _plan(context, "", run.plan, _plan_inputs(context, run.plan))
        return Loop(context, "", run.arguments).run()
    except OutOfSteps as stop:
        known = [step.result for step in run.steps if step.status == "ok"]
        answer = thinking.last_answer(context) if known else None
        return Outcome(answer or known or None, _with_attempts(context, stop))
    except Stop as stop:
        return Outcome(failure=str(stop))


def delegate(context: Context, key: str, route: Route, arguments: dict[str, Any]) -> Outcome:
    assert route.handler
    if "plan" in route.handler:
        return _plan(context, key, route.handler["plan"], arguments)
    table, permits = context.table, context.scope.permits
    names = [
        name for name in route.handler["agent"].get("routes", ()) if permits(table.by_id[name])
    ]
    task = as_text(arguments.get(TASK, context.task))
    inputs = {name: value for name, value in arguments.items() if name != TASK}
    inner = replace(context, task=task, scope=Scope(allow=frozenset(names)))
    return Loop(inner, key, inputs, route).run()


def _plan(context: Context, key: str, name: str, inputs: Mapping[str, Any]) -> Outcome:
    if name not in context.table.plans:
        raise Stop(f"the table no longer has the plan `{name}`")
    return plans.carry_out(context, key, context.table.plans[name], inputs)[0]


def _plan_inputs(context: Context, name: str) -> dict[str, Any]:
    """A route that starts the plan knows how to find its inputs in the task."""
    given = context.journal.run.arguments
    starters = (route for route in context.table.routes if route.handler == {"plan": name})
    starter = next(starters, None)
    return given | gather(context, "", starter, given) if starter else given


def _with_attempts(context: Context, stop: Stop) -> str:
    tried = dict.fromkeys(f"`{step.route}`" for step in context.journal.run.steps)
    return f"{stop}, after trying {', '.join(tried)}" if tried else str(stop)
