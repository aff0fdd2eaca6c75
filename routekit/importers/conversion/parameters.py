"""A tool's schema, in whichever dialect, as `parameters` that a table accepts."""

import json
import re
from typing import Any

from routekit.core.errors import Location
from routekit.table.checking.validation import violations
from routekit.table.fields.subschemas import (
    LISTED_SCHEMAS,
    NAMED_SCHEMAS,
    schema_faults,
    subschemas,
)
from routekit.table.schema import Schema, load_schema
from routekit.table.syntax.nodes import from_json
from routekit.table.syntax.values import to_value

_NOISE = ("$schema", "$id", "xml", "externalDocs", "discriminator")
_TYPE_NAMES = {
    "dict": "object",
    "list": "array",
    "tuple": "array",
    "float": "number",
    "int": "integer",
    "str": "string",
    "bool": "boolean",
}
_CODE_POINT = re.compile(r"\\\\|\\u([0-9a-fA-F]{4})")


def as_parameters(given: Schema, tool: str, notes: list[str]) -> Schema:
    """What cannot be enforced is left out and noted, so that one keyword never costs a tool."""
    dialect = load_schema()["properties"]["routes"]["items"]["properties"]["parameters"]
    schema: Schema = json.loads(json.dumps(given))
    _modernise(schema)
    # Typed as the table's reader will type it, so that reading it back changes nothing.
    schema = to_value(from_json(schema, Location(tool)), dialect)
    while fault := next(iter(violations(schema, dialect) or schema_faults(schema)), None):
        path, cause, _ = fault
        notes.append(f"{tool}: `{'.'.join(map(str, path))}` is not checked: {cause}")
        _relax(schema, path)
    if schema.get("additionalProperties") is False:  # A table refuses undeclared keys anyway.
        del schema["additionalProperties"]
    if schema.keys() <= {"type", "properties"} and not schema.get("properties"):
        return {}
    return {"type": "object", **schema}


def _modernise(root: Schema) -> None:
    """To draft 2020-12, from drafts 4 to 7 and OpenAPI 3.0."""
    # Each part is put in order before `subschemas` looks inside it.
    for path, part in subschemas(root):
        if part.get("x-nullable") is True:  # Swagger 2's.
            part["nullable"] = True
        for keyword in [key for key in part if key in _NOISE or key.startswith("x-")]:
            del part[keyword]
        if "example" in part:
            part.setdefault("examples", [part.pop("example")])
        if not path or _letters(part.get("title")) == _letters(path[-1]):
            part.pop("title", None)
        drop_malformed(part)
        _modernise_type(part)
        _modernise_bounds(part)
        _modernise_required(part)
        if isinstance(part.get("items"), list):
            part["prefixItems"], part["items"] = part["items"], part.pop("additionalItems", True)
        if isinstance(pattern := part.get("pattern"), str):
            part["pattern"] = _CODE_POINT.sub(lambda m: rf"\x{{{m[1]}}}" if m[1] else m[0], pattern)


def _letters(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name)).casefold()


def drop_malformed(part: Schema) -> None:
    """Some languages write an empty mapping as [] or null."""
    for keyword in NAMED_SCHEMAS:
        if not isinstance(part.get(keyword), dict):
            part.pop(keyword, None)
    for keyword in LISTED_SCHEMAS:
        if not isinstance(part.get(keyword), list):
            part.pop(keyword, None)


def _modernise_type(part: Schema) -> None:
    if isinstance(name := part.get("type"), str):
        part["type"] = _TYPE_NAMES.get(name.lower(), name.lower())
        if part.pop("nullable", None) is True:
            part["type"] = [part["type"], "null"]


def _modernise_bounds(part: Schema) -> None:
    for exclusive, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(part.get(exclusive), bool) and part.pop(exclusive) and bound in part:
            part[exclusive] = part.pop(bound)


def _modernise_required(part: Schema) -> None:
    listed = part.pop("required", None)
    required = list(map(str, listed)) if isinstance(listed, list) else []
    for name, child in part.get("properties", {}).items():
        if isinstance(child, dict) and child.get("required") is True:
            required.append(name)
    if required:
        part["required"] = list(dict.fromkeys(required))


def _relax(schema: Any, path: tuple[str | int, ...]) -> None:
    """Removes the keyword that `path` leads into. A faulty property stays declared."""
    parts = dict(subschemas(schema))
    depth = max(depth for depth in range(len(path)) if path[:depth] in parts)
    holder, inside = parts[path[:depth]], path[depth:]
    if inside[0] == "properties" and len(inside) > 1:
        holder["properties"][inside[1]] = {}
    else:
        del holder[str(inside[0])]
