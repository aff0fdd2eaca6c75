"""One client, on standard input and output."""

import signal
import sys
import threading
from concurrent.futures import Future
from contextlib import nullcontext

import anyio
from mcp.server.stdio import stdio_server

from routekit.server.mcp.protocol import make_server
from routekit.server.mcp.toolbox import Toolbox


def serve_stdio(toolbox: Toolbox, *, elicit: bool) -> None:
    """Returns when the client has gone and calls in progress have ended; a signal does not wait
    for them. Either way, upstream servers are closed."""
    server = make_server(lambda _: nullcontext(toolbox), anyio.to_thread.run_sync, elicit=elicit)
    ended: Future[None] = Future()

    async def session() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    def run() -> None:
        try:
            ended.set_result(anyio.run(session))
        except BaseException as error:
            ended.set_exception(error)

    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with toolbox.router:
        # A read of standard input cannot be cancelled, so the main thread stays free for signals.
        threading.Thread(target=run, daemon=True).start()
        try:
            ended.result()
        finally:
            # A client that has waited long enough sends this, perhaps in the middle of closing.
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
