"""Runs and approvals. A token that starts runs never approves, and the other way round."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from routekit.api import Router
from routekit.orchestration.record import storage
from routekit.orchestration.record.state import Run
from routekit.server.callers import Caller, Role, caller_of
from routekit.server.http.endpoints import shapes
from routekit.server.http.endpoints.bodies import Answer, RunQuery, RunRequest, RunsQuery
from routekit.server.http.endpoints.calls import origin_of, scope_of, service_of
from routekit.server.http.endpoints.strict_json import StrictJSON
from routekit.server.http.replies import ForbiddenError, reply
from routekit.server.tables.served import ServedTable

api = APIRouter(prefix="/v1", tags=["runs"], route_class=StrictJSON)


@api.post("/runs", response_model=shapes.Run)
async def start_run(body: RunRequest, http: Request) -> Response:
    """Carries a task out until it is done, gives up, or needs an approval or an answer."""
    caller = _entitled(http, "run")
    start = partial(
        Router.run,
        task=body.task,
        arguments=body.arguments,
        plan=body.plan,
        route=body.route,
        scope=scope_of(http, body),
        owner=caller.owner,
        user=body.user,
        session=body.session or None,
        shared=True,
        now=body.now,
        origin=origin_of(http, body.session),
    )
    return await _advance(http, service_of(http).table_for(caller, body.session or ""), start)


@api.get("/runs", response_model=shapes.Runs)
async def list_runs(http: Request, query: Annotated[RunsQuery, Query()]) -> Response:
    """The caller's newest runs. An approver gets those of the callers that it approves for."""
    read = partial(storage.latest, _owners(http), query.status, query.limit)
    runs = await service_of(http).in_thread(read)
    return reply({"runs": [storage.concealed(run).to_dict() for run in runs]})


@api.get("/runs/{run_id}", response_model=shapes.Run)
async def read_run(run_id: str, http: Request, query: Annotated[RunQuery, Query()]) -> Response:
    """With its secrets masked, unless one who may approve its call asks to see them."""
    if query.reveal:
        return reply((await _run_to_settle(http, run_id)).to_dict())
    return reply(storage.concealed(await _find(http, run_id)).to_dict())


@api.post("/runs/{run_id}/answer", response_model=shapes.Run)
async def answer(run_id: str, body: Answer, http: Request) -> Response:
    """Answers the question of a run that `needs_input`."""
    run = await _own_run(http, run_id)
    step = partial(Router.answer, run_id=run.id, text=body.text, arguments=body.arguments)
    return await _advance(http, _table_of(http, run), step)


@api.post("/runs/{run_id}/resume", response_model=shapes.Run)
async def resume(run_id: str, http: Request) -> Response:
    """Goes on with a run whose replica died. No write that had started is made again."""
    run = await _own_run(http, run_id)
    return await _advance(http, _table_of(http, run), partial(Router.resume, run_id=run.id))


@api.post("/approvals/{approval_id}/approve", response_model=shapes.Run)
async def approve(approval_id: str, http: Request) -> Response:
    """Makes the call that was shown, once, and goes on with its run. A second try gets 409."""
    return await _settle(http, approval_id, Router.approve)


@api.post("/approvals/{approval_id}/deny", response_model=shapes.Run)
async def deny(approval_id: str, http: Request) -> Response:
    return await _settle(http, approval_id, Router.deny)


async def _settle(
    http: Request, approval_id: str, verdict: Callable[[Router, str], Run]
) -> Response:
    served = _table_of(http, await _run_to_settle(http, approval_id))
    return await _advance(http, served, lambda router: verdict(router, approval_id))


async def _run_to_settle(http: Request, name: str) -> Run:
    caller = _entitled(http, "approve")
    run = await _find(http, name)
    routes = _table_of(http, run).router.table.by_id
    route = routes.get(run.approval.route) if run.approval else None
    if route and not caller.scope.permits(route):
        raise ForbiddenError("the call is outside this token's limits", "ask another approver")
    return run


async def _advance(http: Request, served: ServedTable, step: Callable[[Router], Run]) -> Response:
    """The work goes on if the caller leaves, and its result can be read later."""

    def work() -> Run:
        with served.held() as router:
            return step(router)

    service = service_of(http)
    run = await service.in_thread(work)
    service.metrics.runs(served.variant, run.status).inc()
    return reply(run.to_dict(), headers={"Routekit-Variant": served.variant})


async def _own_run(http: Request, run_id: str) -> Run:
    """A run goes on with the limits that it started with, so a narrower token may not drive it."""
    caller = _entitled(http, "run")
    run = await _find(http, run_id)
    names = _table_of(http, run).names
    if not names(run.scope)["route"] <= names(caller.scope)["route"]:
        raise ForbiddenError("the run was started with wider limits than this token's")
    return run


async def _find(http: Request, name: str) -> Run:
    """Another's run is missing, just as one that never was."""
    return await service_of(http).in_thread(partial(storage.load, name, _owners(http)))


def _owners(http: Request) -> tuple[str, ...]:
    caller = caller_of(http)
    return caller.overseen or (caller.owner,)


def _table_of(http: Request, run: Run) -> ServedTable:
    """The table that started the run, while it is in service."""
    stable, *others = service_of(http).tables()
    own = (each for each in others if each.variant == "candidate" and str(each.path) == run.table)
    return next(own, stable)


def _entitled(http: Request, role: Role) -> Caller:
    if not service_of(http).options.allow_run:
        raise ForbiddenError("running handlers is switched off", "start with --allow-run")
    caller = caller_of(http)
    if caller.role != role:
        raise ForbiddenError(f"this token may not {role}", f"use one whose role is `{role}`")
    return caller
