"""JSON replies, and the one place where faults become statuses."""

from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from routekit.core.errors import RoutekitError
from routekit.orchestration.record.journal import RunStateError
from routekit.orchestration.record.storage import RunNotFoundError
from routekit.store.encoding import encode
from routekit.store.sql.database import StoreError
from routekit.store.traces.query import TraceNotFoundError


class ForbiddenError(RoutekitError):
    """The caller is known, and may not do this."""


_STATUSES = {
    ForbiddenError: 403,
    RunNotFoundError: 404,
    TraceNotFoundError: 404,
    RunStateError: 409,
}


def reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(encode(value), status, headers, "application/json")


def refusal(
    status: int, cause: str, fix: str = "", headers: Mapping[str, str] | None = None
) -> Response:
    return reply({"error": cause, "fix": fix}, status, headers)


async def fault_reply(_: Request, error: Exception) -> Response:
    match error:
        case StoreError():
            return refusal(503, error.for_callers(), "try again", {"Retry-After": "1"})
        case RoutekitError():
            return refusal(_STATUSES.get(type(error), 400), error.cause, error.fix)
        case RequestValidationError():
            return refusal(400, _first_problem(error), "see /openapi.json")
        case HTTPException():
            cause = error.detail.lower()
            return refusal(error.status_code, cause, "see /openapi.json", error.headers)
    return refusal(500, "the server failed", "see its log")


def _first_problem(error: RequestValidationError) -> str:
    problem = error.errors()[0]
    part, *steps = problem["loc"]
    return f"`{'.'.join(map(str, steps)) or part}`: {problem['msg'].removeprefix('Value error, ')}"
