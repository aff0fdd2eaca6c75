"""What one client may find, call and fetch. Blocking, and the same on every transport."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mcp.types import CallToolResult, Tool

from routekit.api import Router
from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import Scope
from routekit.core.table import Route
from routekit.orchestration.record.journal import RunStateError
from routekit.orchestration.record.state import Run
from routekit.orchestration.record.storage import RunNotFoundError
from routekit.routing.recording import Origin
from routekit.routing.requests import known_names, make_request
from routekit.routing.selection.definitions import description, input_schema
from routekit.routing.selection.messages import read_chat
from routekit.server.mcp.consent import Verdict
from routekit.server.mcp.results import of_run, of_value
from routekit.server.mcp.tools import CALL_TOOL, FIND_TOOLS, GET_RESULT, find_tools, pinned_tool
from routekit.table.fields.parameters import argument_errors


@dataclass(frozen=True, slots=True)
class Toolbox:
    router: Router
    scope: Scope
    origin: Origin
    may_run: bool = True
    pre_approved: Sequence[str] = ()
    user: str = ""
    session: str | None = None
    """For memory routes. Decisions have no session: the agent holds the conversation."""
    shared: bool = False
    """Whether several people may be behind the client."""
    on_decision: Callable[[Decision], None] | None = None
    results: Mapping[str, Run] = field(default_factory=dict)
    """Runs that ended in this process. The store has them masked, or without their text."""
    on_waiting: Callable[[], None] | None = None
    on_allowed: Callable[[str], None] | None = None
    """Takes the id of a route that the user has allowed for the session."""

    def tools(self) -> list[Tool]:
        find = find_tools(filter(self.scope.permits, self.router.table.routes))
        if not self.may_run:
            return [find]
        names = self.router.tool_names
        pinned = [r for r in self.router.table.routes if r.pinned and self._can_call(r)]
        return [find, CALL_TOOL, GET_RESULT, *(pinned_tool(r, names) for r in pinned)]

    def use(self, tool: str, arguments: Mapping[str, Any]) -> CallToolResult | Run:
        """A run is returned as it is, since it may be waiting for an approval."""
        own = (FIND_TOOLS, CALL_TOOL, GET_RESULT) if self.may_run else (FIND_TOOLS,)
        schemas = {each.name: each.input_schema for each in own}
        if tool not in schemas:  # Only then, since listing reads every route.
            known_names("tool", tool, [each.name for each in self.tools()])
        if route := self.router.tool_names.find(tool):
            return self._call(route, arguments)
        # Some providers make a model write null for each argument that it leaves out.
        arguments = {name: value for name, value in arguments.items() if value is not None}
        if errors := argument_errors(schemas[tool], arguments):
            raise RequestError("; ".join(errors))
        if tool == CALL_TOOL.name:
            return self._call(arguments["name"], arguments.get("arguments", {}))
        if tool == GET_RESULT.name:
            return of_run(self._stored(arguments["run_id"]))
        return of_value(self._find(**arguments))

    def settle(self, approval_id: str, verdict: Verdict | None) -> Run:
        """Acts on a person's answer. With none, or if `routekit approve` or `deny` came first,
        the run is given as it stands."""
        try:
            if verdict == "deny":
                return self.router.deny(approval_id, owner=self.origin.owner)
            if verdict:
                return self.approve(approval_id, for_session=verdict == "for the session")
        except RunStateError:
            pass
        run = self.router.get_run(approval_id, owner=self.origin.owner)
        return self.results.get(run.id, run)

    def approve(self, approval_id: str, *, for_session: bool) -> Run:
        run = self.router.approve(approval_id, owner=self.origin.owner)
        given = next(each for each in run.approvals if each.id == approval_id.strip())
        # One that was not used is void: the route is no longer the one that was shown.
        if for_session and self.on_allowed and (given.risk, given.state) == ("write", "used"):
            self.on_allowed(given.route)
        return run

    def _find(
        self,
        text: str | None = None,
        messages: Sequence[Any] = (),
        k: float | None = None,
        history: Any = None,
    ) -> dict[str, Any]:
        if text is None and not messages:
            raise RequestError("there is no `text` and no `messages`", "say what is wanted")
        last = [{"role": "user", "content": text}] if text else []
        chat = read_chat([*messages, *last] if messages else text or "")
        inquiry = self.router.cascade.read(make_request(chat.text, history, self.scope))
        decision = self.router.decide(inquiry, self.origin)
        if self.on_decision:
            self.on_decision(decision)
        # To JSON Schema, 5.0 is an integer.
        routes = self.router.selector.shortlist(
            inquiry, chat, None if k is None else int(k), decision
        )
        return {"tools": [self._found(route) for route in routes], "decision": decision.to_dict()}

    def _found(self, route: Route) -> dict[str, Any]:
        return {
            "name": route.id,
            "description": description(route, route.id),
            "inputSchema": input_schema(route),
            "risk": route.risk,
            **({"path": self.router.table.path_of(route)} if route.path else {}),
            **({} if self._can_call(route) else {"callable": False}),
        }

    def _call(self, name: str, arguments: Mapping[str, Any]) -> Run:
        if name not in self.router.table.by_id:
            route = self.router.table.by_id.get(self.router.tool_names.find(name) or "")
            name = route.id if route and self.scope.permits(route) else name
        run = self.router.call(
            name,
            arguments,
            scope=self.scope,
            pre_approve=self.pre_approved,
            owner=self.origin.owner,
            user=self.user,
            session=self.session,
            shared=self.shared,
            origin=self.origin,
        )
        if run.approval and self.on_waiting:
            self.on_waiting()
        return run

    def _stored(self, run_id: str) -> Run:
        """Only a direct call of a route on offer: the store holds the owner's other runs too."""
        run = self.router.get_run(run_id, owner=self.origin.owner)
        route = self.router.table.by_id.get(run.route or "")
        if not (route and self.scope.permits(route) and run.user == self.user):
            raise RunNotFoundError.of(run_id)
        return self.results.get(run.id, run)

    def _can_call(self, route: Route) -> bool:
        return self.may_run and self.scope.permits(route) and self.router.can_run(route.id)
