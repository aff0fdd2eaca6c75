"""Checks a plan before any of it runs, whether a table declares it or a model wrote it."""

import re
from collections.abc import Collection, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from routekit.core.table import Plan, Route
from routekit.table.checking.validation import Violation
from routekit.table.fields.parameters import argument_errors, declares
from routekit.table.fields.templates import PLACEHOLDER, placeholders
from routekit.table.suggestions import suggest

Step = Mapping[str, Any]

TASK = "task"
_REFERENCE = re.compile(r"[\w.-]+")


def step_id(step: Step) -> str:
    return str(step.get("id", step["route"]))


def references(step: Step) -> set[str]:
    """The names of the values that a step reads."""
    names = {name for _, _, name in placeholders(step.get("arguments", {}))}
    return names | ({step["if_not_empty"]} if "if_not_empty" in step else set())


def producer(name: str, ids: Collection[str]) -> str | None:
    """The step that gives `name`, which is `step` or `step.key`."""
    return next((found for found in (name, name.rpartition(".")[0]) if found in ids), None)


def dependencies(plan: Plan) -> dict[str, set[str]]:
    """For each step, those that must finish first."""
    steps = {step_id(step): step for step in plan["steps"]}
    return {
        own: {found for name in references(step) if (found := producer(name, steps))}
        | (steps.keys() & step.get("after", ()))
        for own, step in steps.items()
    }


def plan_faults(plan: Plan, routes: Mapping[str, Route]) -> Iterator[Violation]:
    """`plan` fits the schema. `routes` are those that it may use."""
    values: dict[str, Any] = {TASK: {"type": "string"}} | dict.fromkeys(plan.get("inputs", ()))
    unknown = set()
    for place, step in enumerate(plan["steps"]):
        own = step_id(step)
        if own in values:
            cause = f"the name `{own}` is taken by another step or an input"
            yield Violation(("steps", place), cause, "give the step an `id` of its own")
        values[own] = None
        if route := routes.get(step["route"]):
            outputs = (route.outputs or {}).get("properties", {})
            values |= {f"{own}.{key}": schema for key, schema in outputs.items()}
        else:
            unknown.add(own)
            fix = suggest(step["route"], routes, "name a route that is on offer")
            yield Violation(("steps", place, "route"), f"unknown route `{step['route']}`", fix)
    for place, step in enumerate(plan["steps"]):
        faults = [*_unproduced(step, values, unknown)]
        if route := routes.get(step["route"]):
            faults += _misfits(step.get("arguments", {}), route, values)
        yield from (Violation(("steps", place, *path), cause, fix) for path, cause, fix in faults)
    try:
        TopologicalSorter(dependencies(plan)).prepare()
    except CycleError as error:
        cause = f"the steps wait for one another ({' -> '.join(error.args[1])})"
        yield Violation(("steps",), cause, "remove one dependency")


def _unproduced(step: Step, values: Mapping[str, Any], unknown: set[str]) -> Iterator[Violation]:
    uses: list[tuple[tuple[str | int, ...], str]] = [
        (path, name)
        for path, _, name in placeholders(step.get("arguments", {}), ("arguments",))
        if _REFERENCE.fullmatch(name)
    ]
    uses += [(("after", place), name) for place, name in enumerate(step.get("after", ()))]
    if "if_not_empty" in step:
        uses.append((("if_not_empty",), step["if_not_empty"]))
    for path, name in uses:
        if name not in values and not producer(name, unknown):
            fix = "name a step, a key of its route's `outputs`, or one of the plan's `inputs`"
            yield Violation(path, f"nothing produces `{name}`", suggest(name, values, fix))


def _misfits(
    arguments: Mapping[str, Any], route: Route, values: Mapping[str, Any]
) -> Iterator[Violation]:
    for name in route.required:
        if name not in arguments:
            yield Violation((), f"`{route.id}` needs `{name}`", "add it to `arguments`")
    for name, value in arguments.items():
        path = ("arguments", name)
        if not declares(route.parameters or {}, name):
            fix = suggest(name, route.properties, "remove it")
            yield Violation(path, f"`{route.id}` takes no `{name}`", fix)
        elif not any(
            used in values or _REFERENCE.fullmatch(used) for *_, used in placeholders(value)
        ):
            for error in argument_errors(route.parameters, {name: value}, partial=True):
                yield Violation(path, error, f"give what `{route.id}` takes")
        elif isinstance(value, str) and (whole := PLACEHOLDER.fullmatch(value)):
            given, taken = _type(values.get(whole[1])), _type(route.properties.get(name))
            if given and taken and given != taken:
                cause = f"`{whole[1]}` is of type {given}, and `{name}` takes {taken}"
                yield Violation(path, cause, "pass another value")


def _type(schema: Any) -> str | None:
    name = schema.get("type") if isinstance(schema, dict) else None
    return name.replace("integer", "number") if isinstance(name, str) else None
