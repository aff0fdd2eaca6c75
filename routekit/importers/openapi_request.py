"""One OpenAPI operation's arguments, and the `http` handler that sends them."""

import re
from typing import Any

from routekit.importers.names import unused
from routekit.importers.openapi_references import References
from routekit.importers.secrets import Secrets

_SECTIONS = {"query": "query", "header": "headers"}
_IGNORED_HEADERS = ("accept", "content-type", "authorization")
"""As the specification says."""
_FORM = "application/x-www-form-urlencoded"


class Request:
    def __init__(self, method: str, base_url: str, path: str, references: References) -> None:
        self.handler: dict[str, Any] = {"method": method, "url": base_url}
        self.obstacle = ""
        """Why no handler can send this request, if none can."""
        # Otherwise a file could write ${NAME}, and be sent any variable of the environment.
        self._path = "/" + path.removeprefix("/").partition("#")[0].replace("$", "%24")
        self._references = references
        self._properties: dict[str, Any] = {}
        self._required: list[str] = []

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "properties": self._properties, "required": self._required}

    def take_parameters(self, given: list[dict[str, Any]]) -> None:
        parameters = {(p.get("in"), p.get("name")): p for p in map(self._references.follow, given)}

        def placeholder(found: re.Match[str]) -> str:
            undeclared = {"name": found[1], "schema": {"type": "string"}}
            return self._parameter(parameters.get(("path", found[1]), undeclared), required=True)

        self.handler["url"] += re.sub(r"\{([^{}]+)\}", placeholder, self._path)
        for (place, name), parameter in parameters.items():
            required = parameter.get("required") is True
            if not name:
                self.obstacle = f"the parameter `{parameter.get('$ref')}` is not in this file"
            elif place == "header" and name.lower() in _IGNORED_HEADERS:
                continue
            elif place in _SECTIONS:
                self._put(_SECTIONS[place], name, self._parameter(parameter, required=required))
            elif place != "path" and required:
                self.obstacle = f"it needs the {place} `{name}`"

    def take_body(self, given: dict[str, Any]) -> None:
        body = self._references.follow(given)
        if "$ref" in body:
            self.obstacle = f"the body `{body['$ref']}` is not in this file"
        if not (content := body.get("content")):
            return
        media = min(content, key=lambda name: ("json" not in name, not name.startswith(_FORM)))
        schema = self._references.inline(content[media].get("schema"))
        section = "json" if "json" in media or media == "*/*" else "form"
        fields = _fields(schema)
        if section == "form" and not (media.startswith(_FORM) and fields):
            self.obstacle = f"its body is {media}"
        if not fields:
            self.handler[section] = self._declare("body", schema, body.get("required") is True)
        for name, (field, required) in fields.items():
            self._put(section, name, self._declare(name, field, required))

    def authenticate(self, alternatives: list[dict[str, Any]], secrets: Secrets) -> None:
        """By the first of the alternatives, unless one of them is to do without."""
        schemes = self._references.api.get("components", {}).get("securitySchemes", {})
        for name in alternatives[0] if alternatives and all(alternatives) else ():
            scheme = self._references.follow(schemes.get(name, {}))
            kind, field = scheme.get("type"), scheme.get("name", name)
            if kind not in ("apiKey", "http", "oauth2", "openIdConnect"):
                self.obstacle = f"it authenticates by `{name}`"
                return
            secret = secrets.reference(name, f"the credential for `{name}`")
            if kind != "apiKey":
                method = re.sub(r"\W", "", scheme.get("scheme", "bearer")).title()
                self._put("headers", "Authorization", f"{method} {secret}")
            elif scheme.get("in") == "cookie":
                self._put("headers", "Cookie", f"{re.sub(r'[${}]', '', field)}={secret}")
            else:
                self._put("query" if scheme.get("in") == "query" else "headers", field, secret)

    def _put(self, section: str, name: str, template: str) -> None:
        fields = self.handler.setdefault(section, {})
        # A credential that is also listed as a parameter is no longer the model's to give.
        if replaced := fields.get(name, "").strip("{}"):
            self._properties.pop(replaced, None)
            self._required = [other for other in self._required if other != replaced]
        fields[name] = template

    def _parameter(self, parameter: dict[str, Any], *, required: bool) -> str:
        holder = next(iter(parameter.get("content", {}).values()), parameter)
        schema = self._references.inline(holder.get("schema"))
        if description := parameter.get("description", "").strip():
            schema["description"] = description
        return self._declare(parameter["name"], schema, required)

    def _declare(self, name: str, schema: Any, required: bool) -> str:
        """Adds an argument, and returns the template that stands for it."""
        stem = re.sub(r"\W+", "_", name).strip("_") or "value"
        argument = unused(f"_{stem}" if stem[0].isdigit() else stem, self._properties)
        self._properties[argument] = schema
        self._required += [argument] * required
        return f"{{{argument}}}"


def _fields(schema: Any) -> dict[str, tuple[Any, bool]]:
    """The fields of a plain object, and whether each is required. Empty for any other body."""
    parts = [schema]
    for part in parts:
        if not isinstance(part, dict) or part.keys() & {"oneOf", "anyOf"}:
            return {}
        if part.get("additionalProperties") not in (None, False):
            return {}
        parts += _listed(part, "allOf")
    required = [name for part in parts for name in _listed(part, "required")]
    return {
        name: (field, name in required)
        for part in parts
        if isinstance(part.get("properties"), dict)
        for name, field in part["properties"].items()
        if not (isinstance(field, dict) and field.get("readOnly"))
    }


def _listed(schema: dict[str, Any], keyword: str) -> list[Any]:
    return found if isinstance(found := schema.get(keyword), list) else []
