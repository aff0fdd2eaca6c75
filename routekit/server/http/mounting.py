"""MCP at /mcp. Its SDK takes a second to import, so that waits for the first client."""

import asyncio
from importlib import import_module

from starlette.types import ASGIApp, Receive, Scope, Send

from routekit.server.service import Service


class LazyMCP:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._opened: asyncio.Future[ASGIApp] | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._closing = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._opened is None:
            self._opened = asyncio.get_running_loop().create_future()
            self._keeper = asyncio.create_task(self._keep_open(self._opened))
        app = await asyncio.shield(self._opened)
        await app(scope, receive, send)

    async def close(self) -> None:
        self._closing.set()
        if self._keeper:
            await self._keeper

    async def _keep_open(self, opened: asyncio.Future[ASGIApp]) -> None:
        """A task of its own, since the SDK must be left by the task that entered it."""
        try:
            http = await asyncio.to_thread(import_module, "routekit.server.mcp.http")
            async with http.mcp_app(self._service) as app:
                opened.set_result(app)
                await self._closing.wait()
        except Exception as error:
            if opened.done():
                raise
            opened.set_exception(error)
