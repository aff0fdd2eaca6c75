"""Edits to a table that no case can show: to what guards a risky route, and what it runs."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, Literal

from routekit.core.errors import Location
from routekit.core.table import RISK_ORDER, Route, Table
from routekit.evaluation.judge import as_json
from routekit.routing.compiling.compiled import CompiledTable
from routekit.routing.requests import known_names
from routekit.table.fields.subschemas import Steps, subschemas

EditKind = Literal["risk", "handler", "limit"]
Found = Iterator[tuple[Steps, str]]

_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties", "maxContains")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties", "minContains")
_EXACT = ("type", "const", "pattern", "multipleOf", "not", "if", "$ref", "dependentRequired")
_SWITCHES = ("uniqueItems", "secret")
_ROUTE_CEILINGS = (
    "timeout",
    "max_memory_megabytes",
    "max_output_kilobytes",
    "max_input_characters",
)


@dataclass(frozen=True, slots=True)
class RiskyEdit:
    route: str
    kind: EditKind
    finding: str
    location: Location
    accepted: bool

    @property
    def fails(self) -> bool:
        return self.kind == "risk" and not self.accepted


def risky_edits(before: Table, after: CompiledTable, accepted: Collection[str]) -> list[RiskyEdit]:
    """Those that fail come first. `accepted` holds ids, in which `*` stands for any text."""
    known_names("route", [name for name in accepted if "*" not in name], after.table.by_id)
    forebears, edits = _Forebears(before, after.table), []
    for route in after.table.routes:
        found: list[tuple[EditKind, Steps, str]] = []
        if finding := forebears.lowered(route):
            found.append(("risk", ("risk",), finding))
        if (old := forebears.of(route)) and (old.risky or route.risky):
            found += [("handler", *each) for each in _handler(before, old, after.table, route)]
            found += [("limit", *each) for each in _limits(old, route)]
        for kind, path, finding in found:
            named = any(route.id == name or fnmatchcase(route.id, name) for name in accepted)
            where = after.source_map.route(route.id, *path)
            edits.append(RiskyEdit(route.id, kind, finding, where, named))
    return sorted(edits, key=lambda edit: not edit.fails)


class _Forebears:
    """What each route was before, so that a new id does not hide an edit."""

    def __init__(self, before: Table, after: Table) -> None:
        self._by_id = before.by_id
        self._by_handler: dict[str, list[Route]] = defaultdict(list)
        self._gone_by_texts: dict[str, list[Route]] = defaultdict(list)
        for route in before.routes:
            if route.handler:
                self._by_handler[_identity(route.handler)].append(route)
            if route.risky and route.id not in after.by_id:
                for text in sorted(_texts(route)):
                    self._gone_by_texts[text].append(route)

    def of(self, route: Route) -> Route | None:
        """The route of that id, or else a removed risky one whose texts it mostly took over."""
        if route.id in self._by_id:
            return self._by_id[route.id]
        texts = _texts(route)
        sharing = (old for text in sorted(texts) for old in self._gone_by_texts.get(text, ()))
        renamed = (old for old in sharing if 2 * len(_texts(old) & texts) >= len(_texts(old)))
        return max(renamed, key=_level, default=None)

    def lowered(self, route: Route) -> str:
        if (old := self.of(route)) and _level(old) > _level(route):
            renamed = f" as `{old.id}`" * (old.id != route.id)
            return f"its risk was {old.risk}{renamed}, and is now {route.risk}"
        old = min(self._by_handler.get(_identity(route.handler), ()), key=_level, default=None)
        if old and _level(old) > _level(route):
            return f"its risk is {route.risk}, and its handler was {old.risk} in `{old.id}`"
        return ""


def _level(route: Route) -> int:
    return RISK_ORDER[route.risk]


def _identity(handler: Any) -> str:
    if isinstance(handler, Mapping):
        return str(sorted((key, _identity(value)) for key, value in handler.items()))
    return as_json(handler)


def _texts(route: Route) -> set[str]:
    keywords = (keyword.text for keyword in route.keywords)
    return {route.description, *keywords, *route.patterns, *route.examples} - {""}


def _handler(before: Table, old: Route, after: Table, new: Route) -> Found:
    """No value is quoted: a handler may hold a credential, and reports are posted."""
    if old.handler != new.handler:
        verb = "changed" if old.handler and new.handler else "added" if new.handler else "removed"
        yield ("handler",), f"its handler was {verb}"
    elif handler := new.handler:
        if (plan := handler.get("plan")) and before.plans[plan] != after.plans[plan]:
            yield ("handler",), f"its plan `{plan}` was changed"
        server = handler.get("mcp", {}).get("server")
        if server and before.servers[server] != after.servers[server]:
            yield ("handler",), f"its server `{server}` was changed"


def _limits(old: Route, new: Route) -> Found:
    for name in _ROUTE_CEILINGS:
        if getattr(new, name) > getattr(old, name):
            yield (name,), _edited(name, getattr(old, name), getattr(new, name))
    for name, folder in old.paths.items():
        if new.paths.get(name) != folder:
            yield ("paths", name), _edited(f"paths.{name}", folder, new.paths.get(name))
    if gained := sorted(set(new.env) - set(old.env)):
        yield ("env",), f"`env` now passes {', '.join(gained)}"
    if old.fallback_consent and new.fallback and not new.fallback_consent:
        yield ("fallback",), "`fallback_consent` was removed"
    parts = dict(subschemas(old.parameters))
    remaining = dict(subschemas(new.parameters or {}))
    for path, part in parts.items():
        # An argument that is no longer declared is refused, so its limits are not missed.
        dropped = any(
            step == "properties" and path[: at + 2] in parts and path[: at + 2] not in remaining
            for at, step in enumerate(path[:-1])
        )
        now = remaining.get(path, {})
        for keyword in () if dropped else _loosened(part, now):
            name = ".".join(str(step) for step in (*path, keyword) if step != "properties")
            yield ("parameters", *path, keyword), _edited(name, part.get(keyword), now.get(keyword))


def _loosened(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for keyword, was in old.items():
        now = new.get(keyword)
        if (
            (keyword in _CEILINGS and (now is None or now > was))
            or (keyword in _FLOORS and (now is None or now < was))
            or (keyword in _EXACT and now != was)
            or (keyword in _SWITCHES and was and not now)
            or (keyword == "enum" and (now is None or any(value not in was for value in now)))
            or (keyword == "required" and not set(was) <= set(now or ()))
        ):
            yield keyword
    permits = "additionalProperties"
    if old.get(permits, False) is False and new.get(permits, False) is not False:
        yield permits


def _edited(name: str, was: Any, now: Any) -> str:
    if now is None:
        return f"the limit `{name}` ({as_json(was)}) was removed"
    return f"`{name}` was {'not set' if was is None else as_json(was)}, and is now {as_json(now)}"
