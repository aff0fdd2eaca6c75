"""Bodies are read as a line of a case file is, so each interface refuses the same things."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from routekit.core.errors import Location
from routekit.system.files import decode
from routekit.table.limits import MAX_DEPTH, too_deep
from routekit.table.syntax.json_text import parse_json


class _Parsed(Request):
    """Holds a body that is already parsed: FastAPI would hide the cause of a fault in `json`."""

    data: bytes
    value: Any

    async def body(self) -> bytes:
        return self.data

    async def json(self) -> Any:
        return self.value


class StrictJSON(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def parse_first(given: Request) -> Response:
            request = _Parsed(given.scope, given.receive)
            request.data = await given.body()
            request.value = _parse(request.data) if request.data else None
            return await handle(request)

        return parse_first


def _parse(data: bytes) -> Any:
    value = parse_json(decode(data, Location("body")))
    level = [value]
    for _ in range(MAX_DEPTH):
        nested = [each for each in level if isinstance(each, list | dict)]
        if not nested:
            return value
        level = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
    raise too_deep(None)
