"""An OpenAPI 3 or Swagger 2 file: a route for each operation, with an `http` handler."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.core.table import Risk
from routekit.importers.catalogue import ApiOptions, Catalogue, Entry, Options
from routekit.importers.conversion.document import (
    NAME,
    OBJECT,
    TEXT,
    checked,
    has,
    list_of,
    mapping_of,
    record,
)
from routekit.importers.conversion.parameters import as_parameters
from routekit.importers.conversion.secrets import Secrets
from routekit.importers.formats.openapi.references import References
from routekit.importers.formats.openapi.request import Request
from routekit.importers.formats.openapi.swagger import upgraded
from routekit.language.secret_words import names_a_secret
from routekit.table.fields.templates import VARIABLE
from routekit.table.suggestions import suggest
from routekit.table.syntax.source_map import Place

Operation = tuple[str, str, dict[str, Any]]
"""A path, a method, and the operation's fields."""

_METHODS = ("get", "head", "options", "post", "put", "patch", "delete", "trace")
_CONTENT = mapping_of(record(encoding=mapping_of(record())))
_PARAMETER = record(name=NAME, description=TEXT, content=_CONTENT, **{"in": TEXT})
_BODY = record(description=TEXT, content=_CONTENT)
_SERVERS = list_of(record("url", url=TEXT, variables=mapping_of(record("default", default=TEXT))))
_SECURITY = list_of(OBJECT)
_SCHEMES = mapping_of(record(type=TEXT, scheme=TEXT, name=TEXT, **{"in": TEXT}))
_SWAGGER = dict.fromkeys(("consumes", "produces", "schemes"), list_of(TEXT))
_OPERATION = record(
    operationId=TEXT,
    summary=TEXT,
    description=TEXT,
    tags=list_of(TEXT),
    parameters=list_of(_PARAMETER),
    requestBody=_BODY,
    servers=_SERVERS,
    security=_SECURITY,
    **_SWAGGER,
)
_PATH = record(
    summary=TEXT,
    description=TEXT,
    parameters=list_of(_PARAMETER),
    servers=_SERVERS,
    **dict.fromkeys(_METHODS, _OPERATION),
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
        securitySchemes=_SCHEMES,
    ),
    host=TEXT,
    parameters=mapping_of(_PARAMETER),
    securityDefinitions=_SCHEMES,
    **_SWAGGER,
)
_MOST_OTHER_TEXTS = 6
_SAYS_NOTHING = re.compile(r"(?:(?:get|head|options|post|put|patch|delete)?\s*/\S*)?", re.I)
_STOCK_REPLY = re.compile(
    r"(?:ok|created|accepted|no content|(?:default|success\w*)(?: operation| response)?"
    r"|成功|\d*)\W*",
    re.I,
)


def read_openapi(document: Place, options: Options) -> Catalogue:
    key, major = ("openapi", "3") if has(document, "openapi") else ("swagger", "2")
    if not checked(document.below(key), TEXT).startswith(major):
        cause = "only OpenAPI 3 and Swagger 2 are read"
        raise RoutekitError(cause, "convert it", document.locate(key))
    if (paths := document.root.child("paths")) and isinstance(paths.value, dict):
        paths.value = {key: item for key, item in paths.value.items() if key[:2] != "x-"}
    api = checked(document, _DOCUMENT)
    catalogue, references = Catalogue("operation", file=Path(document.file).name), References(api)
    operations = _chosen(list(_operations(api, references, catalogue.notes)), options.api)
    catalogue.routes = [_route(*operation, references, options.trusted) for operation in operations]
    secrets = Secrets(options.name_for(catalogue))
    fixed = {name: _kept(name, value, secrets) for name, value in options.api.fixed.items()}
    given_url = options.api.base_url.rstrip("/")
    given_url = given_url and secrets.url(given_url, "the API's base URL")
    used: set[str] = set()
    for route, (path, method, operation) in zip(catalogue.routes, operations, strict=True):
        base_url = given_url or _base_url(operation["servers"], secrets)
        request = Request(method, base_url, references, fixed)
        request.take_parameters(path, operation["parameters"])
        request.take_body(operation.get("requestBody", {}))
        replies = [reply.get("content") for reply in _successes(operation, references)]
        offered = [media for content in replies if isinstance(content, dict) for media in content]
        request.prefer_json(offered or operation.get("produces", []))
        if not request.obstacle:
            request.authenticate(operation["security"], secrets)
        route["parameters"] = as_parameters(request.schema(), route["id"], catalogue.notes)
        used |= request.fixed_names
        if request.obstacle:
            catalogue.notes.append(f"{route['id']} has no handler: {request.obstacle}")
        else:
            route["handler"] = {"http": request.handler()}
        if operation.get("deprecated") is True:
            catalogue.notes.append(f"{route['id']} is deprecated")
    if unused := [name for name in fixed if name not in used]:
        names = {name for r in catalogue.routes for name in r["parameters"].get("properties", ())}
        fix = suggest(unused[0], names, "name a parameter, or a field of a body")
        raise RoutekitError(f"--set: no operation takes `{unused[0]}`", fix)
    catalogue.notes += references.notes()
    catalogue.variables = secrets.variables
    return catalogue


def _chosen(operations: list[Operation], api: ApiOptions) -> list[Operation]:
    tags = {tag.casefold(): tag for *_, fields in operations for tag in fields.get("tags", ())}
    for tag in api.tags:
        if tag.casefold() not in tags:
            fix = suggest(tag, tags.values(), f"the file has: {', '.join(tags.values()) or 'none'}")
            raise RoutekitError(f"no operation has the tag `{tag}`", fix)
    for pattern in api.paths:
        if not any(_is_under(path, pattern) for path, *_ in operations):
            fix = "give the start of a path as the file has it, or a pattern such as '/*/orders'"
            raise RoutekitError(f"no path is under `{pattern}`", fix)
    wanted = set(map(str.casefold, api.tags))
    return [
        (path, method, fields)
        for path, method, fields in operations
        if (not wanted or wanted & set(map(str.casefold, fields.get("tags", ()))))
        and (not api.paths or any(_is_under(path, pattern) for pattern in api.paths))
    ]


def _is_under(path: str, pattern: str) -> bool:
    return fnmatchcase(path.strip("/") + "/", (pattern.strip("/") + "/*").lstrip("/"))


def _kept(name: str, value: str, secrets: Secrets) -> str:
    if names_a_secret(name) and not VARIABLE.search(value):
        return secrets.reference(name, f"the value of `{name}`")
    return value


def _operations(
    api: dict[str, Any], references: References, notes: list[str]
) -> Iterator[Operation]:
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
                "of_path": item.get("summary") or item.get("description", ""),
            }
            own = own | inherited
            yield path, method.upper(), own if "openapi" in api else upgraded(own, references)


def _route(
    path: str, method: str, operation: dict[str, Any], references: References, trusted: bool
) -> Entry:
    texts = (operation.get(key, "").strip() for key in ("summary", "description"))
    summary, details = ("" if _SAYS_NOTHING.fullmatch(text) else text for text in texts)
    if summary.rstrip(".。").casefold() in details.casefold():
        summary = ""
    elif details and summary[-1].isalnum():
        summary += "."
    description = f"{summary} {details}".strip()
    description = description or " ".join([*_other_texts(operation, references), method, path])
    return {
        "id": operation.get("operationId") or "_".join(re.findall(r"\w+", method.lower() + path)),
        "kind": "tool",
        "group": next(iter(operation.get("tags", ())), ""),
        "description": description + " (Deprecated.)" * (operation.get("deprecated") is True),
        "risk": _risk(method, trusted),
    }


def _other_texts(operation: dict[str, Any], references: References) -> list[str]:
    """As sentences, for an operation that has no summary or description."""
    name = re.sub(r"(?<=[a-z\d])(?=[A-Z])|[\W_]+", " ", operation.get("operationId", ""))
    listed = references.api.get("tags")
    tags = [tag for tag in listed if isinstance(tag, dict)] if isinstance(listed, list) else []
    holders = [
        references.follow(operation.get("requestBody", {})),
        *_successes(operation, references),
        *map(references.follow, operation["parameters"]),
        *(tag for tag in tags if tag.get("name") in operation.get("tags", ())),
    ]
    texts = [name.strip().capitalize(), operation["of_path"]]
    texts += [str(holder.get("description") or "") for holder in holders]
    lines = dict.fromkeys(text.strip().partition("\n")[0] for text in texts)
    telling = [line for line in lines if not _STOCK_REPLY.fullmatch(line)]
    return [line + "." * line[-1].isalnum() for line in telling[:_MOST_OTHER_TEXTS]]


def _successes(operation: dict[str, Any], references: References) -> list[dict[str, Any]]:
    replies = operation.get("responses")
    return [
        references.follow(reply)
        for status, reply in (replies.items() if isinstance(replies, dict) else ())
        if status.startswith("2") and isinstance(reply, dict)
    ]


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
