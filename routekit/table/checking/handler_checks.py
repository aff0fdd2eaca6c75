"""The faults of handlers and plans, found in a table that is otherwise sound."""

import re
from collections.abc import Collection, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.core.table import Route, Table
from routekit.table.checking.plans import plan_faults
from routekit.table.checking.validation import Violation
from routekit.table.fields.parameters import declares
from routekit.table.fields.subschemas import Steps, schema_faults
from routekit.table.fields.templates import PLACEHOLDER, VARIABLE, placeholders
from routekit.table.suggestions import nearest, suggest
from routekit.table.syntax.source_map import SourceMap

_ORIGIN = re.compile(r"(?:\w+://)?[^/?#]*")
_NAME = re.compile(r"[^\W\d][\w.-]*")


def handler_faults(table: Table, places: SourceMap) -> Iterator[RoutekitError]:
    for route in table.routes:
        for path, cause, fix in _route_faults(table, route):
            yield RoutekitError(cause, fix, places.route(route.id, *path))
    for name, plan in table.plans.items():
        faults = list(plan_faults(plan, table.by_id))
        if (count := len(plan["steps"])) >= (budget := table.settings.run.max_steps):
            cause = f"{count} steps, and one to start them, are more than the budget of {budget}"
            faults.append(Violation(("steps",), cause, "raise `max_steps` under `settings.run`"))
        for path, cause, fix in faults:
            yield RoutekitError(f"plan `{name}`: {cause}", fix, places.at("plans", name, *path))
    yield from _nested_plans(table, places)


def _route_faults(table: Table, route: Route) -> Iterator[Violation]:
    for name in route.paths:
        if not declares(route.parameters or {}, name):
            yield _undeclared(route, ("paths", name), name)
    for path, cause, fix in schema_faults(route.outputs) if route.outputs else ():
        yield Violation(("outputs", *path), cause.replace("`parameters`", "`outputs`"), fix)
    for kind, declared in (route.handler or {}).items():
        for path, cause, fix in _faults_of(table, route, kind, declared):
            yield Violation(("handler", kind, *path), cause, fix)


def _faults_of(table: Table, route: Route, kind: str, declared: Any) -> Iterator[Violation]:
    if kind == "command":
        yield from _misspelt(route, declared)
        if any(name in route.properties for name in PLACEHOLDER.findall(declared[0])):
            yield Violation((0,), "an argument would choose the program", "name the program")
    elif kind == "http":
        yield from _misspelt(route, declared)
        yield from _request_faults(declared)
        for name in declared.get("styles", {}).keys() - route.properties.keys():
            yield _undeclared(route, ("styles", name), name)
    elif kind == "mcp":
        yield from _unknown("server", declared["server"], table.servers, ("server",))
    elif kind == "plan":
        yield from _unknown("plan", declared, table.plans, ())
    elif kind == "agent":
        for place, name in enumerate(declared.get("routes", ())):
            yield from _unknown("route", name, table.by_id, ("routes", place))
    elif kind == "memory" and "text" not in route.properties:
        fix = "declare `text` in `parameters`, or remove `parameters`"
        yield Violation((), f"`{declared['action']}` takes the argument `text`", fix)


def _misspelt(route: Route, template: Any) -> Iterator[Violation]:
    """Braces inside a script or a JSON text are taken for a slip only if they look like one."""
    for path, text, name in placeholders(template):
        if name not in route.properties and _NAME.fullmatch(name):
            alone = text.rpartition("=")[2] == f"{{{name}}}" or path == ("url",)
            if alone or nearest(name, route.properties):
                yield _undeclared(route, path, name)


def _request_faults(request: Mapping[str, Any]) -> Iterator[Violation]:
    origin = _ORIGIN.match(VARIABLE.sub("host", request["url"]))
    if origin and "{" in origin[0]:
        yield Violation(("url",), "an argument would choose the host", "use arguments after a `/`")
    for name, value in request.get("headers", {}).items():
        if name.lower() == "host" and PLACEHOLDER.search(value):
            yield Violation(("headers", name), "an argument would choose the host", "spell it out")
    if len(bodies := [key for key in ("json", "form", "multipart", "text") if key in request]) > 1:
        fix = f"keep `{bodies[0]}` or `{bodies[1]}`"
        yield Violation((bodies[1],), "a request has one body", fix)


def _nested_plans(table: Table, places: SourceMap) -> Iterator[RoutekitError]:
    def started_by(step: Mapping[str, Any]) -> str | None:
        route = table.by_id.get(step["route"])
        return route.handler.get("plan") if route and route.handler else None

    inner = {name: set(map(started_by, plan["steps"])) for name, plan in table.plans.items()}
    try:
        TopologicalSorter(inner).prepare()
    except CycleError as error:
        cause = f"plans start one another ({' -> '.join(error.args[1])})"
        yield RoutekitError(cause, "remove one step", places.at("plans", error.args[1][0]))


def _undeclared(route: Route, path: Steps, name: str) -> Violation:
    fix = suggest(name, route.properties, "add it to `parameters`")
    return Violation(path, f"`{name}` is not a declared argument", fix)


def _unknown(what: str, name: str, known: Collection[str], path: Steps) -> Iterator[Violation]:
    if name not in known:
        fix = suggest(name, known, f"declare it under `{what}s:`")
        yield Violation(path, f"unknown {what} `{name}`", fix)
