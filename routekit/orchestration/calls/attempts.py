"""One call and what follows from it: corrected arguments, the fallback, or `on_empty`."""

from itertools import count
from typing import Any

from routekit.core.table import Route
from routekit.orchestration.arguments import gather, supplied, with_defaults
from routekit.orchestration.calls import gate
from routekit.orchestration.context import Context, Outcome
from routekit.orchestration.handlers.call import signature
from routekit.orchestration.model import thinking
from routekit.orchestration.record.state import Question, Step
from routekit.store.privacy.masking import mask_arguments

MOST_REPAIRS = 2


def attempt(context: Context, key: str, route: Route, arguments: dict[str, Any]) -> list[Step]:
    """The steps that were taken, in order. The budget bounds them."""
    steps = [gate.call(context, key, route, arguments)]
    for number in count(1):
        step, next_key = steps[-1], f"{key}+{number}"
        repair = _repair(context, next_key, route, step)
        if repair and repair["arguments"] is not None:
            arguments = repair["arguments"]
        elif step.invalid and not repair:
            break  # The handler did not fail, and with no model the caller must mend the call.
        elif following := _following(context, route, step):
            route, arguments = following, gather(context, next_key, following, arguments)
        else:
            break
        steps.append(gate.call(context, next_key, route, arguments))
    return steps


def found_nothing(step: Step) -> bool:
    """A write that returns nothing has done its job."""
    return step.status == "empty" and not step.risky


def ask_after_empty(context: Context, step: Step) -> tuple[str, dict[str, Any]]:
    shown = mask_arguments(context.route(step.route).parameters, step.arguments)
    text = f"{signature(step.route, shown)} found nothing. What should be tried instead?"
    return context.journal.ask(Question(f"{step.key}:empty", text))


def outcome_of(steps: list[Step]) -> Outcome:
    first, last = steps[0], steps[-1]
    if last.status in ("ok", "empty"):
        remark = f"`{last.route}` stood in for `{first.route}` ({first.error or first.status})"
        return Outcome(last.result, remark=remark if last.route != first.route else "")
    tried = "; ".join(f"`{s.route}`: {s.error or s.status}" for s in steps)
    return Outcome(failure=f"tried {tried}", denied=last.status == "denied")


def _repair(context: Context, key: str, route: Route, step: Step) -> dict[str, Any] | None:
    """None if no model was there to ask. Its `arguments` are None if it had nothing new to try."""

    def ask() -> dict[str, Any] | None:
        if context.model is None:
            return None
        steps = context.journal.run.steps
        tried = [s.arguments for s in steps if s.route == route.id and s.status == "failed"]
        if len(tried) > MOST_REPAIRS:
            return {"arguments": None}
        context.journal.check_budget()
        if (arguments := thinking.corrected(context, route, step)) is not None:
            arguments = with_defaults(route, supplied(context, route, arguments))
        return {"arguments": None if arguments in tried else arguments}

    if step.status != "failed" or (route.delegates and not step.invalid):
        return None
    repair: dict[str, Any] | None = context.journal.once(f"{key}:repair", ask)
    return repair


def _following(context: Context, route: Route, step: Step) -> Route | None:
    names: tuple[str, ...] = ()
    if step.status in ("failed", "timed_out"):
        names = context.table.fallbacks(route)
    elif step.status == "empty" and route.on_empty:
        names = (route.on_empty,)
    routes = (context.table.by_id[name] for name in names)
    return next(filter(context.can_call, routes), None)
