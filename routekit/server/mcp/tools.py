"""The tools that an agent sees. Each word here is paid for on every turn, and none can approve."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from mcp.types import Tool, ToolAnnotations

from routekit.core.table import Route
from routekit.routing.selection.definitions import ToolNames, description, portable_schema

MOST_FOUND = 50
_MOST_NAMED = 60
_LONGEST_NAME = 40

_READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)


def _taking(*required: str, **properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(required)}


FIND_TOOLS = Tool(
    name="find_tools",
    description="Find the tools for a request, among many that are not listed. Use it before "
    "concluding that no tool can do something. Gives their schemas, best first, and the "
    "router's decision.",
    input_schema=_taking(
        text={"type": "string", "description": "What is wanted, in plain words."},
        messages={
            "type": "array",
            "description": "Or the conversation so far, in OpenAI's or Anthropic's form.",
            "items": {"type": "object", "additionalProperties": True},
        },
        k={"type": "integer", "minimum": 1, "maximum": MOST_FOUND, "description": "How many."},
        history={
            "type": "array",
            "description": "For a follow-up: the earlier requests, oldest first.",
            "items": {
                "type": "object",
                "properties": {"text": {"type": "string"}, "route": {}},
                "additionalProperties": True,
            },
        },
    ),
    annotations=_READ_ONLY,
)
CALL_TOOL = Tool(
    name="call_tool",
    description="Call a tool that find_tools gave. One that changes anything waits for the "
    "user's approval.",
    input_schema=_taking(
        "name",
        name={"type": "string"},
        arguments={"type": "object", "additionalProperties": True},
    ),
)
GET_RESULT = Tool(
    name="get_result",
    description="Fetch the result of a call that was waiting for the user.",
    input_schema=_taking("run_id", run_id={"type": "string"}),
    annotations=_READ_ONLY,
)


def find_tools(routes: Iterable[Route]) -> Tool:
    """It names what is behind it, or an agent that is asked about Slack would not think to look."""
    sizes = Counter(route.service[:_LONGEST_NAME] for route in routes if route.service)
    if not sizes:
        return FIND_TOOLS
    names = sorted(name for name, _ in sizes.most_common(_MOST_NAMED))
    more = f" and {len(sizes) - len(names)} more" * (len(sizes) > len(names))
    said = f"{FIND_TOOLS.description} There are tools for: {', '.join(names)}{more}."
    return FIND_TOOLS.model_copy(update={"description": said})


def pinned_tool(route: Route, names: ToolNames) -> Tool:
    name = names.name(route.id)
    # An agent or a plan may go on to call a route that is riskier than itself.
    hints = ToolAnnotations(
        read_only_hint=not (route.risky or route.delegates),
        destructive_hint=route.risk == "dangerous" or route.delegates,
    )
    return Tool(
        name=name,
        description=description(route, name),
        input_schema=portable_schema(route),
        annotations=hints,
    )
