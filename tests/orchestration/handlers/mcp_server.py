"""An MCP server for the tests: on stdio, or given a listening socket's descriptor, on HTTP."""

import asyncio
import os
import sys

import uvicorn
from mcp.server.mcpserver import Context, MCPServer

server = MCPServer("warehouse", log_level="ERROR")


@server.tool()
def stock(sku: str) -> list[int]:
    if sku == "bad":
        raise ValueError("no such product")
    return [3, 4] if sku == "tea" else []


@server.tool()
def about(ctx: Context) -> dict[str, str | int | None]:
    request = ctx.request_context.request
    key = request.headers.get("x-key") if request else os.environ.get("KEY")
    return {"pid": os.getpid(), "given": key, "other": os.environ.get("UNLISTED")}


@server.tool()
async def hang() -> str:
    await asyncio.sleep(60)
    return "late"


if __name__ == "__main__":
    if sys.argv[1:]:
        uvicorn.run(server.streamable_http_app(), fd=int(sys.argv[1]), log_level="critical")
    else:
        server.run()
