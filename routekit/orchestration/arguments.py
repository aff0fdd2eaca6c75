"""The arguments that no model writes: from the task, the caller and the user's answers."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from routekit.arguments.form import Filled, Form
from routekit.core.table import Route
from routekit.orchestration.context import Context
from routekit.orchestration.record.state import Question
from routekit.table.checking.plans import TASK
from routekit.table.fields.parameters import argument_errors, declares


def gather(context: Context, key: str, route: Route, carried: Mapping[str, Any]) -> dict[str, Any]:
    """For a route that takes over from another: what it declares of `carried`, and of the task."""
    form = _form(context, route)
    found = form.read(context.task)
    given = taken(route, context.journal.run.arguments) | taken(route, carried)
    values, missing = form.complete({**own_words(route, context.task), **found.values}, found)
    return completed(context, key, route, values | given, missing)


def with_defaults(route: Route, arguments: dict[str, Any]) -> dict[str, Any]:
    if "mcp" in (route.handler or {}):  # The server applies its own.
        return arguments
    return arguments | Form(route).complete(arguments, Filled())[0]


def supplied(context: Context, route: Route, written: dict[str, Any]) -> dict[str, Any]:
    """What a model left out comes from the caller or, if it is required, from the task."""
    form, given = _form(context, route), {} if context.callers else context.journal.run.arguments
    arguments = taken(route, given) | written
    if missing := form.complete(arguments, Filled())[1]:
        found = form.read(context.task).as_one_request().values
        arguments |= {name: found[name] for name in missing if name in found}
    return arguments


def own_words(route: Route, text: str) -> dict[str, str]:
    """The parameter, if any, that takes the request as it was written, if nothing else fills it."""
    name = "text" if "memory" in (route.handler or ()) else TASK
    return {name: text} if name in route.properties else {}


def completed(
    context: Context,
    key: str,
    route: Route,
    arguments: dict[str, Any],
    unsettled: Collection[str] = (),
) -> dict[str, Any]:
    """Asks the user for what is required or `unsettled`, until nothing is lacking."""
    asked: list[str] = []
    for number in count():
        required = Form(route).complete(arguments, Filled())[1]
        missing = [name for name in dict.fromkeys([*required, *unsettled]) if name not in arguments]
        if not missing:
            break
        text = f"`{route.id}` needs {', '.join(missing)}."
        if missing == asked:
            text = f"That answer gave no valid value. {text}"
        asked = missing
        answer = context.journal.ask(Question(f"{key}:missing{number}", text, missing))
        arguments = with_answer(context, route, arguments, *answer, missing=missing)
    return arguments


def with_answer(
    context: Context,
    route: Route,
    arguments: Mapping[str, Any],
    text: str,
    given: Mapping[str, Any],
    missing: Collection[str] = (),
) -> dict[str, Any]:
    """An answer that no pattern reads is the value itself, if only one value can be meant."""
    form = _form(context, route)
    found = dict(form.read(text, asked=list(missing)).as_one_request().values)
    meant = [name for name in missing or arguments if name in form.slots and name not in given]
    if text.strip() and not found and len(meant) == 1:
        slot = form.slots[meant[0]]
        if not slot.pattern or slot.fits(text.strip()):
            found = _as_json(form, slot.name, text) or form.answer(slot.name, text.strip())
    if missing:  # What was settled before the question stays so.
        found = {name: value for name, value in found.items() if name not in arguments}
    return {**arguments, **found, **taken(route, given)}


def _form(context: Context, route: Route) -> Form:
    return context.router.cascade.arguments.form(route.id).at(context.journal.run.moment)


def _as_json(form: Form, name: str, text: str) -> dict[str, Any]:
    """An object or a list has no other way to be typed."""
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict | list):
            return form.valid({name: value})
    return {}


def taken(route: Route, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `values` that the route declares."""
    schema = route.parameters or {}
    return typed(route, {name: value for name, value in values.items() if declares(schema, name)})


def typed(route: Route, values: Mapping[str, Any]) -> dict[str, Any]:
    """A command line has only text, so text that a parameter refuses is tried as JSON."""

    def fits(name: str, value: Any) -> bool:
        return not argument_errors(route.parameters, {name: value}, partial=True)

    result = dict(values)
    for name, value in values.items():
        if isinstance(value, str) and not fits(name, value):
            with suppress(ValueError, RecursionError):
                result[name] = parsed if fits(name, parsed := json.loads(value)) else value
    return result


def output_errors(route: Route, value: Any) -> list[str]:
    if route.outputs is None:
        return []
    return argument_errors(route.outputs, value) if isinstance(value, dict) else ["not an object"]
