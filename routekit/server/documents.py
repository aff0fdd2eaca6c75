"""Reads the server's own YAML files as tables are read: each fault with its line and fix."""

from pathlib import Path
from typing import Any

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.table.nodes import from_json, parse_yaml
from routekit.table.schema import Schema
from routekit.table.source import read_file
from routekit.table.source_map import Place
from routekit.table.validation import violations
from routekit.table.values import to_value


def read_document(path: Path, schema: Schema) -> tuple[dict[str, Any], Place]:
    file = read_file(path)
    faults: list[RoutekitError] = []
    root = parse_yaml(file.text(), file.name, faults) or from_json({}, Location(file.name))
    place, document = Place(file.name, root), to_value(root, schema)
    for steps, cause, fix in violations(document, schema):
        faults.append(RoutekitError(cause, fix, place.locate(*steps)))
    if faults:
        raise TableError(faults)
    return document, place
