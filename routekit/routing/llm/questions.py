"""What the LLM is shown. No part of it grows with the table or with the conversation."""

import copy
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from routekit.core.clock import local_now
from routekit.core.request import Request
from routekit.core.table import Route, Table
from routekit.llm.prompts import fenced, prompt
from routekit.routing.proposing.proposal import Proposal
from routekit.table.fields.subschemas import subschemas

_TURNS = 4
_EXAMPLES = 3
_NAMES = 8
_DESCRIPTION_CHARACTERS = 800
_SENTENCE_CHARACTERS = 300
_SCHEMA_CHARACTERS = 3_000
_DECLARE_MORE = ("$ref", "allOf", "anyOf", "oneOf", "patternProperties", "additionalProperties")
_DEEPEST = 3
_SCALARS = ("string", "number", "boolean")
_TYPE_OF = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
    type(None): "null",
}
_REASON = {"type": "string", "maxLength": 120}


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    routes: tuple[Route, ...]


Option = Route | Group


@dataclass(frozen=True, slots=True)
class Question:
    messages: list[dict[str, str]]
    schema: dict[str, Any]
    routes: Sequence[Route]
    """Those whose arguments the reply may hold."""


def which_option(
    table: Table, request: Request, proposal: Proposal, options: Sequence[Option]
) -> Question:
    routes = [option for option in options if isinstance(option, Route)]
    outlines = [_outline(route.parameters or {}) for route in routes if shown_in_full(route)]
    cards = [
        _route_card(option, proposal) if isinstance(option, Route) else _group_card(option, table)
        for option in options
    ]
    instructions = prompt("choose") + (_about_values(table, request) if outlines else "")
    messages = _messages(instructions, fenced("options", *cards), table, request)
    arguments = {"anyOf": outlines} if outlines else _outline({})
    return Question(
        messages, _schema([*(option.id for option in options), None], arguments), routes
    )


def which_arguments(table: Table, request: Request, route: Route) -> Question:
    card = {**_described(route), "parameters": route.parameters}
    instructions = prompt("arguments") + _about_values(table, request)
    messages = _messages(instructions, fenced("route", card), table, request)
    return Question(messages, _schema([route.id], _all_optional(route.parameters or {})), [route])


def shown_in_full(route: Route) -> bool:
    """Whether the route has parameters, and few enough to list beside those of other options."""
    schema = route.parameters
    return bool(schema) and len(json.dumps(schema, ensure_ascii=False)) <= _SCHEMA_CHARACTERS


def clipped(text: str, limit: int = _SENTENCE_CHARACTERS) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _messages(
    instructions: str, subject: str, table: Table, request: Request
) -> list[dict[str, str]]:
    turns = []
    for turn in request.history[-_TURNS:]:
        route = table.by_id.get(turn.route or "")
        named = {"route": route.id} if route and request.scope.permits(route) else {}
        turns.append({"text": clipped(turn.text), **named})
    history = [fenced("history", *turns)] if turns else []
    data = "\n".join([subject, *history, fenced("request", request.text)])
    return [{"role": "system", "content": instructions}, {"role": "user", "content": data}]


def _about_values(table: Table, request: Request) -> str:
    today = local_now(request.now, table.settings.timezone)
    return "\n" + prompt("values").format(today=f"{today:%A, %Y-%m-%d}")


def _described(route: Route) -> dict[str, Any]:
    card = {
        "id": route.id,
        "description": clipped(route.description, _DESCRIPTION_CHARACTERS),
        "not_for": clipped(route.not_for, _DESCRIPTION_CHARACTERS),
    }
    return {key: value for key, value in card.items() if value}


def _route_card(route: Route, proposal: Proposal) -> dict[str, Any]:
    card, examples = _described(route), route.all_examples
    if proposal.retrieved and examples:
        nearest = proposal.retrieved.nearest_examples(route.id, _EXAMPLES)
        examples = tuple(examples[place] for place in nearest)
    if examples:
        card["examples"] = [clipped(example) for example in examples[:_EXAMPLES]]
    elif route.keywords and not route.description:
        card["keywords"] = [clipped(keyword.text) for keyword in route.keywords[:_NAMES]]
    if shown_in_full(route):
        card["parameters"] = route.parameters
    elif route.parameters:
        card["parameter_names"] = list(route.parameters.get("properties", ()))[:_NAMES]
    return card


def _group_card(group: Group, table: Table) -> dict[str, Any]:
    card: dict[str, Any] = {"id": group.id}
    if description := table.groups.get(group.id):
        card["description"] = clipped(description, _DESCRIPTION_CHARACTERS)
    return card | {"group_of": [route.id for route in group.routes[:_NAMES]]}


def _schema(routes: list[str | None], arguments: Mapping[str, Any]) -> dict[str, Any]:
    route = {"type": ["string", "null"] if None in routes else "string", "enum": routes}
    return {
        "type": "object",
        "properties": {"route": route, "arguments": arguments, "reason": _REASON},
        "required": ["route", "arguments", "reason"],
        "additionalProperties": False,
    }


def _outline(parameters: Mapping[str, Any], depth: int = 0) -> dict[str, Any]:
    """Names and types: enough to keep a small model from rambling, at little cost in tokens."""
    properties = {
        name: _shape(part, depth) for name, part in parameters.get("properties", {}).items()
    }
    has_more = any(parameters.get(keyword) for keyword in _DECLARE_MORE)
    return {"type": "object", "properties": properties, "additionalProperties": has_more}


def _shape(part: Any, depth: int) -> dict[str, Any]:
    if not isinstance(part, dict):
        return {}
    if "properties" in part and depth < _DEEPEST:
        return _outline(part, depth + 1)
    if "$ref" in part or "allOf" in part:  # Most often an object.
        return {"anyOf": [{"type": kind} for kind in (*_SCALARS, "array", "object")]}
    if branches := part.get("anyOf") or part.get("oneOf"):
        shapes = [_shape(branch, depth) for branch in branches]
    else:
        named = part.get("type") or [_TYPE_OF[type(value)] for value in part.get("enum", ())]
        kinds = [named] if isinstance(named, str) else dict.fromkeys(named)
        items = {"items": _shape(part.get("items"), depth)}
        shapes = [{"type": kind, **(items if kind == "array" else {})} for kind in kinds]
    if not (shapes and all(shapes)):
        return {}
    return shapes[0] if len(shapes) == 1 else {"anyOf": shapes}


def _all_optional(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """A provider that enforces `required` would make the model invent a value."""
    schema = copy.deepcopy(dict(parameters))
    for path, part in list(subschemas(schema)):
        part.pop("$id", None)
        part.pop("$schema", None)
        if "$ref" in part:
            part["$ref"] = "#/properties/arguments" + part["$ref"][1:]
        if not {"properties", "items", "if", "not"} & set(path):
            for keyword in ("required", "dependentRequired", "minProperties"):
                part.pop(keyword, None)
    return {**schema, "type": "object"}
