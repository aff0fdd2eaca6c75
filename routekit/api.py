"""The public `Router`: routing, and carrying tasks out.

What only running needs is imported on first use, so that routing alone stays light.
"""

import os
import threading
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

from routekit.core.clock import parse_now
from routekit.core.errors import RoutekitError
from routekit.core.request import EVERY_ROUTE, Scope
from routekit.core.table import Risk
from routekit.routing.requests import History, Names, known_names, make_request, make_scope
from routekit.routing.router import BaseRouter

if TYPE_CHECKING:
    from routekit.core.decision import LLMUsage
    from routekit.llm.client import Answer, Check, Message
    from routekit.orchestration.handlers.mcp.sessions import Sessions
    from routekit.orchestration.handlers.registry import Handlers
    from routekit.orchestration.record.journal import Listener
    from routekit.orchestration.record.state import Run, Status
    from routekit.orchestration.record.storage import Saver
    from routekit.orchestration.runner import Runner
    from routekit.routing.recording import Origin
    from routekit.routing.selection.definitions import Format, ToolNames
    from routekit.routing.selection.messages import Messages
    from routekit.routing.selection.shortlist import Selector

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = Mapping[str, Any] | None

_opening = threading.Lock()


class Router(BaseRouter):
    """Safe to share between threads. Runs live in the store, so any process can take one up.

    Where `owner` is None, any owner's run is found. `on_event` gets each entry of the audit trail.
    """

    _running: "tuple[Handlers, Saver] | None" = None
    connections: "Sessions | None" = None
    """To MCP servers, where they must outlast this router. Whoever sets it closes it."""

    def select_tools(
        self,
        text: "str | Messages",
        k: int | None = None,
        *,
        format: "Format" = "openai",
        history: History | None = None,
        allow: Names | None = None,
        groups: Names | None = None,
        kinds: Names | None = None,
        max_risk: Risk = "dangerous",
    ) -> list[dict[str, Any]]:
        """The `k` likeliest routes (by default `top_k`) and any pinned ones, as tool definitions.
        For a list of messages, also those already called, and all in the table's order.
        No LLM is asked, since the caller's model makes the choice."""
        from routekit.routing.selection.definitions import definitions
        from routekit.routing.selection.messages import read_chat

        chat, scope = read_chat(text), make_scope(self.table, allow, groups, kinds, max_risk)
        routes = self.selector.shortlist(make_request(chat.text, history, scope), chat, k)
        if not isinstance(text, str):  # A provider's prompt cache is lost when tools swap places.
            routes.sort(key=lambda route: route.id)
        return definitions(routes, self.tool_names, format)

    async def aselect_tools(
        self, text: "str | Messages", k: int | None = None, **options: Any
    ) -> list[dict[str, Any]]:
        """`select_tools`, in a thread."""
        import asyncio

        return await asyncio.to_thread(self.select_tools, text, k, **options)

    def route_of_tool(self, name: str) -> str:
        """The id of the route that `select_tools` gave this name."""
        return self.tool_names.route(name)

    def arguments_of_tool(self, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """A model's arguments, under the route's own names where `select_tools` changed them."""
        from routekit.routing.selection.definitions import own_arguments

        return own_arguments(self.table.by_id[self.route_of_tool(name)], arguments)

    @cached_property
    def selector(self) -> "Selector":
        from routekit.routing.selection.shortlist import Selector

        return Selector(self, self.tool_names)

    @cached_property
    def tool_names(self) -> "ToolNames":
        from routekit.routing.selection.definitions import ToolNames

        return ToolNames(self.table.by_id)

    def run(
        self,
        task: str,
        arguments: Arguments = None,
        *,
        plan: str | None = None,
        route: str | None = None,
        scope: Scope = EVERY_ROUTE,
        pre_approve: Names = (),
        owner: str = "",
        user: str = "",
        session: str | None = None,
        shared: bool | None = None,
        now: datetime | str | None = None,
        origin: "Origin | None" = None,
        on_event: "Listener | None" = None,
    ) -> "Run":
        """Carries a task out until it is done, gives up, or needs an approval or an answer.

        `pre_approve` names write routes that need no approval. `user` and `session` scope memory,
        and the task is read as that session's next turn.
        `shared` says whether several people call, so that those who name no `user` must not share
        a memory. By default they do when there is a `session`. Relative dates count from `now`.
        """
        source = self.compiled.source
        return self._runner(on_event, origin).start(
            task,
            table=None if source.is_dict else str(source.base / _last_part(source.name)),
            arguments=arguments or {},
            plan=plan,
            route=route,
            scope=scope,
            pre_approved=pre_approve,
            project=self.project,
            owner=owner,
            user=user,
            session=session,
            shared=bool(session) if shared is None else shared,
            now=None if now is None else parse_now(now).isoformat(),
        )

    def call(self, route: str, arguments: Arguments = None, **options: Any) -> "Run":
        """One call of one route, checked, limited, approved and audited as any other. There is no
        model, fallback or question. `options` are those of `run`."""
        if route in self.table.by_id and isinstance(arguments, Mapping):
            arguments = self.arguments_of_tool(self.tool_names.name(route), arguments)
        return self.run(route, arguments, route=route, **options)

    def approve(
        self, approval_id: str, *, owner: str | None = None, on_event: "Listener | None" = None
    ) -> "Run":
        """Makes the call that was shown, once, and goes on with its run."""
        return self._runner(on_event).approve(self.get_run(approval_id, owner=owner), approval_id)

    def deny(
        self, approval_id: str, *, owner: str | None = None, on_event: "Listener | None" = None
    ) -> "Run":
        """Refuses the call that was shown. No fallback is taken."""
        return self._runner(on_event).deny(self.get_run(approval_id, owner=owner), approval_id)

    def answer(
        self,
        run_id: str,
        text: str = "",
        arguments: Arguments = None,
        *,
        owner: str | None = None,
        on_event: "Listener | None" = None,
    ) -> "Run":
        """Answers the question of a run that `needs_input`, and goes on with it."""
        run = self.get_run(run_id, owner=owner)
        return self._runner(on_event).answer(run, text, arguments or {})

    def resume(
        self, run_id: str, *, owner: str | None = None, on_event: "Listener | None" = None
    ) -> "Run":
        """Goes on with a run whose process died. No write that had started is made again."""
        from routekit.orchestration.record.storage import load_abandoned

        return self._runner(on_event).resume(load_abandoned(run_id, owner))

    async def arun(self, task: str, arguments: Arguments = None, **options: Any) -> "Run":
        """`run`, in a thread. Cancelling it lets the call in progress end, and starts no other."""
        return await _in_thread(partial(self.run, task, arguments, **options))

    async def aapprove(self, approval_id: str, **options: Any) -> "Run":
        return await _in_thread(partial(self.approve, approval_id, **options))

    async def adeny(self, approval_id: str, **options: Any) -> "Run":
        return await _in_thread(partial(self.deny, approval_id, **options))

    async def aanswer(
        self, run_id: str, text: str = "", arguments: Arguments = None, **options: Any
    ) -> "Run":
        return await _in_thread(partial(self.answer, run_id, text, arguments, **options))

    def get_run(self, run_id: str, *, owner: str | None = None) -> "Run":
        """The id of one of its approvals also finds it."""
        from routekit.orchestration.record.storage import load

        return load(run_id, owner)

    def list_runs(
        self, *, owner: str | None = None, status: "Status | None" = None, limit: int = 20
    ) -> "list[Run]":
        """This project's, newest first."""
        from routekit.orchestration.record.storage import latest

        return latest(owner, status, limit, [self.project])

    def handler(self, route: str) -> Callable[[Function], Function]:
        """A decorator that makes a function, sync or async, the route's handler in this process."""
        known_names("route", route, self.table.by_id)
        found = self.table.by_id[route]
        if found.delegates:
            raise RoutekitError(f"`{route}` is an agent or a plan", "remove its `handler` first")
        if not found.risk_stated:
            where = self.compiled.source_map.route(route)
            fix = "add `risk`, and use one of read, write, dangerous"
            raise RoutekitError(f"`{route}` is given a handler but has no `risk`", fix, where)

        def bind(function: Function) -> Function:
            self._resources()[0].bound[route] = function
            return function

        return bind

    def can_run(self, route: str) -> bool:
        """Whether the route has a handler, declared or bound."""
        known_names("route", route, self.table.by_id)
        return self._resources()[0].has(self.table.by_id[route])

    def close(self) -> None:
        """Ends warm workers and connections. Call it when no run is in progress."""
        if self._running:
            self._running[0].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _resources(self) -> "tuple[Handlers, Saver]":
        from routekit.orchestration.handlers.registry import Handlers
        from routekit.orchestration.record.storage import Saver

        with _opening:
            self._running = self._running or (
                Handlers(self.compiled, self.connections),
                Saver(self.table),
            )
            return self._running

    def _runner(self, listener: "Listener | None", origin: "Origin | None" = None) -> "Runner":
        from routekit.orchestration.runner import Runner
        from routekit.routing.recording import NO_ORIGIN

        handlers, save = self._resources()
        model = self._ask_model if self.cascade.llm else None
        return Runner(self, handlers, model, save, listener, origin or NO_ORIGIN)

    def _ask_model(self, messages: "list[Message]", check: "Check") -> "tuple[Answer, LLMUsage]":
        assert self.cascade.llm
        client = self.cascade.llm.client
        budget = client.budget(self.table.settings.run.llm_timeout)
        return client.ask(messages, budget, check), budget.usage


def _last_part(path: str) -> str:
    """Joined to the table's base, this stays right if the process has changed its folder."""
    return os.path.basename(os.path.abspath(path))  # noqa: PTH100, PTH119


async def _in_thread(work: "Callable[[], Run]") -> "Run":
    import asyncio

    from routekit.orchestration.handlers.bound import callers_loop
    from routekit.orchestration.record.journal import halt_signal

    loop, halt = asyncio.get_running_loop(), threading.Event()

    def in_own_context() -> "Run":
        callers_loop.set(loop)
        halt_signal.set(halt)
        return work()

    try:
        return await asyncio.to_thread(in_own_context)
    finally:
        halt.set()
