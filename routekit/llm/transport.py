"""One call through litellm, cut off at a deadline and at a size.

A blocking call cannot be stopped from outside, and its timeout starts again with each byte. So
calls run as tasks on one background event loop, where cancelling one closes its connection.
"""

import asyncio
import atexit
import math
import os
import threading
from collections.abc import Awaitable
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any

import aiohttp
import httpx

from routekit.core.background import Background
from routekit.core.errors import RoutekitError
from routekit.llm.endpoint import Model
from routekit.llm.library import litellm

MAX_BODY_BYTES = 8 * 2**20
_KEY_FIX = (
    "set the provider's own key variable, or ROUTEKIT_LLM_API_KEY, which is sent only with "
    "ROUTEKIT_LLM_API_BASE or to a model that you name yourself"
)
_FIXES = {401: _KEY_FIX, 403: _KEY_FIX, 404: "check the model's name and the endpoint's path"}

_TAKE_A_CLIENT = ("anthropic", "gemini")
"""The providers whose chat calls ignore a shared session."""

_in_our_call = ContextVar("in_our_call", default=False)
_starting = threading.Lock()


class CallError(RoutekitError):
    """Its text is our own, since a provider's message may quote the key."""

    def __init__(self, cause: str, fix: str = "", *, refused: str | None = None) -> None:
        super().__init__(cause, fix)
        self.refused = refused
        """If the request was refused for what it asked: `temperature`, or else `request`."""


class Transport:
    def __init__(self) -> None:
        self._litellm = litellm()
        _refuse_redirects()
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
        call = getattr(self._litellm, function)(
            model=model.name,
            timeout=math.ceil(seconds) + 1,  # litellm builds a client for each distinct value.
            max_retries=0,  # For OpenAI embeddings litellm reads 0 as 2, within the deadline.
            drop_params=True,
            shared_session=self._session,
            **model.endpoint.arguments(),
            **arguments,
        )
        try:
            return self._background.wait(_as_ours(call), seconds)
        except Exception as error:  # litellm's errors have no common base.
            raise _explained(error) from None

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
        self._client = AsyncHTTPHandler(shared_session=session)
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


async def _as_ours(call: Awaitable[Any]) -> Any:
    _in_our_call.set(True)
    return await call


@cache
def _refuse_redirects() -> None:
    """On a redirect, httpx sends the request on with any key header but Authorization. litellm has
    no setting against that, and builds its own clients for many providers, so the guard goes
    where they all pass. Other users of httpx in the process are not affected."""
    send = httpx.AsyncClient.send

    @wraps(send)
    async def guarded(
        client: httpx.AsyncClient, request: httpx.Request, **options: Any
    ) -> httpx.Response:
        if not _in_our_call.get():
            return await send(client, request, **options)
        options["follow_redirects"] = False
        response = await send(client, request, **options)
        if response.is_redirect:
            await response.aclose()
            raise CallError("the endpoint redirects", "give the final address as the API base")
        return response

    httpx.AsyncClient.send = guarded  # type: ignore[method-assign, assignment]


async def _within_limits(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Lets the body gather unread in aiohttp's buffer, which stops filling soon past the limit."""
    response = await send(request)
    body = response.content
    try:
        while body.total_bytes <= MAX_BODY_BYTES:
            if body.is_eof() or body.exception():
                return response
            await asyncio.sleep(0.002)
        raise CallError(f"its reply is over {MAX_BODY_BYTES // 2**20} MiB")
    except BaseException:
        response.close()
        raise


def _explained(error: Exception) -> CallError:
    chain: list[BaseException] = [error]
    while (earlier := chain[-1].__cause__ or chain[-1].__context__) and earlier not in chain:
        chain.append(earlier)
    if ours := next((link for link in chain if isinstance(link, CallError)), None):
        return ours
    if isinstance(error, TimeoutError):
        return CallError("it did not answer in time")
    if "Missing credentials" in str(error):  # litellm reports this as the server's own error.
        return CallError("no key is set", _KEY_FIX)
    if any(isinstance(link, OSError | aiohttp.ClientError) for link in chain):
        return CallError("it cannot be reached", "check the endpoint's address")
    status, refused = getattr(error, "status_code", 0), None
    if status in (400, 422, 501) or "response_format" in str(error):
        refused = "temperature" if "temperature" in str(error) else "request"
    return CallError(f"it failed ({type(error).__name__})", _FIXES.get(status, ""), refused=refused)
