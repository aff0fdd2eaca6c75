"""Another program's JSON or YAML file, read within the limits that hold for a table."""

import json
from pathlib import Path
from typing import Any

from routekit.cases.rows import file_lines, or_raise
from routekit.core.errors import Location, RoutekitError, TableError
from routekit.table.checking.validation import violations
from routekit.table.schema import Schema
from routekit.table.syntax.json_text import parse_json
from routekit.table.syntax.nodes import Node, from_json, parse_yaml
from routekit.table.syntax.source_map import Place
from routekit.table.syntax.values import to_value

TEXT: Schema = {"type": "string"}
NAME: Schema = TEXT | {"pattern": r"\S", "patternErrorMessage": "fill it in"}
OBJECT: Schema = {"type": "object"}


def record(*required: str, **properties: Schema) -> Schema:
    return OBJECT | {"required": list(required), "properties": properties}


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def mapping_of(value: Schema) -> Schema:
    return OBJECT | {"additionalProperties": value}


def json_document(text: str, file: str) -> Place:
    return value_document(parse_json(text, Location(file)), file)


def lines_document(path: Path) -> Place:
    """JSON Lines, as a list."""
    lines = [line for line in or_raise(file_lines(path)) if line.text.strip()]
    items = [_node(parse_json(line.text, line.location), line.location) for line in lines]
    for item, line in zip(items, lines, strict=True):
        item.line = line.location.line or 0
    return Place(str(path), Node(items, False, 1))


def value_document(value: Any, name: str) -> Place:
    return Place(name, _node(value, Location(name)))


def _node(value: Any, where: Location) -> Node:
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        cause = "a text holds half of a surrogate pair"
        raise RoutekitError(cause, "remove the stray \\ud… escape", where) from None
    return from_json(value, where)


def yaml_document(text: str, file: str) -> Place:
    faults: list[RoutekitError] = []
    root = parse_yaml(text, file, faults, foreign=True)
    if faults:
        raise TableError(faults)
    return Place(file, root or Node("", True, 1))


def checked(place: Place, schema: Schema) -> Any:
    """The value at `place`, typed by `schema`. Raises each way in which it does not fit."""
    value = to_value(place.root.nearest(place.path), schema)
    whole = f"`{place.path[-1]}`" if place.path else "the top level"
    faults = [
        RoutekitError(cause.replace("the top level", whole), fix, place.locate(*path))
        for path, cause, fix in violations(value, schema)
    ]
    if faults:
        raise TableError(faults)
    return value


def has(place: Place, *path: str | int) -> bool:
    node: Node | None = place.root
    for step in place.path + path:
        node = node and node.child(step)
    return node is not None
