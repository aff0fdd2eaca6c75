"""Decisions."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response

from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.routing.requests import make_request
from routekit.server.callers import caller_of
from routekit.server.http.endpoints import shapes
from routekit.server.http.endpoints.bodies import BatchRequest, RouteRequest
from routekit.server.http.endpoints.calls import origin_of, scope_of, service_of
from routekit.server.http.endpoints.strict_json import StrictJSON
from routekit.server.http.replies import reply
from routekit.server.tables.served import ServedTable

api = APIRouter(prefix="/v1", tags=["routing"], route_class=StrictJSON)

_AT_ONCE = 32
"""Of one batch, so that it takes turns with other callers."""


@api.post("/route", response_model=shapes.Decision)
async def route(body: RouteRequest, http: Request) -> Response:
    """Decides one request. Nothing is executed. `Routekit-Variant` names the table that did."""
    decision, served = await _decide(body, http)
    return reply(decision.to_dict(), headers={"Routekit-Variant": served.variant})


@api.post("/route/batch", response_model=shapes.Decisions)
async def route_batch(body: BatchRequest, http: Request) -> Response:
    """Decides each request. One that cannot be routed has its fault in its place."""
    results: list[dict[str, Any]] = [{}] * len(body.requests)
    waiting = enumerate(body.requests)

    async def work() -> None:
        for place, each in waiting:
            try:
                results[place] = (await _decide(each, http))[0].to_dict()
            except RequestError as fault:
                results[place] = {"error": fault.cause, "fix": fault.fix}
            await asyncio.sleep(0)

    # Each turn of a session waits for the one before it.
    workers = 1 if any(each.session for each in body.requests) else _AT_ONCE
    await asyncio.gather(*(work() for _ in range(workers)))
    return reply({"decisions": results})


async def _decide(body: RouteRequest, http: Request) -> tuple[Decision, ServedTable]:
    request = make_request(body.text, body.history, scope_of(http, body), body.now)
    return await service_of(http).decide(caller_of(http), request, origin_of(http, body.session))
