"""Finds the schemas within a user's JSON Schema, and the faults in how they refer to each other."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

Steps = tuple[str | int, ...]

_SINGLE = (
    "additionalProperties",
    "unevaluatedProperties",
    "propertyNames",
    "items",
    "unevaluatedItems",
    "contains",
    "not",
    "if",
    "then",
    "else",
)
LISTED_SCHEMAS = ("allOf", "anyOf", "oneOf", "prefixItems")
NAMED_SCHEMAS = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_SAME_VALUE = frozenset(("allOf", "anyOf", "oneOf", "if", "then", "else", "dependentSchemas"))


def subschemas(schema: Any, path: Steps = ()) -> Iterator[tuple[Steps, dict[str, Any]]]:
    """`schema` and every schema inside it, each with its path."""
    if isinstance(schema, dict):
        yield path, schema
        for steps, child in _children(schema):
            yield from subschemas(child, path + steps)


def applicable(root: Any, schemas: list[Any]) -> list[Mapping[str, Any]]:
    """`schemas`, and the others that they bring to bear on the same value."""
    found: dict[int, Mapping[str, Any]] = {}
    waiting = list(schemas)
    while waiting:
        schema = waiting.pop()
        if isinstance(schema, Mapping) and id(schema) not in found:
            found[id(schema)] = schema
            waiting += [child for path, child in _children(schema) if path[0] in _SAME_VALUE]
            if "$ref" in schema:
                waiting.append(_target(root, schema["$ref"]))
    return list(found.values())


def schema_faults(schema: Mapping[str, Any]) -> Iterator[tuple[Steps, str, str]]:
    """The path, cause and fix of each fault in a schema whose keywords are well formed."""
    if "object" not in schema.get("type", "object"):
        yield ("type",), "`parameters` must describe an object", "list them under `properties`"
    parts = dict(subschemas(schema))
    for path, part in parts.items():
        if "$dynamicRef" in part:
            yield (*path, "$dynamicRef"), "`$dynamicRef` is not supported", "use `$ref`"
        if "unevaluatedProperties" in part and any(
            "patternProperties" in other for other in applicable(schema, [part])
        ):
            # jsonschema would run these patterns itself, with a backtracking engine.
            cause = "`unevaluatedProperties` cannot be used with `patternProperties`"
            yield (*path, "unevaluatedProperties"), cause, "use `additionalProperties`"
        if "$ref" not in part:
            continue
        if (target := _target(schema, part["$ref"])) is None:
            cause = f"`$ref` `{part['$ref']}` is not a schema within these parameters"
            yield (*path, "$ref"), cause, "put it under `$defs`, and write '#/$defs/name'"
        elif any(other is part for other in applicable(schema, [target])):
            yield (*path, "$ref"), "`$ref` leads back to itself", "remove it"


def _children(schema: Mapping[str, Any]) -> Iterator[tuple[Steps, Any]]:
    for keyword, value in schema.items():
        if keyword in _SINGLE:
            yield (keyword,), value
        elif keyword in LISTED_SCHEMAS:
            yield from (((keyword, index), child) for index, child in enumerate(value))
        elif keyword in NAMED_SCHEMAS:
            yield from (((keyword, name), child) for name, child in value.items())


def _target(root: Any, reference: str) -> Any:
    """The schema that a local pointer names, or None."""
    start, *steps = unquote(reference).split("/")
    rest = [step.replace("~1", "/").replace("~0", "~") for step in steps]
    while start == "#" and rest and isinstance(root, Mapping):
        for path, child in _children(root):
            if list(map(str, path)) == rest[: len(path)]:
                root, rest = child, rest[len(path) :]
                break
        else:
            return None
    return root if start == "#" and not rest else None
