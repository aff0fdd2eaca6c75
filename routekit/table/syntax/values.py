"""From nodes to JSON values. The schema says what a scalar is, so `no` and `010` can be text."""

import math
import re
import unicodedata
from typing import Any

from routekit.table.schema import Schema
from routekit.table.syntax.nodes import Node

_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_JSON_BOOLEANS = {"true": True, "false": False}
_BOOLEANS = _JSON_BOOLEANS | {"yes": True, "no": False, "on": True, "off": False}
_SHAPES: dict[type, str] = {str: "string", list: "array", dict: "object"}


def to_value(node: Node, schema: Any) -> Any:
    """A value that does not fit `schema` is left for validation to report. The schema may be a
    user's `parameters`, not yet checked, so nothing is assumed of its shape."""
    schema = _branch(_mapping(schema), _SHAPES[type(node.value)])
    if type(node.value) is str:
        return _scalar(node, _types(schema))
    if type(node.value) is list:
        items = schema.get("items")
        return [to_value(item, items) for item in node.value]
    properties = _mapping(schema.get("properties"))
    value = {
        key: to_value(child, properties.get(key, schema.get("additionalProperties")))
        for key, child in node.value.items()
        if not (child.is_null and _means_absent(properties.get(key)))
    }
    if "$defs" in properties:
        value |= _samples(node, value)
    return value


def _samples(node: Node, schema: Schema) -> Schema:
    """The values that a user's schema quotes take their type from that same schema."""
    sample = {**schema, "type": [*types, "null"]} if (types := _types(schema)) else schema
    several = {"items": sample}
    places = {"const": sample, "default": sample, "enum": several, "examples": several}
    return {key: to_value(node.value[key], places[key]) for key in places if key in schema}


def _mapping(value: Any) -> Schema:
    return value if type(value) is dict else {}


def _list(value: Any) -> list[Any]:
    return value if type(value) is list else [] if value is None else [value]


def _branches(schema: Schema) -> list[Schema]:
    return [_mapping(branch) for branch in _list(schema.get("anyOf") or schema.get("oneOf"))]


def _branch(schema: Schema, shape: str) -> Schema:
    if "type" in schema or shape == "string":
        return schema
    return next((branch for branch in _branches(schema) if shape in _types(branch)), schema)


def _types(schema: Schema) -> list[Any]:
    return _list(schema.get("type")) or [
        name for branch in _branches(schema) for name in _types(branch)
    ]


def _means_absent(schema: Any) -> bool:
    """Whether a key with nothing after it counts as left out."""
    schema = _branch(_mapping(schema), "object")
    return "type" in schema and "null" not in _types(schema)


def _scalar(node: Node, types: list[Any]) -> Any:
    text: str = node.value
    if types == ["string"] or (not node.bare and (not types or "string" in types)):
        return text
    if node.is_null and ("null" in types or "string" not in types):
        return None
    # Where text is allowed too, only JSON's own spellings mean anything else.
    strict = not types or "string" in types
    word = text if strict else unicodedata.normalize("NFKC", text).strip()
    booleans = _JSON_BOOLEANS if strict else _BOOLEANS
    if (not types or "boolean" in types) and word.lower() in booleans:
        return booleans[word.lower()]
    numeric = not types or "number" in types or "integer" in types
    spelling = _JSON_NUMBER if strict else _NUMBER
    if numeric and len(word) < 400 and spelling.fullmatch(word) and math.isfinite(float(word)):
        number = int(word) if word.lstrip("+-").isdigit() else float(word)
        whole = "integer" in types and "number" not in types and number == int(number)
        return int(number) if whole else number
    return text
