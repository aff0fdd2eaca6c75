"""The SDK's client, on the real command."""

import os
import sys

from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

YES = ElicitResult(action="accept", content={"approve": True})


def connect(folder, *arguments, **options):
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "routekit", "mcp", *arguments],
        cwd=folder,
        env=dict(os.environ),
    )
    return Client(command, read_timeout_seconds=120, **options)


async def call(client, name, /, **arguments):
    return await client.call_tool("call_tool", {"name": name, "arguments": arguments})


def text_of(result):
    return "\n".join(block.text for block in result.content if block.type == "text")


class User:
    """Answers elicitations with `answer`, or with what it returns if it is a function."""

    def __init__(self, answer=YES):
        self.answer = answer
        self.shown = []

    async def __call__(self, _context, params):
        self.shown.append(params.message)
        return self.answer() if callable(self.answer) else self.answer
