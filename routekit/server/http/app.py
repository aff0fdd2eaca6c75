"""Puts the endpoints together behind the guard."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from routekit.core.errors import RoutekitError
from routekit.server.http.endpoints import operations, page, routing, runs, shapes, traces
from routekit.server.http.guard import PUBLIC, Guard
from routekit.server.http.mounting import LazyMCP
from routekit.server.http.replies import fault_reply
from routekit.server.service import Service


class _API(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """With the token, which the guard checks before FastAPI sees a request."""
        document = super().openapi()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for path, operations_at in document["paths"].items():
            for operation in operations_at.values():
                operation["security"] = [] if path in PUBLIC else [{"token": []}]
        return document


def make_app(service: Service) -> ASGIApp:
    mcp = LazyMCP(service)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await mcp.close()
        await asyncio.to_thread(service.close)

    faults = (RoutekitError, RequestValidationError, HTTPException, Exception)
    app = _API(
        title="routekit",
        version=version("routekit"),
        lifespan=lifespan,
        exception_handlers=dict.fromkeys(faults, fault_reply),
        responses={"default": {"model": shapes.Fault, "description": "A refusal or a fault."}},
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        docs_url=None,  # Both pages load their scripts from another site.
        redoc_url=None,
        # Its records could hold a request's text unmasked.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service = service
    for module in (routing, runs, traces, operations, page):
        app.include_router(module.api)
    app.router.add_route("/mcp", mcp, include_in_schema=False)  # type: ignore[arg-type]
    return Guard(app, service)
