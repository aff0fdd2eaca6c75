"""Carries out a checked plan: each step as soon as those that it needs have finished."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from graphlib import TopologicalSorter
from typing import Any

from routekit.core.table import Plan
from routekit.orchestration.arguments import completed, typed, with_answer
from routekit.orchestration.calls.attempts import (
    ask_after_empty,
    attempt,
    found_nothing,
    outcome_of,
)
from routekit.orchestration.context import Context, Outcome
from routekit.orchestration.handlers.call import is_empty
from routekit.orchestration.model import thinking
from routekit.orchestration.model.offers import callable_routes, offer
from routekit.orchestration.record.journal import Pause
from routekit.orchestration.record.state import Step
from routekit.table.checking.plans import TASK, dependencies, producer, references, step_id
from routekit.table.fields.templates import Filler


def carry_out(
    context: Context, key: str, plan: Plan, inputs: Mapping[str, Any]
) -> tuple[Outcome, list[Step]]:
    """A plan that fails is followed by one new plan, if there is a model to write it."""
    first = _Execution(context, f"{key}/plan", plan, inputs)
    outcome = first.run()
    if not outcome.failure or outcome.denied:
        return outcome, first.steps

    def replan() -> Plan | None:
        if context.model is None:
            return None
        context.journal.check_budget()
        routes = offer(context, callable_routes(context), context.task, context.callers)
        return thinking.new_plan(context, routes, first.values, first.steps)

    if not (new_plan := context.journal.once(f"{key}:replan", replan)):
        return outcome, first.steps
    context.journal.spend(f"{key}:replan")
    second = _Execution(context, f"{key}/replan", new_plan, first.values)
    if (retried := second.run()).failure:
        failure = f"{outcome.failure}; then, with a new plan, {retried.failure}"
        retried = Outcome(failure=failure, denied=retried.denied)
    return retried, first.steps + second.steps


class _Execution:
    def __init__(self, context: Context, key: str, plan: Plan, inputs: Mapping[str, Any]) -> None:
        self._context = context
        self._key = key
        self._plan = {step_id(step): step for step in plan["steps"]}
        self._waits_for = dependencies(plan)
        self._declared = {TASK, *plan.get("inputs", ())}
        self._taken: dict[str, list[Step]] = {}
        self._futures: dict[str, Future[Outcome | None]] = {}
        self.values = {TASK: context.task, **inputs}

    @property
    def steps(self) -> list[Step]:
        return [step for name in self._plan for step in self._taken.get(name, ())]

    def run(self) -> Outcome:
        routes = [self._context.route(step["route"]) for step in self._plan.values()]
        if not all(map(self._context.can_call, routes)):
            return Outcome(failure="the plan has a step that is not on offer, or has no handler")
        with ThreadPoolExecutor(len(self._plan)) as pool:
            try:
                for name in TopologicalSorter(self._waits_for).static_order():
                    self._futures[name] = pool.submit(copy_context().run, self._step, name)
                wait(self._futures.values())
            except KeyboardInterrupt:
                self._context.journal.halt.set()  # Or the threads would go on to further steps.
                raise
        raised = [error for name in self._plan if (error := self._futures[name].exception())]
        if raised:
            # A fault or a stop wins over a pause, which would ask about a run that cannot go on.
            raise min(raised, key=lambda error: isinstance(error, Pause))
        return self._outcome({name: self._futures[name].result() for name in self._plan})

    def _step(self, name: str) -> Outcome | None:
        """None if the step was skipped."""
        step = self._plan[name]
        earlier = [self._futures[other].result() for other in sorted(self._waits_for[name])]
        if any(outcome is None or outcome.failure for outcome in earlier):
            return None
        if "if_not_empty" in step and is_empty(self.values.get(step["if_not_empty"])):
            return None
        route, key = self._context.route(step["route"]), f"{self._key}/{name}"
        known = self._declared | {n for n in references(step) if producer(n, self._plan)}
        filled = Filler(self.values, known).fill(step.get("arguments", {}))
        arguments = completed(self._context, key, route, typed(route, filled))
        steps = self._taken[name] = attempt(self._context, key, route, arguments)
        while found_nothing(steps[-1]) and not self._is_guarded(name):
            answer = ask_after_empty(self._context, steps[-1])
            arguments = with_answer(self._context, route, arguments, *answer)
            steps += attempt(self._context, f"{steps[-1].key}:again", route, arguments)
        if not (outcome := outcome_of(steps)).failure:
            parts = outcome.value if isinstance(outcome.value, dict) else {}
            keys = parts.keys() & (route.outputs or {}).get("properties", ())
            self.values |= {name: outcome.value} | {f"{name}.{k}": parts[k] for k in sorted(keys)}
        return outcome

    def _is_guarded(self, name: str) -> bool:
        """Whether the plan itself says what to do when this step finds nothing."""
        guards = (step.get("if_not_empty", "") for step in self._plan.values())
        return any(producer(guard, self._plan) == name for guard in guards)

    def _outcome(self, outcomes: Mapping[str, Outcome | None]) -> Outcome:
        ran = {name: outcome for name, outcome in outcomes.items() if outcome}
        if failures := [outcome for outcome in ran.values() if outcome.failure]:
            denied = any(outcome.denied for outcome in failures)
            return Outcome(failure="; ".join(o.failure for o in failures), denied=denied)
        needed = {other for name in ran for other in self._waits_for[name]}
        ends = {name: outcome.value for name, outcome in ran.items() if name not in needed}
        skipped = ", ".join(f"`{name}`" for name in outcomes if name not in ran)
        remarks = [outcome.remark for outcome in ran.values()]
        remarks.append(skipped and f"skipped {skipped}, as an earlier result was empty")
        value = next(iter(ends.values())) if len(ends) == 1 else ends
        return Outcome(value, remark="; ".join(filter(None, remarks)))
