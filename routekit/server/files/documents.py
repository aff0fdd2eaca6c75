"""Reads the server's own YAML files as tables are read: each fault with its line and fix."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.system.files import read_file
from routekit.table.checking.validation import violations
from routekit.table.schema import Schema
from routekit.table.syntax.nodes import Node, Step, from_json, parse_yaml
from routekit.table.syntax.source_map import Place
from routekit.table.syntax.values import to_value


def read_document(path: Path, schema: Schema) -> tuple[dict[str, Any], Place]:
    file = read_file(path)
    faults: list[RoutekitError] = []
    root = parse_yaml(file.text(), file.name, faults) or from_json({}, Location(file.name))
    place, document = Place(file.name, root), to_value(root, schema)
    for steps, cause, fix in violations(document, schema):
        faults.append(RoutekitError(cause, fix, place.locate(*steps)))
    for steps in _left_empty(root) if not faults else ():
        cause = f"`{steps[-1]}` has no value"
        faults.append(RoutekitError(cause, "give it one, or remove it", place.locate(*steps)))
    if faults:
        raise TableError(faults)
    return document, place


def _left_empty(node: Node, *steps: Step) -> Iterator[tuple[Step, ...]]:
    """A table takes such a key as absent. Here that would lift a limit, or end a shadow."""
    if isinstance(node.value, dict | list):
        children = node.value.items() if isinstance(node.value, dict) else enumerate(node.value)
        for step, child in children:
            yield from _left_empty(child, *steps, step)
    elif node.is_null and steps:
        yield steps
