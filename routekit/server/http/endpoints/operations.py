"""Health, readiness, status and metrics."""

import asyncio

from fastapi import APIRouter, Request, Response
from prometheus_client.exposition import choose_encoder

from routekit.core.request import EVERY_ROUTE
from routekit.server.callers import caller_of
from routekit.server.http.endpoints.calls import service_of
from routekit.server.http.replies import ForbiddenError, reply
from routekit.store.project import store_is_local
from routekit.store.sql.database import StoreError
from routekit.store.traces.schema import trace_database

api = APIRouter(tags=["operations"])

_PROBE_SECONDS = 2


@api.get("/healthz")
async def health() -> Response:
    """200 while the process serves."""
    return reply({"status": "ok"})


@api.get("/readyz")
async def readiness(http: Request) -> Response:
    """503 while a shared store cannot be reached. `stale` is true while an edit is refused,
    and `degraded` names the encoder while routing has to do without it."""
    try:
        # Not the service's threads, which may all be taken.
        await asyncio.wait_for(asyncio.to_thread(check_store), _PROBE_SECONDS)
    except TimeoutError:
        raise StoreError(f"the store did not answer within {_PROBE_SECONDS} s") from None
    service = service_of(http)
    state = {"status": "ready", "stale": any(file["faults"] for file in service.status()["files"])}
    # Still 200: an outage of the encoder would take every replica out, though each can route.
    if any(served.router.cascade.retrieval.encoder_down for served in service.tables()):
        state["degraded"] = ["encoder"]
    return reply(state)


@api.get("/v1/status")
async def status(http: Request) -> Response:
    """The tables in service, and the faults of each file whose last edit was refused."""
    _check_unlimited(http)
    return reply(service_of(http).status())


@api.get("/metrics", response_class=Response)
async def metrics(http: Request) -> Response:
    """In Prometheus's text format."""
    _check_unlimited(http)
    encode, content_type = choose_encoder(http.headers.get("accept", ""))
    return Response(encode(service_of(http).metrics.registry), media_type=content_type)


def check_store() -> None:
    """Only a shared one: routing goes on where a local folder cannot be written."""
    if not store_is_local():
        trace_database().row("SELECT 1")


def _check_unlimited(http: Request) -> None:
    if caller_of(http).scope != EVERY_ROUTE:
        raise ForbiddenError("this is about every route", "use a token that has no limits")
