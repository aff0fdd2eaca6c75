"""Tool definitions: MCP's tools/list, OpenAI's (nested and flat) and Anthropic's."""

import inspect
from typing import Any

from routekit.core.table import Risk
from routekit.importers.catalogue import Catalogue, Entry
from routekit.importers.conversion.document import NAME, OBJECT, TEXT, checked, list_of, record
from routekit.importers.conversion.parameters import as_parameters
from routekit.table.syntax.source_map import Place

_SCHEMA_KEYS = ("inputSchema", "input_schema", "parameters")
_FIELDS = {
    "name": NAME,
    "title": TEXT,
    "description": TEXT,
    "annotations": record(title=TEXT),
    **dict.fromkeys(_SCHEMA_KEYS, OBJECT),
}
FUNCTION = record(type=TEXT, function=record("name", **_FIELDS), **_FIELDS) | {
    "anyOf": [{"required": [key]} for key in ("name", "function", "type")],
    "errorMessage": "a tool has no `name`: add it",
}


def read_tools(listing: Place, *, trusted: bool) -> Catalogue:
    catalogue = Catalogue("tool")
    for definition in checked(listing, list_of(FUNCTION)):
        if "name" in (tool := definition.get("function", definition)):
            catalogue.routes.append(tool_route(tool, catalogue.notes, trusted=trusted))
        else:
            catalogue.notes.append(f"left out a tool of type `{tool['type']}`: it has no name")
    page = listing.root.nearest(listing.path[:-1])
    if (cursor := page.child("nextCursor")) and not cursor.is_null:
        catalogue.notes.append("this is only one page of the list: import the live server for all")
    return catalogue


def tool_route(tool: dict[str, Any], notes: list[str], *, trusted: bool) -> Entry:
    hints = tool.get("annotations", {})
    schema: dict[str, Any] = next((tool[key] for key in _SCHEMA_KEYS if key in tool), {})
    description = tool.get("description") or tool.get("title") or hints.get("title", "")
    return {
        "id": tool["name"],
        "kind": "tool",
        "description": inspect.cleandoc(description),
        "risk": _hinted_risk(hints) if trusted else "dangerous",
        "parameters": as_parameters(schema, tool["name"], notes),
    }


def _hinted_risk(hints: dict[str, Any]) -> Risk:
    """A hint that is absent takes the MCP specification's default: not read-only, destructive."""
    if hints.get("readOnlyHint") is True and hints.get("destructiveHint") is not True:
        return "read"
    return "write" if hints.get("destructiveHint") is False else "dangerous"
