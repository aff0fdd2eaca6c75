"""The SDK's server, over toolboxes that a transport provides."""

import threading
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from importlib.metadata import version
from typing import Any, TypeVar

import anyio
from mcp import MCPError
from mcp.server import Server, ServerRequestContext
from mcp.types import (
    CallToolRequestParams,
    CallToolResult,
    ElicitRequest,
    InputRequiredResult,
    ListToolsResult,
    PaginatedRequestParams,
)
from mcp.types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from routekit.core.errors import RequestError, RoutekitError
from routekit.orchestration.record.journal import halt_signal
from routekit.orchestration.record.state import Approval, Run
from routekit.server.mcp.consent import can_ask, question, verdict
from routekit.server.mcp.results import of_fault, of_run
from routekit.server.mcp.toolbox import Toolbox
from routekit.store.sql.database import StoreError

Value = TypeVar("Value")
Context = ServerRequestContext[Any]
OpenToolbox = Callable[[Context], AbstractContextManager[Toolbox]]
InThread = Callable[[Callable[[], Any]], Awaitable[Any]]


def make_server(open_toolbox: OpenToolbox, in_thread: InThread, *, elicit: bool) -> Server[Any]:
    """With `elicit`, the client's user may approve calls; the server then has only one client."""
    replies = _Replies(open_toolbox, in_thread, elicit)
    return Server(
        "routekit",
        version=version("routekit"),
        instructions="Most tools are not listed. Search for them with find_tools.",
        on_list_tools=replies.list_tools,
        on_call_tool=replies.call_tool,
    )


class _Replies:
    def __init__(self, open_toolbox: OpenToolbox, in_thread: InThread, elicit: bool) -> None:
        self._open_toolbox = open_toolbox
        self._in_thread = in_thread
        self._elicit = elicit
        self._asked: dict[str, tuple[str, dict[str, Any]]] = {}
        """By approval, the tool and arguments of the request that was answered with a question."""

    async def list_tools(self, ctx: Context, _: PaginatedRequestParams | None) -> ListToolsResult:
        return ListToolsResult(tools=await self._with_toolbox(ctx, Toolbox.tools))

    async def call_tool(
        self, ctx: Context, params: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult:
        try:
            return await self._call_tool(ctx, params)
        except StoreError as fault:
            return of_fault(fault.for_callers())
        except RoutekitError as fault:
            return of_fault(str(fault))

    async def _call_tool(
        self, ctx: Context, params: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult:
        call = (params.name, params.arguments or {})
        settled = params.request_state
        if settled is None:
            run = await self._with_toolbox(ctx, lambda toolbox: toolbox.use(*call))
        elif self._asked.pop(settled, None) == call:
            run = await self._settle(ctx, settled, (params.input_responses or {}).get(settled))
        else:
            raise RequestError("this request answers no question that was asked")
        if not isinstance(run, Run):
            return run
        asks = self._elicit and can_ask(ctx.session.client_capabilities)
        # A plan may need several approvals, and one that expired while it was shown is renewed.
        while asks and (approval := run.approval) and approval.id != settled:
            if ctx.protocol_version in MODERN_PROTOCOL_VERSIONS:
                # The client asks its user, and sends this request again with the answer.
                self._asked[approval.id] = call
                asked = ElicitRequest(params=question(approval))
                return InputRequiredResult(
                    input_requests={approval.id: asked}, request_state=approval.id
                )
            settled = approval.id
            run = await self._settle(ctx, settled, await _ask_now(ctx, approval))
        return of_run(run)

    async def _settle(self, ctx: Context, approval_id: str, answer: object) -> Run:
        return await self._with_toolbox(
            ctx, lambda toolbox: toolbox.settle(approval_id, verdict(answer))
        )

    async def _with_toolbox(self, ctx: Context, work: Callable[[Toolbox], Value]) -> Value:
        """If the request is cancelled, the call in progress ends and no other starts."""
        halt = threading.Event()

        def blocking() -> Value | RoutekitError:
            token = halt_signal.set(halt)
            try:
                with self._open_toolbox(ctx) as toolbox:
                    return work(toolbox)
            except RoutekitError as fault:  # The task group would wrap it.
                return fault
            finally:
                halt_signal.reset(token)

        async def halt_when_cancelled() -> None:
            try:
                await anyio.sleep_forever()
            finally:
                halt.set()

        async with anyio.create_task_group() as group:
            group.start_soon(halt_when_cancelled)
            value: Value | RoutekitError = await self._in_thread(blocking)
            group.cancel_scope.cancel()
        if isinstance(value, RoutekitError):
            raise value
        return value


async def _ask_now(ctx: Context, approval: Approval) -> object:
    """Before the protocol of 2026, a server sends its own request. A failed one is no answer."""
    form = question(approval)
    try:
        return await ctx.session.elicit_form(form.message, form.requested_schema, ctx.request_id)
    except (MCPError, ValidationError):
        return None
