"""What an OpenAPI schema, with its references written out, means for a request."""

from typing import Any

from routekit.importers.conversion.parameters import drop_malformed
from routekit.table.fields.subschemas import subschemas

_SCALARS = ("string", "number", "integer", "boolean", "null")


def writable(schema: dict[str, Any]) -> dict[str, Any]:
    """Removes the `readOnly` properties at every depth, which only a response holds or needs."""
    for _, whole in subschemas(schema):
        drop_malformed(whole)
        parts = _parts(whole)
        hidden = [
            name
            for part in parts
            for name, field in _properties(part).items()
            if any(each.get("readOnly") is True for each in _parts(field))
        ]
        for part in parts if hidden else ():
            if properties := _properties(part):
                part["properties"] = {k: v for k, v in properties.items() if k not in hidden}
            if required := _listed(part, "required"):
                part["required"] = [name for name in required if name not in hidden]
    return schema


def object_fields(schema: Any) -> dict[str, tuple[Any, bool]]:
    """The fields of a plain object, and whether each is required. Empty for any other body."""
    parts = _parts(schema)
    if any(
        part.keys() & {"oneOf", "anyOf"} or part.get("additionalProperties") not in (None, False)
        for part in parts
    ):
        return {}
    required = [name for part in parts for name in _listed(part, "required")]
    return {
        name: (field, name in required)
        for part in parts
        for name, field in _properties(part).items()
    }


def is_scalar(schema: Any) -> bool:
    if not isinstance(schema, dict):
        return False
    if branches := _listed(schema, "anyOf") or _listed(schema, "oneOf"):
        return all(map(is_scalar, branches))
    return all(kind in _SCALARS for kind in _listed(schema, "type") or [schema.get("type")])


def is_binary(schema: Any) -> bool:
    return any(
        part.get("format") == "binary"
        or ("contentMediaType" in part and "contentEncoding" not in part)
        or is_binary(part.get("items"))
        for part in _parts(schema)
    )


def _parts(schema: Any) -> list[dict[str, Any]]:
    parts = [schema] if isinstance(schema, dict) else []
    for part in parts:
        parts += [each for each in _listed(part, "allOf") if isinstance(each, dict)]
    return parts


def _properties(schema: dict[str, Any]) -> dict[str, Any]:
    return found if isinstance(found := schema.get("properties"), dict) else {}


def _listed(schema: dict[str, Any], keyword: str) -> list[Any]:
    return found if isinstance(found := schema.get(keyword), list) else []
