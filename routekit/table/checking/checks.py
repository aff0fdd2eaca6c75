"""The faults of a table that a schema cannot express."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.core.table import PLACEHOLDER
from routekit.table.fields.parameters import declares, listed_values, spelt
from routekit.table.fields.patterns import compile_pattern
from routekit.table.fields.subschemas import schema_faults
from routekit.table.limits import MAX_PATTERN_INSTRUCTIONS
from routekit.table.suggestions import suggest
from routekit.table.syntax.source_map import SourceMap

_LINKS = ("fallback", "on_empty")
_MAX_COMPARISONS = 200_000


def cross_check(document: dict[str, Any], places: SourceMap) -> Iterator[RoutekitError]:
    """`document` holds only the fields that fit the schema."""
    routes = {route["id"]: route for route in document["routes"]}
    for link in _LINKS:
        yield from _cycles(routes, link, places)
    for route in routes.values():
        yield from _arguments(route, places)
        yield from _synonyms(route, places)
        yield from _questions(route, places)
    yield from _patterns(routes, places)
    yield from _settings(document["settings"], routes, places)


def unknown_routes(document: dict[str, Any], places: SourceMap) -> Iterator[RoutekitError]:
    ids = {route["id"] for route in document["routes"]}
    references: list[tuple[str | None, tuple[str, ...]]] = [
        (document["settings"].get("default_route"), ("settings", "default_route")),
        *(
            (route.get(link), ("routes", route["id"], link))
            for route in document["routes"]
            for link in _LINKS
        ),
    ]
    comparisons = count(0, len(ids))
    for target, path in references:
        if target is not None and target not in ids:
            known = ids if next(comparisons) < _MAX_COMPARISONS else ()
            fix = suggest(target, known, "name a route of this table")
            yield RoutekitError(f"unknown route `{target}` in `{path[-1]}`", fix, places.at(*path))


def _cycles(routes: dict[str, Any], link: str, places: SourceMap) -> Iterator[RoutekitError]:
    seen: set[str] = set()
    for current in routes:
        chain = []
        while current in routes and current not in seen:
            seen.add(current)
            chain.append(current)
            current = routes[current].get(link)
        if current in chain:
            cycle = " -> ".join([*chain[chain.index(current) :], current])
            where = places.route(chain[-1], link)
            yield RoutekitError(f"`{link}` makes a cycle ({cycle})", "remove one link", where)


def _patterns(routes: dict[str, Any], places: SourceMap) -> Iterator[RoutekitError]:
    """Every start compiles them all, so they are limited together."""
    size = 0
    for name, route in routes.items():
        for index, pattern in enumerate(route.get("patterns", ())):
            try:
                size += compile_pattern(pattern).programsize
            except RoutekitError as fault:
                yield RoutekitError(fault.cause, fault.fix, places.route(name, "patterns", index))
            if size > MAX_PATTERN_INSTRUCTIONS:
                cause = f"the patterns take more than {MAX_PATTERN_INSTRUCTIONS:,} instructions"
                fix = "write + for a long counted repeat such as {1,200}, or use keywords"
                yield RoutekitError(cause, fix, places.route(name, "patterns", index))
                return


def _arguments(route: dict[str, Any], places: SourceMap) -> Iterator[RoutekitError]:
    if (parameters := route.get("parameters")) is None:
        return
    faults = list(schema_faults(parameters))
    for path, cause, fix in faults:
        yield RoutekitError(cause, fix, places.route(route["id"], "parameters", *path))
    for name in route.get("extract", ()):
        if not faults and not declares(parameters, name):
            fix = suggest(name, parameters.get("properties", ()), "add it to `properties`")
            cause = f"`extract` fills `{name}`, which `parameters` does not declare"
            yield RoutekitError(cause, fix, places.route(route["id"], "extract", name))


def _questions(route: dict[str, Any], places: SourceMap) -> Iterator[RoutekitError]:
    questions, parameters = route.get("questions"), route.get("parameters") or {}
    if not questions or any(schema_faults(parameters)):
        return
    known = {*parameters.get("properties", ()), *route.get("extract", ())}
    confirm = questions.get("confirm", "")
    wordings = confirm.values() if isinstance(confirm, dict) else [confirm]
    named: list[tuple[str, tuple[str, ...]]] = [
        *((name, ("missing", name)) for name in questions.get("missing", ())),
        *((name, ("confirm",)) for text in wordings for name in PLACEHOLDER.findall(text)),
    ]
    for name, where in dict.fromkeys(named):
        if name not in known:
            cause = f"`questions` names `{name}`, which `parameters` does not declare"
            fix = suggest(name, known, "declare it, or leave it out of the question")
            yield RoutekitError(cause, fix, places.route(route["id"], "questions", *where))


def _synonyms(route: dict[str, Any], places: SourceMap) -> Iterator[RoutekitError]:
    parameters = route.get("parameters") or {}
    if "synonyms" not in route or any(schema_faults(parameters)):
        return
    for name, by_value in route["synonyms"].items():
        where = (route["id"], "synonyms", name)
        if not (values := [spelt(value) for value in listed_values(parameters, name)]):
            known = set(parameters.get("properties", ())) - {name}
            fix = suggest(name, known, "declare it in `parameters`, with an `enum`")
            cause = f"`synonyms` names `{name}`, which is no parameter with listed values"
            yield RoutekitError(cause, fix, places.route(*where))
            continue
        meanings = {value.casefold(): value for value in values}
        for value, words in by_value.items():
            if value not in values:
                cause = f"`{value}` is not a value of `{name}`"
                fix = suggest(value, values, "put the value first, then its other names in a list")
                yield RoutekitError(cause, fix, places.route(*where, value))
                continue
            for word in words:
                if (other := meanings.setdefault(word.casefold(), value)) != value:
                    cause = f"`{word}` would mean both `{other}` and `{value}`"
                    yield RoutekitError(cause, "keep it for one", places.route(*where, value))


def _timezone(name: str, places: SourceMap) -> Iterator[RoutekitError]:
    import zoneinfo

    try:
        zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        fix = suggest(name, zoneinfo.available_timezones(), "use a name such as Asia/Shanghai")
        yield RoutekitError(f"unknown time zone `{name}`", fix, places.at("settings", "timezone"))


def _settings(
    settings: dict[str, Any], routes: dict[str, Any], places: SourceMap
) -> Iterator[RoutekitError]:
    default = routes.get(settings.get("default_route", ""), {})
    if default.get("risk", "read") != "read":
        yield RoutekitError(
            f"`default_route` would offer the {default['risk']} route `{default['id']}` "
            "to requests that did not ask for it",
            "name a route whose risk is read",
            places.at("settings", "default_route"),
        )
    if "timezone" in settings:
        yield from _timezone(settings["timezone"], places)
    if list(settings.get("weights", {}).values()) == [0, 0, 0]:
        where = places.at("settings", "weights")
        yield RoutekitError("every channel's weight is 0", "raise at least one", where)
