"""One client, on standard input and output."""

import signal
import sys
import threading
from concurrent.futures import Future
from contextlib import AbstractContextManager

import anyio
from mcp.server import NotificationOptions
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
from mcp.types import SubscriptionsListenRequestParams, Tool
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from routekit.server.mcp.gateway import Gateway
from routekit.server.mcp.protocol import Context, make_server
from routekit.server.mcp.toolbox import Toolbox

_POLL_SECONDS = 0.25


def serve_stdio(gateway: Gateway, *, elicit: bool) -> None:
    """Returns when the client has gone and calls in progress have ended; a signal does not wait
    for them. Either way, upstream servers are closed."""
    ended: Future[None] = Future()

    def run() -> None:
        try:
            ended.set_result(anyio.run(_Client(gateway).serve, elicit))
        except BaseException as error:
            ended.set_exception(error)

    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # A read of standard input cannot be cancelled, so the main thread stays free for signals.
    threading.Thread(target=run, daemon=True).start()
    try:
        ended.result()
        gateway.finish_calls()
    finally:
        # A client that has waited long enough sends this, perhaps in the middle of closing.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        gateway.close()


class _Client:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._events = InMemorySubscriptionBus()
        self._last_request: Context | None = None

    async def serve(self, elicit: bool) -> None:
        server = make_server(self._toolbox, anyio.to_thread.run_sync, elicit=elicit)
        listen = ListenHandler(self._events)
        server.add_request_handler("subscriptions/listen", SubscriptionsListenRequestParams, listen)
        options = server.create_initialization_options(NotificationOptions(tools_changed=True))
        async with stdio_server() as (incoming, outgoing), anyio.create_task_group() as group:
            group.start_soon(self._announce_edits)
            await server.run(incoming, outgoing, options)
            group.cancel_scope.cancel()

    def _toolbox(self, ctx: Context) -> AbstractContextManager[Toolbox]:
        self._last_request = ctx
        return self._gateway.toolbox()

    async def _announce_edits(self) -> None:
        """Only those that change the listed tools, since a new list costs the prompt's cache."""
        table = self._gateway.table
        reloads, listed = table.reloads, self._listed()
        while True:
            while reloads == table.reloads:
                await anyio.sleep(_POLL_SECONDS)
            reloads, before = table.reloads, listed
            if (listed := await anyio.to_thread.run_sync(self._listed)) == before:
                continue
            await self._events.publish(ToolsListChanged())
            # Before the protocol of 2026, a client is told without having subscribed.
            if (ctx := self._last_request) and ctx.protocol_version not in MODERN_PROTOCOL_VERSIONS:
                await ctx.session.send_tool_list_changed()

    def _listed(self) -> list[Tool]:
        with self._gateway.toolbox() as toolbox:
            return toolbox.tools()
