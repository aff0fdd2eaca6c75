"""From a validated document to a `Table`. Every start does this, so it checks nothing."""

from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from routekit.core.table import Keyword, Route, Settings, Table

Defaults = TypeVar("Defaults")


def build_table(document: Mapping[str, Any], base: Path) -> Table:
    """`document` is what `parse_table` returned, perhaps by way of a JSON file."""
    fields = _frozen(document)
    fields["routes"] = tuple(map(_route, document["routes"]))
    fields["settings"] = _override(Settings(), document["settings"])
    return Table(**fields, base=base)


def _frozen(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if type(value) is list else value for name, value in fields.items()}


def _override(defaults: Defaults, given: Mapping[str, Any]) -> Defaults:
    fields = _frozen(given)
    for name, value in fields.items():
        if is_dataclass(section := getattr(defaults, name)):
            fields[name] = _override(section, value)
    return replace(defaults, **fields)  # type: ignore[type-var]


def _route(entry: Mapping[str, Any]) -> Route:
    fields = _frozen(entry)
    fields["keywords"] = tuple(
        Keyword(keyword) if type(keyword) is str else Keyword(**keyword)
        for keyword in entry.get("keywords", ())
    )
    if "parameters" not in entry:
        fields["parameters"] = _implied_parameters(entry)
    return Route(**fields, risk_stated="risk" in entry)


def _implied_parameters(entry: Mapping[str, Any]) -> dict[str, Any] | None:
    """Text arguments for what `extract` finds, and for what a built-in handler takes."""
    handler = entry.get("handler", {})
    names = ["task"] if "agent" in handler else ["text"] if "memory" in handler else []
    properties = {name: {"type": "string"} for name in (*names, *entry.get("extract", ()))}
    return {"type": "object", "properties": properties} if properties else None
