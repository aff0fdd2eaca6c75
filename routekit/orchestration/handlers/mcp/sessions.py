"""`mcp`: a tool of an MCP server, through the official SDK. A session lasts until `close`."""

import asyncio
import hashlib
import json
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CONNECTION_CLOSED, INVALID_PARAMS, METHOD_NOT_FOUND, CallToolResult

from routekit.core.background import Background
from routekit.core.errors import RoutekitError
from routekit.orchestration.handlers.call import (
    Call,
    Prepared,
    RefusedError,
    Result,
    failed,
    from_output,
    returned,
    signature,
    timed_out,
    too_large,
)
from routekit.orchestration.handlers.mcp.process import Process
from routekit.orchestration.handlers.mcp.servers import Server, resolve
from routekit.orchestration.handlers.variables import Variables
from routekit.table.fields.templates import Filler

_MOST_PAGES = 1000
_SECONDS_TO_CONNECT = 60
_MOST_SESSIONS = 64
_RESULT_FIELDS = {"content", "structured_content", "is_error"}


class _Session:
    """The SDK's client must be entered and left by one task, so a task is kept to hold it."""

    def __init__(self, server: Server, base: Path) -> None:
        self.client: asyncio.Future[Client | Exception] = asyncio.Future()
        self.calls = 0
        self.process = None if "url" in server else Process(server, base)
        self.task = asyncio.create_task(self._hold(server))

    async def _hold(self, server: Server) -> None:
        try:
            async with _connect(server, self.process) as client:
                self.client.set_result(client)
                await asyncio.Event().wait()
        except Exception as error:
            if not self.client.done():
                self.client.set_result(error)


class Sessions:
    def __init__(self) -> None:
        self._background = Background("routekit-mcp")
        # Touched by the background loop alone, so these need no lock.
        self._current: dict[str, _Session] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def prepare(
        self, call: Call, handler: Mapping[str, Any], servers: Mapping[str, Server]
    ) -> Prepared:
        name, tool = handler["server"], handler["tool"]
        try:
            written = resolve(name, servers[name], call.base)
        except RoutekitError as fault:
            raise RefusedError(str(fault)) from None
        variables = Variables()
        variables.add_written(written)
        server = Filler({}, variable=variables.read).fill(written)
        # The checksum ties an approval to the server's definition without showing its secrets.
        checksum = hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]
        return Prepared(
            f"{signature(tool, call.arguments)} on the MCP server {name} ({checksum})",
            lambda: self._background.wait(self._call(call, server, tool, variables)),
        )

    def close(self) -> None:
        self._background.wait(self._leave_all())
        self._background.close()

    async def _call(self, call: Call, server: Server, tool: str, variables: Variables) -> Result:
        session = self._session(server, call)
        session.calls += 1
        sent, reused = False, session.client.done()
        try:
            async with asyncio.timeout(_SECONDS_TO_CONNECT):
                client = await asyncio.shield(session.client)
            if isinstance(client, Exception):
                raise client
            sent = True
            async with asyncio.timeout(call.route.timeout):
                return _result(call, await client.call_tool(tool, dict(call.arguments)), variables)
        except Exception as error:
            if isinstance(error, MCPError) and error.code in (INVALID_PARAMS, METHOD_NOT_FOUND):
                return failed(_describe(error, variables))
            # The server may be stuck or gone, so the next call starts a new one.
            self._current = {key: s for key, s in self._current.items() if s is not session}
            if sent and isinstance(error, TimeoutError):
                return timed_out(call)
            # It may have ended while it was idle, unless it is `close` that ends it.
            if sent and reused and not call.route.risky and not session.task.cancelling():
                return await self._call(call, server, tool, variables)
            cause = _describe(error, variables, None if sent else session.process)
            if not sent:
                return failed(f"the MCP server did not start or cannot be reached ({cause})")
            return failed(cause, cut_short=True)
        finally:
            session.calls -= 1
            if not session.calls and session not in self._current.values():
                session.task.cancel()

    def _session(self, server: Server, call: Call) -> _Session:
        """Each owner has its own, since a session holds state, such as a browser's logins."""
        key = json.dumps([call.caller.owner, server], sort_keys=True)
        if key not in self._current or self._current[key].task.done():
            session = self._current[key] = _Session(server, call.base)
            self._tasks.add(session.task)
            session.task.add_done_callback(self._tasks.discard)
        session = self._current[key] = self._current.pop(key)  # The latest used is last.
        for old in list(self._current)[:-_MOST_SESSIONS]:
            if not self._current[old].calls:
                self._current.pop(old).task.cancel()
        return session

    async def _leave_all(self) -> None:
        for task in self._tasks:
            if not task.cancelling():  # A second cancellation would cut the SDK's shutdown short.
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


def list_tools(
    name: str, declared: Server, base: Path, timeout: float
) -> tuple[str, list[dict[str, Any]]]:
    """The name that the server gives itself, and every page of its tools as wire JSON."""
    variables = Variables()
    written = resolve(name, declared, base)
    try:
        server = Filler({}, variable=variables.read).fill(written)
    except RefusedError as error:
        raise RoutekitError(f"cannot list the tools of `{name}` ({error})", "set it") from None
    process = None if "url" in server else Process(server, base)

    async def pages() -> tuple[str, list[dict[str, Any]]]:
        tools: list[dict[str, Any]] = []
        cursors: list[str | None] = [None]
        async with asyncio.timeout(timeout), _connect(server, process) as client:
            while len(cursors) == len(set(cursors)) <= _MOST_PAGES:
                page = await client.list_tools(cursor=cursors[-1])
                tools += page.model_dump(mode="json", by_alias=True, exclude_none=True)["tools"]
                if not page.next_cursor:
                    return (client.server_info.name if client.server_info else name), tools
                cursors.append(page.next_cursor)
        raise RefusedError("its list of tools never ends")

    try:
        return asyncio.run(pages())
    except Exception as error:
        cause = f"cannot list the tools of `{name}` ({_describe(error, variables, process)})"
        fix = "check that the server starts and answers"
        if re.search(r"/sse\b", server.get("url", "")):
            fix = "the older SSE transport is not supported, so use its streamable HTTP address"
        raise RoutekitError(cause, fix) from None


@asynccontextmanager
async def _connect(server: Server, process: Process | None) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        if not process:
            http = httpx2.AsyncClient(headers=server.get("headers"), timeout=None)
            await stack.enter_async_context(http)
            transport = streamable_http_client(server["url"], http_client=http)
            client = await stack.enter_async_context(Client(transport))
        else:
            # Early SDKs exit or hang on the newer protocol's first request, so theirs goes first.
            try:
                client = await stack.enter_async_context(Client(process.streams(), mode="legacy"))
            except Exception as error:
                if not isinstance(refusal := _innermost(error), MCPError) or _closed(refusal):
                    raise
                client = await stack.enter_async_context(Client(process.streams()))
        yield client


def _result(call: Call, reply: CallToolResult, variables: Variables) -> Result:
    wire = reply.model_dump(mode="json", by_alias=True, exclude_none=True, include=_RESULT_FIELDS)
    wire = variables.hide(wire, in_result=not reply.is_error)
    result = _read(call, wire)
    # Twice the limit, as a server sends structured content again as text.
    if result.cut_short or _size(wire) > 2 * call.max_bytes:
        return result
    return replace(result, reply=wire)


def _read(call: Call, wire: Mapping[str, Any]) -> Result:
    blocks = wire["content"]
    text = "\n".join(block["text"] for block in blocks if block["type"] == "text")
    if wire.get("isError"):
        return failed(text or "the tool reported an error")
    if any(block["type"] != "text" for block in blocks):
        value = blocks
    elif (value := wire.get("structuredContent")) is None:
        value = from_output(text)
    elif isinstance(value, dict) and list(value) == ["result"]:
        value = value["result"]  # How servers wrap a value that is not an object.
    return too_large(call) if _size(value) > call.max_bytes else returned(value)


def _size(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode())


def _innermost(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def _closed(error: BaseException) -> bool:
    return isinstance(error, MCPError) and error.code == CONNECTION_CLOSED


def _describe(error: BaseException, variables: Variables, process: Process | None = None) -> str:
    error = _innermost(error)
    # Of other errors only the kind is told: the text may quote a URL or a header.
    cause = str(error) if isinstance(error, MCPError | RefusedError) else type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        cause = error.strerror
    if process and (said := process.last_words(variables.used, ended_itself=_closed(error))):
        cause = said if _closed(error) else f"{cause}: {said}"
    return variables.hide(cause)
