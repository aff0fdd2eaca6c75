"""A caller's own traces."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from routekit.core.request import EVERY_ROUTE
from routekit.server.callers import caller_of
from routekit.server.http.endpoints import shapes
from routekit.server.http.endpoints.bodies import TracesQuery
from routekit.server.http.endpoints.calls import service_of
from routekit.server.http.replies import reply
from routekit.store.traces.query import Trace, TraceFilter, find_trace, read_traces
from routekit.store.traces.writer import trace_writer

api = APIRouter(prefix="/v1", tags=["traces"])


@api.get("/traces", response_model=shapes.Traces)
async def list_traces(http: Request, query: Annotated[TracesQuery, Query()]) -> Response:
    """Newest first."""
    conditions = query.model_dump(exclude={"limit"})
    wanted = TraceFilter(owner=caller_of(http).owner, kinds=("decision", "run"), **conditions)
    traces = await _read(http, lambda: list(read_traces(wanted, limit=query.limit)))
    return reply({"traces": traces})


@api.get("/traces/{trace_id}", response_model=shapes.Trace)
async def read_trace(trace_id: str, http: Request) -> Response:
    """By its id, the start of it, or `last`."""
    wanted = TraceFilter(owner=caller_of(http).owner)
    (trace,) = await _read(http, lambda: [find_trace(trace_id, wanted)])
    return reply(trace)


async def _read(http: Request, find: Callable[[], list[Trace]]) -> list[dict[str, Any]]:
    def read() -> list[dict[str, Any]]:
        trace_writer().flush()
        traces = [trace.to_dict() for trace in find()]
        for trace in traces:
            del trace["table"]  # A path on the server.
            if caller_of(http).scope != EVERY_ROUTE:
                _drop_hits(trace)
        return traces

    return await service_of(http).in_thread(read)


def _drop_hits(part: dict[str, Any]) -> None:
    """Hits are of the whole table, so they would name routes outside a token's limits."""
    if "hits" in part:
        part["hits"] = []
    steps = [event["decision"] for event in part.get("events", ()) if "decision" in event]
    for inner in (*part.get("also", ()), *steps):
        _drop_hits(inner)
