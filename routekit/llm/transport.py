"""One call through litellm, cut off at a deadline and at a size.

A blocking call cannot be stopped from outside, and its timeout starts again with each byte. So
calls run as tasks on one background event loop, where cancelling one closes its connection.
"""

import asyncio
import atexit
import math
import os
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any

import aiohttp
import httpx

from routekit.core.background import Background
from routekit.llm.endpoint import TABLE_PROVIDERS, Model
from routekit.llm.failures import CallError, explained
from routekit.llm.library import Loan, in_our_call, litellm, quietly

MAX_BODY_BYTES = 8 * 2**20
_RETRIES = 2
_REDIRECTS = (301, 302, 303, 307, 308)
_TAKE_A_CLIENT = ("anthropic", "gemini")
"""The providers whose chat calls ignore a shared session."""

_reply_headers: ContextVar[httpx.Headers] = ContextVar("reply_headers")
_starting = threading.Lock()


class Transport:
    def __init__(self) -> None:
        self._litellm = litellm()
        self._guard = Loan(httpx.AsyncClient, "send", _guarded)
        self._background = Background("routekit-llm")
        self._session = self._background.wait(self._open())
        self._process = os.getpid()
        atexit.register(self._close)

    def call(self, function: str, model: Model, seconds: float, **arguments: Any) -> Any:
        """`function` is litellm's `acompletion` or `aembedding`. Raises RoutekitError."""
        provider = model.provider()
        if provider in _TAKE_A_CLIENT:
            arguments["client"] = self._client
        elif provider.startswith("ollama"):
            # An unlisted model is looked up by a blocking call, which may go to another address.
            self._litellm.model_cost.setdefault(model.name, {"litellm_provider": provider})
        arguments = {"drop_params": True, **arguments, **model.endpoint.arguments()} | {
            "model": model.name,
            "timeout": math.ceil(seconds) + 1,  # litellm builds a client for each distinct value.
            "max_retries": 0,
            "num_retries": 0,  # These would repeat any failure, and ignore Retry-After.
            "shared_session": self._session,
        }
        deadline = time.monotonic() + seconds

        async def call() -> Any:
            with quietly(), nullcontext() if self._has_session(function, provider) else self._guard:
                return await self._patiently(function, arguments, deadline)

        try:
            return self._background.wait(call(), seconds)
        except TimeoutError as error:
            raise explained(error) from None

    async def _patiently(self, function: str, arguments: Mapping[str, Any], deadline: float) -> Any:
        """Waits as litellm's own router does, unless the deadline would pass meanwhile."""
        utils, retries = self._litellm.utils, _RETRIES
        while True:
            _reply_headers.set(headers := httpx.Headers())
            try:
                return await getattr(self._litellm, function)(**arguments)
            except Exception as error:  # litellm's errors have no common base.
                fault = explained(error)
            pause = max(
                utils.calculate_retry_after(retries, _RETRIES, headers),
                utils._get_retry_after_from_exception_header(headers) or 0,  # Not cut at a minute.
            )
            if not (fault.busy and retries and time.monotonic() + pause < deadline):
                raise fault
            retries -= 1
            await asyncio.sleep(pause)

    def _has_session(self, function: str, provider: str) -> bool:
        """Whether litellm will send the call through our session, and not a client of its own."""
        return (
            function == "acompletion"
            and provider in TABLE_PROVIDERS
            and provider != "azure"
            and self._litellm.aclient_session is None
            and self._client.should_use_aiohttp_transport()
        )

    async def _open(self) -> aiohttp.ClientSession:
        # What these two load would otherwise be loaded during the first call, on its time.
        import openai.resources.chat  # noqa: F401
        from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler

        session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            middlewares=[_within_limits],
            read_bufsize=MAX_BODY_BYTES,
        )
        self._client = AsyncHTTPHandler(shared_session=session, follow_redirects=False)
        return session

    def _close(self) -> None:
        if self._process == os.getpid():
            self._background.wait(self._session.close())


def transport() -> Transport:
    """Takes seconds the first time, so ask for it before starting a clock."""
    with _starting:
        return _transport_of(os.getpid())


@cache
def _transport_of(_process: int) -> Transport:
    """A forked process has lost the loop's thread, and needs its own."""
    return Transport()


def _note_reply(status: int, headers: Mapping[str, str]) -> None:
    """On a redirect, httpx would send the request on with any key header but Authorization."""
    if status in _REDIRECTS:
        raise CallError("the endpoint redirects", "give the final address as the API base")
    if (pause := headers.get("retry-after", "")).isascii():  # Not every error of litellm's has it.
        _reply_headers.get()["retry-after"] = pause


def _guarded(send: Callable[..., Any]) -> Callable[..., Any]:
    """For the calls that litellm sends through a client of its own, which follows redirects.
    Other users of httpx pass straight through."""

    @wraps(send)
    async def guarded(client: httpx.AsyncClient, request: httpx.Request, **options: Any) -> Any:
        if not in_our_call.get():
            return await send(client, request, **options)
        response = await send(client, request, **options | {"follow_redirects": False})
        if response.status_code in _REDIRECTS:
            await response.aclose()
        _note_reply(response.status_code, response.headers)
        # For embeddings, litellm reads our 0 retries as 2 when it sets up OpenAI's client.
        response.headers["x-should-retry"] = "false"
        return response

    return guarded


async def _within_limits(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Lets the body gather unread in aiohttp's buffer, which stops filling soon past the limit."""
    response = await send(request)
    body = response.content
    try:
        _note_reply(response.status, response.headers)
        while body.total_bytes <= MAX_BODY_BYTES:
            if body.is_eof() or body.exception():
                return response
            await asyncio.sleep(0.002)
        raise CallError(f"its reply is over {MAX_BODY_BYTES // 2**20} MiB")
    except BaseException:
        response.close()
        raise
