"""Streamable HTTP, for `routekit serve` to mount behind its own checks."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.types import ASGIApp

from routekit.server.callers import caller_of
from routekit.server.http.endpoints.calls import origin_of
from routekit.server.mcp.protocol import Context, make_server
from routekit.server.mcp.toolbox import Toolbox
from routekit.server.service import Service


@asynccontextmanager
async def mcp_app(service: Service) -> AsyncIterator[ASGIApp]:
    """Stateless, so any replica can take any request. Approving takes another token than
    calling, so the calling client is never asked."""

    @contextmanager
    def open_toolbox(ctx: Context) -> Iterator[Toolbox]:
        assert ctx.request
        caller, origin = caller_of(ctx.request), origin_of(ctx.request, None)
        # In a roll-out a token stays with one table, so that it can call what it has found.
        served = service.table_for(caller, session="mcp")
        count = partial(service.metrics.count, served.variant)
        with served.held() as router:
            yield Toolbox(
                router,
                caller.scope,
                origin,
                service.may_run(caller),
                user=ctx.request.headers.get("routekit-user", ""),
                shared=True,
                on_decision=count,
            )

    manager = StreamableHTTPSessionManager(
        make_server(open_toolbox, service.in_thread, elicit=False),
        json_response=True,
        stateless=True,
        max_request_body_size=service.options.max_body_bytes,
        security_settings=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    async with manager.run():
        yield manager.handle_request
