"""An OpenAPI 3 file: a route for each operation, with an `http` handler."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.core.table import Risk
from routekit.importers.catalogue import Catalogue, Entry, Options
from routekit.importers.document import NAME, OBJECT, TEXT, checked, list_of, mapping_of, record
from routekit.importers.openapi_references import References
from routekit.importers.openapi_request import Request
from routekit.importers.parameters import as_parameters
from routekit.importers.secrets import Secrets
from routekit.table.source_map import Place

_METHODS = ("get", "head", "options", "post", "put", "patch", "delete", "trace")
_CONTENT = mapping_of(record())
_PARAMETER = record(name=NAME, description=TEXT, content=_CONTENT, **{"in": TEXT})
_BODY = record(description=TEXT, content=_CONTENT)
_SERVERS = list_of(record("url", url=TEXT, variables=mapping_of(record("default", default=TEXT))))
_SECURITY = list_of(OBJECT)
_OPERATION = record(
    operationId=TEXT,
    summary=TEXT,
    description=TEXT,
    tags=list_of(TEXT),
    parameters=list_of(_PARAMETER),
    requestBody=_BODY,
    servers=_SERVERS,
    security=_SECURITY,
)
_PATH = record(
    parameters=list_of(_PARAMETER), servers=_SERVERS, **dict.fromkeys(_METHODS, _OPERATION)
)
_DOCUMENT = record(
    "paths",
    paths=mapping_of(_PATH),
    servers=_SERVERS,
    security=_SECURITY,
    components=record(
        parameters=mapping_of(_PARAMETER),
        requestBodies=mapping_of(_BODY),
        pathItems=mapping_of(_PATH),
        securitySchemes=mapping_of(record(type=TEXT, scheme=TEXT, name=TEXT)),
    ),
)


def read_openapi(document: Place, options: Options) -> Catalogue:
    if not checked(document.below("openapi"), TEXT).startswith("3"):
        raise RoutekitError("only OpenAPI 3 is read", "convert it", document.locate("openapi"))
    if (paths := document.root.child("paths")) and isinstance(paths.value, dict):
        paths.value = {key: item for key, item in paths.value.items() if key[:2] != "x-"}
    api = checked(document, _DOCUMENT)
    catalogue, references = Catalogue("operation", file=Path(document.file).name), References(api)
    operations = list(_operations(api, references, catalogue.notes))
    catalogue.routes = [_route(*operation, options.trusted) for operation in operations]
    secrets = Secrets(options.name_for(catalogue))
    for route, (path, method, operation) in zip(catalogue.routes, operations, strict=True):
        request = Request(method, _base_url(operation["servers"], secrets), path, references)
        request.take_parameters(operation["parameters"])
        request.take_body(operation.get("requestBody", {}))
        if not request.obstacle:
            request.authenticate(operation["security"], secrets)
        route["parameters"] = as_parameters(request.schema(), route["id"], catalogue.notes)
        if request.obstacle:
            catalogue.notes.append(f"{route['id']} has no handler: {request.obstacle}")
        else:
            route["handler"] = {"http": request.handler}
    catalogue.notes += references.notes()
    catalogue.variables = secrets.variables
    return catalogue


def _operations(
    api: dict[str, Any], references: References, notes: list[str]
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each with what it inherits from its path and from the whole file."""
    for path, given in api["paths"].items():
        item = references.follow(given)
        if "$ref" in item:
            notes.append(f"left out {path}: `{item['$ref']}` is not in this file")
        for method in (key for key in item if key in _METHODS):
            own = item[method]
            inherited = {
                "servers": own.get("servers") or item.get("servers") or api.get("servers"),
                "security": own.get("security", api.get("security", [])),
                "parameters": item.get("parameters", []) + own.get("parameters", []),
            }
            yield path, method.upper(), own | inherited


def _route(path: str, method: str, operation: dict[str, Any], trusted: bool) -> Entry:
    summary, details = (operation.get(key, "").strip() for key in ("summary", "description"))
    if summary.rstrip(".。").casefold() in details.casefold():
        summary = ""
    elif details and summary[-1].isalnum():
        summary += "."
    return {
        "id": operation.get("operationId") or "_".join(re.findall(r"\w+", method.lower() + path)),
        "kind": "tool",
        "group": next(iter(operation.get("tags", ())), ""),
        "description": f"{summary} {details}".strip() or f"{method} {path}",
        "risk": _risk(method, trusted),
    }


def _risk(method: str, trusted: bool) -> Risk:
    """HTTP itself defines the safe methods. The others say nothing of what they destroy."""
    if method in ("GET", "HEAD", "OPTIONS"):
        return "read"
    return "write" if trusted and method != "DELETE" else "dangerous"


def _base_url(servers: list[dict[str, Any]] | None, secrets: Secrets) -> str:
    server: dict[str, Any] = servers[0] if servers else {"url": ""}
    url: str = server["url"].rstrip("/")
    for name, variable in server.get("variables", {}).items():
        url = url.replace(f"{{{name}}}", variable["default"])
    if not url.startswith(("http://", "https://")) or "{" in url:
        return secrets.reference("URL", "the API's base URL, which the file does not give in full")
    return secrets.url(url, "the API's base URL")
