"""What differs between two versions of a table, in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from routekit.core.errors import Location
from routekit.core.table import Keyword, Route, Table
from routekit.evaluation.judge import as_json
from routekit.routing.compiling.compiled import CompiledTable

_ITEMS_SHOWN = 3
_UNTOLD = ("risk_stated", "imported")


@dataclass(frozen=True, slots=True)
class TableChange:
    location: Location
    subject: str
    """A route's id, or a section's name."""
    finding: str


def table_changes(before: CompiledTable, after: CompiledTable) -> list[TableChange]:
    old, new, where = before.table, after.table, after.source_map
    changes = [
        TableChange(where.at("settings", *name.split(".")), "settings", finding)
        for name, finding in _settings(old, new)
    ]
    for route in new.routes:
        if route.id not in old.by_id:
            changes.append(TableChange(where.route(route.id), route.id, f"added ({route.risk})"))
        elif found := dict(_fields(old.by_id[route.id], route)):
            place = where.route(route.id, next(iter(found)))
            changes.append(TableChange(place, route.id, "; ".join(found.values())))
    changes += [
        TableChange(before.source_map.route(route.id), route.id, "removed")
        for route in old.routes
        if route.id not in new.by_id
    ]
    for name in ("out_of_scope", "groups", "plans", "servers"):
        if finding := _difference(getattr(old, name), getattr(new, name)):
            changes.append(TableChange(where.at(name), name, finding))
    return changes


def _settings(old: Table, new: Table) -> Iterator[tuple[str, str]]:
    was, now = (dict(_flat(asdict(table.settings))) for table in (old, new))
    for name, value in now.items():
        if value != was.get(name):
            yield name, f"{name} was {as_json(was.get(name))}, now {as_json(value)}"


def _flat(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _fields(old: Route, new: Route) -> Iterator[tuple[str, str]]:
    for name in (field.name for field in fields(Route) if field.name not in _UNTOLD):
        if finding := _difference(getattr(old, name), getattr(new, name)):
            yield name, f"{name} {finding}"


def _difference(was: Any, now: Any) -> str:
    """Nothing in a mapping is quoted: a handler may hold a credential, and reports are posted."""
    if was == now:
        return ""
    if isinstance(was, Mapping) or isinstance(now, Mapping):
        return "changed"
    if not isinstance(now, tuple):
        return f"was {as_json(was)}, now {as_json(now)}"
    had, has = set(was), set(now)
    sides = {"gained": [i for i in now if i not in had], "lost": [i for i in was if i not in has]}
    return " and ".join(f"{verb} {_items(items)}" for verb, items in sides.items() if items)


def _items(items: Sequence[Any]) -> str:
    return f"{len(items):,}" if len(items) > _ITEMS_SHOWN else ", ".join(map(_item, items))


def _item(item: Any) -> str:
    if not isinstance(item, Keyword):
        return f"`{item}`"
    return f"`{item.text}`" + f" at weight {item.weight:g}" * (item.weight != 1)
