"""One OpenAPI operation's arguments, and the `http` handler that sends them."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from routekit.core.errors import RoutekitError
from routekit.importers.conversion.names import unused
from routekit.importers.conversion.secrets import Secrets
from routekit.importers.formats.openapi.references import References
from routekit.importers.formats.openapi.schemas import is_binary, is_scalar, object_fields, writable
from routekit.table.fields.templates import PLACEHOLDER, VARIABLE
from routekit.table.syntax.json_text import parse_json

_SECTIONS = {"query": "query", "header": "headers", "cookie": "cookies"}
_IGNORED_HEADERS = ("accept", "content-type", "authorization")
"""As the specification says."""
_STYLES = "form simple label matrix deepObject spaceDelimited tabDelimited pipeDelimited".split()
_BODIES = {
    "json": re.compile(r"(?:application/json|\*/\*|application/\*)\s*(?:;|$)"),
    "+json": re.compile(r"[^;]*json"),
    "form": re.compile(r"application/x-www-form-urlencoded"),
    "multipart": re.compile(r"multipart/form-data"),
    "text": re.compile(""),
}
"""In the order of preference."""


class Request:
    def __init__(
        self, method: str, base_url: str, references: References, fixed: Mapping[str, str]
    ) -> None:
        self._handler: dict[str, Any] = {"method": method, "url": base_url}
        self.obstacle = "its method is TRACE" if method == "TRACE" else ""
        """Why no handler can send this request, if none can."""
        self.fixed_names: set[str] = set()
        self._references = references
        self._fixed = fixed
        self._properties: dict[str, Any] = {}
        self._styles: dict[str, Any] = {}
        self._required: list[str] = []
        self._together: dict[str, list[str]] = {}

    def handler(self) -> dict[str, Any]:
        return self._handler | ({"styles": self._styles} if self._styles else {})

    def schema(self) -> dict[str, Any]:
        together = {"dependentRequired": self._together} if self._together else {}
        return {
            "type": "object",
            "properties": self._properties,
            "required": self._required,
        } | together

    def take_parameters(self, path: str, given: list[dict[str, Any]]) -> None:
        parameters = {(p.get("in"), p.get("name")): p for p in map(self._references.follow, given)}

        def placeholder(found: re.Match[str]) -> str:
            undeclared = {"name": found[1], "in": "path", "schema": {"type": "string"}}
            template = self._parameter(parameters.get(("path", found[1]), undeclared), True)
            is_literal = template == self._fixed_value(found[1]) and not VARIABLE.search(template)
            return quote(template, safe="") if is_literal else template

        # Otherwise a file could write ${NAME}, and be sent any variable of the environment.
        path = "/" + path.removeprefix("/").partition("#")[0].replace("$", "%24")
        self._handler["url"] += re.sub(r"\{([^{}]+)\}", placeholder, path)
        for (place, name), parameter in parameters.items():
            if not name:
                self.obstacle = f"the parameter `{parameter.get('$ref')}` is not in this file"
            elif place in _SECTIONS and not (
                place == "header" and name.lower() in _IGNORED_HEADERS
            ):
                required = parameter.get("required") is True
                self._put(_SECTIONS[place], name, self._parameter(parameter, required))

    def take_body(self, given: dict[str, Any]) -> None:
        body = self._references.follow(given)
        if "$ref" in body:
            self.obstacle = f"the body `{body['$ref']}` is not in this file"
        if not (content := body.get("content")):
            return
        kind, media = next((k, m) for k, rule in _BODIES.items() for m in content if rule.match(m))
        schema = writable(self._references.inline(content[media].get("schema")))
        section, required = kind.lstrip("+"), body.get("required") is True
        fields = {} if section == "text" else object_fields(schema)
        is_text = schema.get("type") == "string" or (media.startswith("text/") and not schema)
        if fields:
            self._take_fields(section, fields, content[media].get("encoding", {}), required)
        else:
            self._handler[section] = self._declare(
                "body", schema, required, typed=section == "json"
            )
            if section != "json" and not (section == "text" and is_text and not is_binary(schema)):
                self.obstacle = f"its body is {media}"
        if kind in ("+json", "text") and "*" not in media:
            self._put("headers", "Content-Type", _plain(media))

    def prefer_json(self, offered: list[str]) -> None:
        if len(set(offered)) > 1 and "application/json" in offered:
            self._put("headers", "Accept", "application/json, */*;q=0.1")

    def authenticate(self, alternatives: list[dict[str, Any]], secrets: Secrets) -> None:
        """By the first alternative that can be sent. If one is to do without, that is optional."""
        api = self._references.api
        known = api.get("securityDefinitions") or api.get("components", {}).get(
            "securitySchemes", {}
        )
        options = [
            {name: self._references.follow(known.get(name, {})) for name in alternative}
            for alternative in filter(None, alternatives)
        ]
        optional = not all(alternatives)
        usable = next((o for o in options if all(map(_authentication, o.values()))), {})
        if options and not usable and not optional:
            self.obstacle = f"it authenticates by `{'` and `'.join(options[0])}`"
        for name, scheme in usable.items():
            method, field = _authentication(scheme), _plain(scheme.get("name", name))
            what = "user:password" if method == "Basic" else "the credential"
            secret = secrets.reference(name, f"{what} for `{name}`")
            secret = secret[:-1] + ":-}" if optional else secret
            if method == "apiKey":
                self._put(_SECTIONS.get(scheme.get("in", ""), "headers"), field, secret)
            else:
                self._put("headers", "Authorization", f"{method} {secret}")

    def _take_fields(
        self,
        section: str,
        fields: dict[str, tuple[Any, bool]],
        encodings: dict[str, Any],
        body_required: bool,
    ) -> None:
        always = body_required or any(self._fixed_value(name) is not None for name in fields)
        arguments: dict[str, bool] = {}
        for name, (field, required) in fields.items():
            if section != "json" and is_binary(field):
                if required or len(fields) == 1:
                    self.obstacle = f"it needs the file `{name}`"
                continue
            template = self._declare(name, field, required and always, typed=section == "json")
            self._put(section, name, template)
            if self._fixed_value(name) is None:
                arguments[template[1:-1]] = required
            if section == "form":
                encoding = encodings.get(name, {})
                as_json = "json" in str(encoding.get("contentType")) and "style" not in encoding
                self._style(template, field, {"style": "json"} if as_json else encoding, "form")
        self._handler.setdefault(section, {})
        if not always and (needed := [name for name in arguments if arguments[name]]):
            # An optional body is sent whole or not at all, so no default may start one.
            self._handler["optional_body"] = True
            for name in arguments:
                if isinstance(self._properties[name], dict):
                    self._properties[name].pop("default", None)
                if others := [other for other in needed if other != name]:
                    self._together[name] = others

    def _put(self, section: str, name: str, template: Any) -> None:
        fields = self._handler.setdefault(section, {})
        # A credential that is also listed as a parameter is no longer the model's to give.
        spelling = str.lower if section == "headers" else str
        for other in [other for other in fields if spelling(other) == spelling(name)]:
            for replaced in PLACEHOLDER.findall(str(fields.pop(other))):
                self._properties.pop(replaced, None)
                self._styles.pop(replaced, None)
                self._required = [each for each in self._required if each != replaced]
        fields[name] = template

    def _parameter(self, parameter: dict[str, Any], required: bool) -> str:
        media, holder = next(iter(parameter.get("content", {}).items()), ("", parameter))
        schema = writable(self._references.inline(holder.get("schema")))
        if description := parameter.get("description", "").strip():
            schema["description"] = description
        if parameter.get("deprecated") is True:
            schema["deprecated"] = True
        template: str = self._declare(parameter["name"], schema, required)
        usual = "form" if parameter.get("in") in ("query", "cookie") else "simple"
        self._style(template, schema, {"style": "json"} if "json" in media else parameter, usual)
        return template

    def _style(self, template: str, schema: Any, given: Mapping[str, Any], usual: str) -> None:
        """Noted only where a handler would otherwise send something else."""
        style = given["style"] if given.get("style") in (*_STYLES, "json") else usual
        explode = given.get("explode", style == "form") is True
        is_list = isinstance(schema, dict) and schema.get("type") == "array"
        same = is_scalar(schema) and style not in ("label", "matrix", "json")
        if (
            template[1:-1] in self._properties
            and not same
            and not (is_list and explode and style == "form")
        ):
            entry = {"style": style} | ({"explode": True} if explode else {})
            if style == "matrix" and given.get("name") != template[1:-1]:
                entry["name"] = given.get("name")
            self._styles[template[1:-1]] = entry

    def _declare(self, name: str, schema: Any, required: bool, *, typed: bool = False) -> Any:
        """Adds an argument, and returns the template that stands for it, or its fixed value."""
        if (value := self._fixed_value(name)) is not None:
            return _typed(value, schema) if typed else value
        argument = unused(_argument(name), self._properties)
        self._properties[argument] = schema
        self._required += [argument] * required
        return f"{{{argument}}}"

    def _fixed_value(self, name: str) -> str | None:
        for spelling in (name, _argument(name)):
            if spelling in self._fixed:
                self.fixed_names.add(spelling)
                return self._fixed[spelling]
        return None


def _argument(name: str) -> str:
    stem = re.sub(r"\W+", "_", name).strip("_") or "value"
    return f"_{stem}" if stem[0].isdigit() else stem


def _plain(text: str) -> str:
    """A file's own text, which must not be read as a template."""
    return re.sub(r"[{}]", "", text)


def _typed(text: str, schema: Any) -> Any:
    if not isinstance(schema, dict) or "string" in schema.get("type", "string"):
        return text
    try:
        return parse_json(text)
    except RoutekitError:
        fix = "write it as JSON, such as 3 or true"
        raise RoutekitError(
            f"--set: the API takes {schema['type']} in place of `{text}`", fix
        ) from None


def _authentication(scheme: Mapping[str, Any]) -> str:
    """`apiKey`, the word that starts an Authorization header, or nothing if it takes a dialogue."""
    kind = scheme.get("type", "")
    if kind in ("oauth2", "openIdConnect", "basic", "apiKey"):
        return {"basic": "Basic", "apiKey": "apiKey"}.get(kind, "Bearer")
    word = re.sub(r"\W", "", scheme.get("scheme", "bearer")).title()
    return word if kind == "http" and word not in ("Digest", "Negotiate", "Ntlm") else ""
