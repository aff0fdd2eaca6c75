"""The gate. Every call passes here, whoever asked for it, and nothing else runs a handler.

In order: the budget, the scope, the arguments, approval, the stored intent, the call, its outputs.
"""

import json
import time
from dataclasses import replace
from functools import partial
from typing import Any

from routekit.core.table import Route
from routekit.orchestration.arguments import output_errors, with_defaults
from routekit.orchestration.calls import approvals
from routekit.orchestration.calls.paths import confined
from routekit.orchestration.context import Context
from routekit.orchestration.handlers.call import (
    Call,
    Caller,
    Prepared,
    RefusedError,
    Result,
    failed,
    returned,
    signature,
)
from routekit.orchestration.record.journal import Journal, Stop
from routekit.orchestration.record.state import Step
from routekit.store.privacy.masking import mask, secret_values
from routekit.store.sql.database import StoreError
from routekit.table.fields.parameters import argument_errors
from routekit.table.fields.templates import as_text


def call(context: Context, key: str, route: Route, arguments: dict[str, Any]) -> Step:
    """The finished step. Raises Pause for approval, and Stop when the run must not go on."""
    journal, arguments = context.journal, with_defaults(route, arguments)
    step = journal.step(key)
    if step and (step.route, step.arguments) != (route.id, arguments):
        raise Stop("the table has changed too much since the run was stored")
    if step is None or step.status is None:
        _stop_on_unknown_effect(journal)
        journal.spend(key)
        step = step or Step(key, route.id, arguments, within=context.within)
        began = time.perf_counter()
        try:
            result = _result(context, step, route)
        except Stop as stop:
            _finish(journal, step, route, failed(str(stop)), began)
            raise
        _finish(journal, step, route, result, began)
    _stop_on_unknown_effect(journal)
    return step


def _result(context: Context, step: Step, route: Route) -> Result:
    journal, run = context.journal, context.journal.run
    started = journal.step(step.key) is not None
    # A step that was stored as started and has no status was cut off by its process's death.
    if started and (step.risky or route.risky) and not route.delegates:
        step.risky = True
        return failed("the process that made the call was interrupted", cut_short=True)
    approval = next((each for each in reversed(run.approvals) if each.key == step.key), None)
    if approval and approval.state == "denied":
        return Result("denied", error="the call was denied")
    if not context.can_call(route):
        return failed("no handler for it is on offer")
    try:
        step.invalid = True  # It stays so if the check refuses the arguments.
        checked = _checked(context, route, step.arguments)
        step.invalid = False
        prepared = _prepare(context, step.key, checked)
    except RefusedError as refusal:
        return failed(str(refusal))
    if not started:
        with journal.lock:
            permission = approvals.permission(context, step, route, prepared.preview, approval)
            _start(journal, step, route, permission)
    result = prepared.run()
    if result.status == "ok" and (errors := output_errors(route, result.value)):
        return failed(f"the result does not fit `outputs`: {'; '.join(errors)}", cut_short=True)
    return result


def _checked(context: Context, route: Route, arguments: dict[str, Any]) -> Call:
    if errors := argument_errors(route.parameters, arguments):
        raise RefusedError("; ".join(errors))
    if (size := sum(len(as_text(v)) for v in arguments.values())) > route.max_input_characters:
        limit = route.max_input_characters
        raise RefusedError(f"the input has {size:,} characters, and the limit is {limit:,}")
    run, base = context.journal.run, context.table.base
    # A copy, so that no handler can change what the record says it was given.
    given = confined(route, json.loads(json.dumps(arguments)), base)
    project = run.project or context.router.project
    return Call(route, given, base, Caller(run.owner, run.user, run.session, project, run.shared))


def _prepare(context: Context, key: str, checked: Call) -> Prepared:
    route, arguments = checked.route, dict(checked.arguments)
    if not route.delegates:
        return context.handlers.prepare(checked)
    if route.id in context.callers:
        circle = " -> ".join([*context.callers, route.id])
        raise Stop(f"the task was being handed back and forth ({circle})")
    return Prepared(
        signature(route.id, arguments), partial(_delegated, context, key, route, arguments)
    )


def _delegated(context: Context, key: str, route: Route, arguments: dict[str, Any]) -> Result:
    inner = replace(context, callers=(*context.callers, route.id), scope=context.journal.run.scope)
    outcome = context.delegate(inner, key, route, arguments)
    if outcome.denied:
        return Result("denied", error=outcome.failure)
    return failed(outcome.failure) if outcome.failure else returned(outcome.value)


def _start(journal: Journal, step: Step, route: Route, permission: str | None) -> None:
    step.risky = route.risky
    journal.run.steps.append(step)
    if route.delegates or permission:
        facts: dict[str, Any] = {"within": step.within, "permission": permission}
        journal.audit("intent", route=step.route, arguments=step.arguments, **facts)
    if permission:
        try:
            journal.save()
        except StoreError as error:
            step.risky = False
            raise Stop(
                f"`{route.id}` was not called, as that cannot be recorded: {error.for_callers()}"
            ) from None


def _finish(journal: Journal, step: Step, route: Route, result: Result, began: float) -> None:
    # An error often quotes its input, and goes on into the run's reason and so into logs.
    error = result.error and mask(result.error, secret_values(route.parameters, step.arguments))
    with journal.lock:
        step.status, step.result, step.error = result.status, result.value, error
        step.unknown_effect = step.risky and result.cut_short
        step.reply = result.reply if journal.run.route == step.route else None
        if refused := journal.step(step.key) is None:
            journal.run.steps.append(step)
        ms = round(1000 * (time.perf_counter() - began), 2)
        journal.audit("refusal" if refused else "call", ms=ms, **step.to_dict())
        if step.risky and journal.run.route is None:  # A direct call is stored next, as it ends.
            journal.save_if_possible()


def _stop_on_unknown_effect(journal: Journal) -> None:
    """A retry, a fallback or a new plan could each do the same thing a second time."""
    for step in journal.run.steps:
        if step.unknown_effect:
            raise Stop(
                f"the effect of `{step.route}` is unknown ({step.error}), so it was not retried: "
                "check whether it happened"
            )
