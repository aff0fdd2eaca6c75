"""A reply's schema, in a form that the providers who enforce one accept."""

import copy
from collections.abc import Mapping
from typing import Any

from routekit.table.fields.subschemas import subschemas

_GIVE_A_TYPE = {"type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf"}
_KINDS = ("string", "number", "boolean", "object")


def concrete(schema: Mapping[str, Any]) -> dict[str, Any]:
    """A copy in which every value has a type: Anthropic refuses `{}`, and OpenAI an array with no
    `items`."""
    root = copy.deepcopy(dict(schema))
    for _, part in list(subschemas(root)):
        if part.get("type") == "array" and "prefixItems" not in part:
            part.setdefault("items", {})
        for name, child in part.get("properties", {}).items():
            part["properties"][name] = _typed(child)
        if "items" in part:
            part["items"] = _typed(part["items"])
    return root


def _typed(part: Any) -> Any:
    if part is False or (isinstance(part, dict) and part.keys() & _GIVE_A_TYPE):
        return part
    part = {} if part is True else part
    if "properties" in part or "items" in part:
        part["type"] = "object" if "properties" in part else "array"
    else:
        items = {"anyOf": [{"type": kind} for kind in _KINDS]}
        part["anyOf"] = [{"type": kind} for kind in (*_KINDS, "null")]
        part["anyOf"].append({"type": "array", "items": items})
    return part
