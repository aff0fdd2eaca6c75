"""An upstream server with each kind of result."""

import os
import time
from pathlib import Path

import anyio
from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult

server = MCPServer("upstream", log_level="ERROR")


@server.tool()
def echo(reply: dict) -> CallToolResult:
    return CallToolResult.model_validate(reply)


@server.tool()
def pid() -> str:
    return str(os.getpid())


@server.tool()
async def hang() -> str:
    Path("hanging").touch()
    await anyio.sleep(60)
    return "late"


if __name__ == "__main__":
    server.run()
    if Path("careless").exists():  # It outlives its input.
        time.sleep(60)
