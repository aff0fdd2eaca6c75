"""Swagger 2's operations, in the terms of OpenAPI 3."""

from typing import Any

from routekit.importers.formats.openapi.references import References

_NOT_OF_THE_SCHEMA = ("name", "in", "required", "collectionFormat", "allowEmptyValue")
_STYLES = {"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}
_FORM, _MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"


def upgraded(operation: dict[str, Any], references: References) -> dict[str, Any]:
    """`operation` has inherited its path's parameters already."""
    api = references.api
    given = list(map(references.follow, operation["parameters"]))
    consumes = operation.get("consumes") or api.get("consumes") or []
    upgrade: dict[str, Any] = {
        "servers": [{"url": _base_url(api, operation)}],
        "parameters": [_parameter(p) for p in given if p.get("in") not in ("body", "formData")],
        "produces": operation.get("produces") or api.get("produces") or [],
    }
    for body in (p for p in given if p.get("in") == "body"):
        content = {media: {"schema": body.get("schema")} for media in consumes or ["*/*"]}
        upgrade["requestBody"] = body | {"content": content}
    if form := {p.get("name"): _parameter(p) for p in given if p.get("in") == "formData"}:
        required = [name for name, field in form.items() if field.get("required") is True]
        properties = {name: field["schema"] for name, field in form.items()}
        media = _MULTIPART if _MULTIPART in consumes and _FORM not in consumes else _FORM
        body = {"schema": {"properties": properties, "required": required}, "encoding": form}
        upgrade["requestBody"] = {"required": bool(required), "content": {media: body}}
    return operation | upgrade


def _base_url(api: dict[str, Any], operation: dict[str, Any]) -> str:
    schemes = operation.get("schemes") or api.get("schemes") or ["https"]
    origin = f"{'https' if 'https' in schemes else 'http'}://{api['host']}" if "host" in api else ""
    return origin + str(api.get("basePath", ""))


def _parameter(given: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in given:
        return given
    schema = {key: value for key, value in given.items() if key not in _NOT_OF_THE_SCHEMA}
    if schema.get("type") == "file":
        schema |= {"type": "string", "format": "binary"}
    if isinstance(schema.get("items"), dict):
        schema["items"] = {k: v for k, v in schema["items"].items() if k != "collectionFormat"}
    listing = str(given.get("collectionFormat", "csv"))
    style = {"style": _STYLES[listing]} if listing in _STYLES else {}
    return given | style | {"schema": schema, "explode": listing == "multi"}
