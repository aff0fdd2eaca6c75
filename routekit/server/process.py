"""Listens, serves, and stops without losing a request."""

import asyncio
import gc
import logging
import select
import signal
import socket
import time

import uvicorn

from routekit.core.errors import RoutekitError
from routekit.server.http.app import make_app
from routekit.server.http.endpoints.operations import check_store
from routekit.server.options import Options
from routekit.server.service import Service
from routekit.store.runs.rows import keep_tidy

logger = logging.getLogger(__name__)

_LAST_CALL_SECONDS = 1
_FINISHING_SECONDS = 60
_KEEP_ALIVE_SECONDS = 75
"""Longer than the 60 of common load balancers, which then never reuse a closing connection."""


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            host, port = listener.getsockname()[:2]
            logger.info("serving on http://%s:%d", f"[{host}]" if ":" in host else host, port)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn would reset the connections that wait to be accepted, and close idle ones while
        a request may be on its way. So: accept those, stop listening, and only then let it tell
        each open connection that the next reply is its last."""
        logger.info("stopping, after the requests in progress")
        for listener in sockets or ():
            listener.listen(0)  # New clients now wait outside the queue, so that it can empty.
        deadline = time.monotonic() + _LAST_CALL_SECONDS
        while sockets and select.select(sockets, [], [], 0)[0] and time.monotonic() < deadline:
            await asyncio.sleep(0)
        for server in self.servers:
            server.close()
        await asyncio.sleep(0.01)  # For the last accepted connection to be counted.
        self.config.timeout_lame_duck = _LAST_CALL_SECONDS if self.server_state.connections else 0
        await super().shutdown(sockets)


def serve(options: Options) -> None:
    """Until SIGINT or SIGTERM. Connections are refused until the table is ready."""
    with _bound(options.host, options.port) as listener:
        check_store()
        if options.allow_run:
            keep_tidy()
        gc.freeze()  # A collection then holds requests up only for what is loaded from here on.
        config = uvicorn.Config(
            make_app(Service(options)),
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_FINISHING_SECONDS,
        )
        server = _Server(config)
        # uvicorn raises its signal again at the end, which would kill the writer of traces.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        server.run([listener])


def _bound(host: str, port: int) -> socket.socket:
    """First of all, so that a port in use is reported before a long compile."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    if not hasattr(socket, "SO_EXCLUSIVEADDRUSE"):  # On Windows it would let two servers bind.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
    try:
        listener.bind((host, port))
    except (OSError, TypeError) as error:
        listener.close()
        cause = f"cannot listen on {host}:{port} ({getattr(error, 'strerror', error)})"
        raise RoutekitError(cause, "choose another --port or --host") from None
    return listener
