"""An MCP server with a tool a page. Given a socket it speaks HTTP, and otherwise stdio."""

import asyncio
import os
import sys

from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.types import CallToolResult, ListToolsResult, TextContent, Tool, ToolAnnotations

QUERY = {"type": "object", "properties": {"query": {"type": "string"}}}
TOOLS = [
    Tool(
        name="search",
        description="Search the notes.",
        input_schema=QUERY,
        annotations=ToolAnnotations(read_only_hint=True),
    ),
    Tool(name=os.environ.get("SECOND", "erase"), description="Erase a note.", input_schema=QUERY),
]


async def list_tools(context, params):
    page = int(params.cursor or 0) if params else 0
    return ListToolsResult(tools=[TOOLS[page]], next_cursor=None if page else "1")


async def call_tool(context, params):
    return CallToolResult(content=[TextContent(type="text", text=f"key {os.environ['API_KEY']}")])


async def over_stdio(server):
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


if __name__ == "__main__":
    notes = Server("notes", on_list_tools=list_tools, on_call_tool=call_tool)
    if sys.argv[1:2] == ["--socket"]:
        import socket

        import uvicorn

        listening = socket.socket(fileno=int(sys.argv[2]))
        config = uvicorn.Config(notes.streamable_http_app(), log_level="critical")
        uvicorn.Server(config).run([listening])
    else:
        asyncio.run(over_stdio(notes))
