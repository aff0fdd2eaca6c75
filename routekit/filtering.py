"""Tool selection for a loop that has its own definitions, and no table."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from routekit.api import Router
from routekit.core.errors import RequestError
from routekit.core.request import Request
from routekit.core.table import Route, Settings, Table
from routekit.matching.rules import Rules, compile_rules
from routekit.routing.compiling.compiled import CompiledTable
from routekit.routing.requests import Names, known_names
from routekit.routing.selection.definitions import Format, in_format
from routekit.routing.selection.messages import Messages, field, read_chat
from routekit.table.source import read_source

_SCHEMA_FIELDS = ("parameters", "input_schema", "inputSchema")
_LISTS_KEPT = 8


class _Indexed(NamedTuple):
    """All that selection reads of a tool."""

    name: str
    description: str
    parameters: tuple[tuple[str, str], ...]
    examples: tuple[str, ...]


def filter_tools(
    tools: Iterable[Any],
    messages: str | Messages,
    k: int = 10,
    *,
    keep: Names = (),
    examples: Mapping[str, Sequence[str]] | None = None,
    format: Format | None = None,
    encoder: str = Settings().encoder,
) -> list[Any]:
    """The `k` tools that the conversation is likeliest to need, those already called and those in
    `keep`, in the order given. They are the caller's own objects, unless a `format` is named."""
    known_names("format", format, get_args(Format))
    if isinstance(tools, str | Mapping) or not isinstance(tools, Iterable):
        raise RequestError("`tools` is not a list of definitions", "pass the tools first")
    given, examples = list(tools), examples or {}
    indexed = [_indexed(tool, examples) for tool in given]
    names = {each.name for each in indexed if each}
    known_names("tool", examples, names)
    kept, chat = set(known_names("tool", keep, names) or ()), read_chat(messages)
    if names:
        selector = _router(tuple(filter(None, indexed)), encoder).selector
        kept |= {route.id for route in selector.shortlist(Request(chat.text), chat, k)}
    return [
        _converted(tool, each, format) if each and format else tool
        for tool, each in zip(given, indexed, strict=True)
        if not each or each.name in kept
    ]


async def afilter_tools(
    tools: Iterable[Any], messages: str | Messages, k: int = 10, **options: Any
) -> list[Any]:
    """`filter_tools`, in a thread."""
    import asyncio

    return await asyncio.to_thread(filter_tools, tools, messages, k, **options)


def _indexed(tool: Any, examples: Mapping[str, Sequence[str]]) -> _Indexed | None:
    """None for a provider's own tool, such as its web search, which has nothing to select by."""
    function = field(tool, "function") or tool
    name, description = field(function, "name"), field(function, "description")
    if field(tool, "type") not in (None, "function") and not (name and description):
        return None
    if not (name and isinstance(name, str)):
        raise RequestError("a tool has no `name`", "pass OpenAI, Anthropic or MCP definitions")
    properties = _schema(function).get("properties") or {}
    if not isinstance(properties, dict):
        raise RequestError(f"the `properties` of `{name}` are not a mapping", "mend its schema")
    parameters = tuple((key, _description(each)) for key, each in properties.items())
    own = examples.get(name, ())
    return _Indexed(
        name, _description(function), parameters, (own,) if isinstance(own, str) else tuple(own)
    )


def _description(holder: Any) -> str:
    return text if isinstance(text := field(holder, "description"), str) else ""


def _schema(function: Any) -> Mapping[str, Any]:
    for name in _SCHEMA_FIELDS:
        if isinstance(schema := field(function, name), dict):
            return schema
    return {"type": "object", "properties": field(function, "args") or {}}  # LangChain's.


def _converted(tool: Any, indexed: _Indexed, form: Format) -> dict[str, Any]:
    function = field(tool, "function") or tool
    if not isinstance(function, Mapping) and hasattr(function, "tool_call_schema"):
        raise RequestError("`format` cannot convert a LangChain tool", "leave `format` out")
    return in_format(indexed.name, indexed.description, copy.deepcopy(_schema(function)), form)


@lru_cache(maxsize=_LISTS_KEPT)
def _router(tools: tuple[_Indexed, ...], encoder: str) -> Router:
    """Not validated as a table is: the definitions are the caller's, and no call is made."""
    routes = {tool.name: _route(tool) for tool in tools}
    source = read_source({"tools": ascii(tools)})
    table = Table(
        tuple(routes[name] for name in sorted(routes)),
        Settings(encoder=encoder),
        fingerprint=source.digest,
        base=source.base,
    )
    compiled = CompiledTable(source, table, Rules(table, compile_rules(table)))
    return Router(compiled, mode="retrieval")


def _route(tool: _Indexed) -> Route:
    server, separator, _ = tool.name.removeprefix("mcp__").partition("__")
    return Route(
        tool.name,
        "tool",
        server if separator else None,
        tool.description,
        model_examples=tool.examples,
        parameters={"properties": {name: {"description": text} for name, text in tool.parameters}},
    )
