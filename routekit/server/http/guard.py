"""What every request passes first: host, origin, token, concurrency and size, in that order."""

import asyncio
from functools import lru_cache
from time import perf_counter
from urllib.parse import urlsplit

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from routekit.server.http.replies import refusal
from routekit.server.options import is_loopback
from routekit.server.service import Service

PROBES = ("/healthz", "/readyz")
PUBLIC = (*PROBES, "/", "/page.js", "/views.js", "/page.css", "/openapi.json")
"""These hold nothing of a table's or a caller's."""

_BODY_SECONDS = 10
_JSON = (b"content-type", b"application/json")
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
_CLOSE = {"Connection": "close"}


class Guard:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service
        self._options = service.options
        self._is_own_host = lru_cache(maxsize=64)(self._knows_host)
        self._in_flight = 0
        service.metrics.in_flight.set_function(lambda: self._in_flight)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, metrics = perf_counter(), self._service.metrics

        async def counted_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
                endpoint = getattr(scope.get("route"), "path", "other")
                metrics.responses(endpoint, message["status"]).inc()
                metrics.response_seconds(endpoint).observe(perf_counter() - started)
            await send(message)

        headers = dict(scope["headers"])
        refused = self._foreign(scope["path"], headers)
        if refused or scope["path"] in PUBLIC:
            return await (refused or self._app)(scope, receive, counted_send)
        if refused := self._admit(scope, headers):
            return await refused(scope, receive, counted_send)
        self._in_flight += 1
        try:
            return await self._pass_on(scope, receive, counted_send)
        finally:
            self._in_flight -= 1

    def _foreign(self, path: str, headers: dict[bytes, bytes]) -> Response | None:
        """A web page can send requests to loopback, and read the replies by rebinding its name."""
        host, origin = headers.get(b"host", b"").lower(), headers.get(b"origin")
        # An orchestrator's probe names the replica by an address that nobody can list ahead.
        if not self._is_own_host(host) and not (path in PROBES and self._options.is_exposed):
            return refusal(403, "the Host header is not this server's", "see --allow-host")
        if origin is not None and origin.lower() not in (b"http://" + host, b"https://" + host):
            return refusal(403, "the request comes from another site's page")
        return None

    def _knows_host(self, header: bytes) -> bool:
        if not self._options.allowed_hosts and self._options.is_exposed:
            return True  # A token is needed here, which a rebound page does not have.
        try:
            host = urlsplit("//" + header.decode()).hostname or ""
        except ValueError:
            return False
        return is_loopback(host) or host in self._options.allowed_hosts

    def _admit(self, scope: Scope, headers: dict[bytes, bytes]) -> Response | None:
        scope["user"] = self._service.callers.value.identify(headers.get(b"authorization", b""))
        if scope["user"] is None:
            fix = "send the header `Authorization: Bearer TOKEN`"
            return refusal(401, "a valid token is needed", fix, {"WWW-Authenticate": "Bearer"})
        if self._in_flight >= self._options.max_concurrent and scope["path"] != "/metrics":
            return refusal(429, "the server is busy", "try again", {"Retry-After": "1"})
        if int(headers.get(b"content-length", 0)) > self._options.max_body_bytes:
            return self._too_large()
        if scope["path"].startswith("/v1/") and headers.get(_JSON[0]) != _JSON[1]:
            # Bodies are JSON whatever they are labelled, as `curl -d` labels them a form.
            scope["headers"] = [_JSON, *(h for h in scope["headers"] if h[0] != _JSON[0])]
        return None

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Reads the body first, so that one sent slowly or without end holds no place for long."""
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while more and len(body) <= self._options.max_body_bytes:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            cause = f"the body did not arrive within {_BODY_SECONDS} seconds"
            return await refusal(408, cause, headers=_CLOSE)(scope, receive, send)
        if len(body) > self._options.max_body_bytes:
            return await self._too_large()(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)

    def _too_large(self) -> Response:
        cause = f"the body is larger than {self._options.max_body_bytes:,} bytes"
        return refusal(413, cause, "send less, or raise --max-body")
