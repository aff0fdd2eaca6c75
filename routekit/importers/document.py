"""Another program's JSON or YAML file, read within the limits that hold for a table."""

import json
from typing import Any

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.table.json_text import parse_json
from routekit.table.nodes import Node, from_json, parse_yaml
from routekit.table.schema import Schema
from routekit.table.source_map import Place
from routekit.table.validation import violations
from routekit.table.values import to_value

TEXT: Schema = {"type": "string"}
NAME: Schema = TEXT | {"pattern": r"\S", "patternErrorMessage": "fill it in"}
FLAG: Schema = {"type": "boolean"}
OBJECT: Schema = {"type": "object"}


def record(*required: str, **properties: Schema) -> Schema:
    return OBJECT | {"required": list(required), "properties": properties}


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def mapping_of(value: Schema) -> Schema:
    return OBJECT | {"additionalProperties": value}


def json_document(text: str, file: str) -> Place:
    return value_document(parse_json(text, Location(file)), file)


def value_document(value: Any, name: str) -> Place:
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        cause = "a text holds half of a surrogate pair"
        raise RoutekitError(cause, "remove the stray \\ud… escape", Location(name)) from None
    return Place(name, from_json(value, Location(name)))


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
