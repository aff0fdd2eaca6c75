"""Routes as the tool definitions that model providers accept."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any, Literal, get_args

from routekit.core.table import Route
from routekit.routing.requests import known_names
from routekit.table.subschemas import applicable, subschemas

Format = Literal["openai", "anthropic"]

MCP_TOOLS = frozenset({"find_tools", "call_tool", "get_result"})
"""The MCP server's own tools. No route takes their names."""

# OpenAI's and Anthropic's limits, and Gemini's on the first character.
_VALID_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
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
        head = {"name": name, "description": description(route, name)}
        if form == "anthropic":
            return {**head, "input_schema": input_schema(route)}
        return {"type": "function", "function": {**head, "parameters": input_schema(route)}}

    return [definition(route) for route in routes]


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


def _always_required(root: dict[str, Any], schema: Any) -> list[str]:
    """What `allOf` and `$ref` demand, unlike the branches of `anyOf` or `if`."""
    if not isinstance(schema, dict):
        return []
    referred = applicable(root, [{"$ref": schema["$ref"]}])[1:2] if "$ref" in schema else []
    inner = [*schema.get("allOf", ()), *referred]
    return [*schema.get("required", ()), *(n for s in inner for n in _always_required(root, s))]


def _spelt(route: str, seed: str) -> str:
    stem = "_".join(_WORD.findall(route))
    stem = stem if stem[:1].isalpha() else f"tool_{stem}"
    checksum = hashlib.sha256(seed.encode(errors="replace")).hexdigest()[:6]
    return f"{stem[:_LONGEST_STEM].rstrip('_')}_{checksum}"
