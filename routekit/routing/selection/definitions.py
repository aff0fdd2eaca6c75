"""Routes as the tool definitions that model providers accept."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, get_args
from urllib.parse import unquote

from routekit.core.table import Route
from routekit.routing.requests import known_names
from routekit.table.fields.subschemas import applicable, subschemas

Format = Literal["openai", "anthropic", "responses"]

MCP_TOOLS = frozenset({"find_tools", "call_tool", "get_result"})
"""The MCP server's own tools. No route takes their names."""

# OpenAI's and Anthropic's limits, and Gemini's on the first character.
_VALID_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
_VALID_PARAMETER = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_ABOUT_NAMES = ("if", "then", "else", "dependentRequired", "dependentSchemas", "propertyNames")
_WORD = re.compile(r"[A-Za-z0-9]+")
_LONGEST_STEM = 57
_REFUSED_AT_THE_TOP = ("allOf", "anyOf", "oneOf", "not", "enum", "const", "$ref", "$schema")
_EXAMPLES = 3


class ToolNames:
    """An id that is a valid name stays. Any other is spelt in ASCII and given its own checksum,
    so that a name in a conversation still means the same route after others are added."""

    def __init__(self, ids: Iterable[str]) -> None:
        ordered = sorted(ids)
        self._routes = {i: i for i in ordered if _VALID_NAME.fullmatch(i) and i not in MCP_TOOLS}
        for route in [each for each in ordered if each not in self._routes]:
            name = _spelt(route, route)
            while name in self._routes:
                name = _spelt(route, name)
            self._routes[name] = route
        self._names = {route: name for name, route in self._routes.items()}

    def name(self, route: str) -> str:
        return self._names[route]

    def find(self, name: str) -> str | None:
        return self._routes.get(name)

    def route(self, name: str) -> str:
        known_names("tool", name, self._routes)
        return self._routes[name]


def definitions(routes: Iterable[Route], names: ToolNames, form: Format) -> list[dict[str, Any]]:
    known_names("format", form, get_args(Format))

    def definition(route: Route) -> dict[str, Any]:
        name = names.name(route.id)
        schema = portable_schema(route) if form == "anthropic" else input_schema(route)
        return in_format(name, description(route, name), schema, form)

    return [definition(route) for route in routes]


def in_format(name: str, text: str, schema: Mapping[str, Any], form: Format) -> dict[str, Any]:
    head = {"name": name, "description": text}
    if form == "anthropic":
        return {**head, "input_schema": schema}
    if form == "responses":  # Strict mode would make every parameter required.
        return {"type": "function", **head, "parameters": schema, "strict": False}
    return {"type": "function", "function": {**head, "parameters": schema}}


def description(route: Route, name: str) -> str:
    """Begins with the route's id, if `name` has lost some of its words."""
    samples = (route.all_examples or [keyword.text for keyword in route.keywords])[:_EXAMPLES]
    text = route.description.strip()
    if samples and not text:
        text = f"For requests like: {'; '.join(samples)}"
    whole = name == route.id or (route.id.isascii() and "_".join(_WORD.findall(route.id)) in name)
    lines = [text] if text and whole else [route.id, text]
    return "\n".join(filter(None, [*lines, route.not_for and f"Not for: {route.not_for.strip()}"]))


def input_schema(route: Route) -> dict[str, Any]:
    """A copy of `parameters` as one plain object, since providers refuse a choice of shapes at
    the top. It may permit more than the route does: a call is checked against the original."""
    # Through JSON, so that parts that YAML aliases share become separate.
    schema: dict[str, Any] = json.loads(json.dumps(dict(route.parameters or {})))
    for _, part in list(subschemas(schema)):
        part.pop("secret", None)
        if "array" in part.get("type", ()):
            part.setdefault("items", {})  # OpenAI refuses an array without it.
    shapes = applicable(schema, [schema])
    properties = dict(schema.get("properties", {}))
    declared = [each for shape in shapes[1:] for each in shape.get("properties", {}).items()]
    for name in dict.fromkeys(name for name, _ in declared if name not in properties):
        choices = [choice for other, choice in declared if other == name]
        properties[name] = choices[0] if len(choices) == 1 else {"anyOf": choices}
    required = _always_required(schema, schema)
    plain = {key: value for key, value in schema.items() if key not in _REFUSED_AT_THE_TOP}
    plain |= {"type": "object", "properties": properties}
    return plain | ({"required": list(dict.fromkeys(required))} if required else {})


def portable_schema(route: Route) -> dict[str, Any]:
    """`input_schema` with no parameter name for which Anthropic would refuse the whole request."""
    schema = input_schema(route)
    if not (aliases := _aliases(schema["properties"])):
        return schema
    for _, part in subschemas(schema):
        steps = part.get("$ref", "").split("/")
        if steps[:2] == ["#", "properties"] and steps[2:]:
            name = unquote(steps[2]).replace("~1", "/").replace("~0", "~")
            part["$ref"] = "/".join([*steps[:2], aliases.get(name, steps[2]), *steps[3:]])
    schema = {key: value for key, value in schema.items() if key not in _ABOUT_NAMES}
    for name in aliases:  # The name may be all that says what it is for.
        if isinstance(part := schema["properties"][name], dict):
            part.setdefault("title", name)
    schema["properties"] = {aliases.get(n, n): part for n, part in schema["properties"].items()}
    if "required" in schema:
        schema["required"] = [aliases.get(name, name) for name in schema["required"]]
    return schema


def own_arguments(route: Route, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Under the route's own names again. One that is given twice is left for the check to fail."""
    aliases = _aliases(input_schema(route)["properties"])
    names = {alias: name for name, alias in aliases.items() if name not in arguments}
    return {names.get(name, name): value for name, value in arguments.items()}


def _aliases(names: Collection[str]) -> dict[str, str]:
    aliases: dict[str, str] = {}
    for name in sorted(each for each in names if not _VALID_PARAMETER.fullmatch(each)):
        alias = _spelt(name, name, "value")
        while alias in names or alias in aliases.values():
            alias = _spelt(name, alias, "value")
        aliases[name] = alias
    return aliases


def _always_required(root: dict[str, Any], schema: Any) -> list[str]:
    """What `allOf` and `$ref` demand, unlike the branches of `anyOf` or `if`."""
    if not isinstance(schema, dict):
        return []
    referred = applicable(root, [{"$ref": schema["$ref"]}])[1:2] if "$ref" in schema else []
    inner = [*schema.get("allOf", ()), *referred]
    return [*schema.get("required", ()), *(n for s in inner for n in _always_required(root, s))]


def _spelt(route: str, seed: str, noun: str = "tool") -> str:
    stem = "_".join(_WORD.findall(route))
    stem = stem if stem[:1].isalpha() else f"{noun}_{stem}"
    checksum = hashlib.sha256(seed.encode(errors="replace")).hexdigest()[:6]
    return f"{stem[:_LONGEST_STEM].rstrip('_')}_{checksum}"
