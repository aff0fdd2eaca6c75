"""What one client may find, call and fetch. Blocking, and the same on every transport."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mcp.types import CallToolResult, Tool

from routekit.api import Router
from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import Scope
from routekit.core.table import Route
from routekit.orchestration.journal import RunStateError
from routekit.orchestration.state import Run
from routekit.orchestration.storage import RunNotFoundError
from routekit.routing.recording import Origin
from routekit.routing.requests import known_names, make_request
from routekit.routing.shortlist import shortlist
from routekit.routing.tools import description, input_schema
from routekit.server.mcp.results import of_run, of_value
from routekit.server.mcp.tools import CALL_TOOL, FIND_TOOLS, GET_RESULT, pinned_tool
from routekit.table.parameters import argument_errors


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

    def tools(self) -> list[Tool]:
        if not self.may_run:
            return [FIND_TOOLS]
        names = self.router.tool_names
        pinned = [r for r in self.router.table.routes if r.pinned and self._can_call(r)]
        return [FIND_TOOLS, CALL_TOOL, GET_RESULT, *(pinned_tool(r, names) for r in pinned)]

    def use(self, tool: str, arguments: Mapping[str, Any]) -> CallToolResult | Run:
        """A run is returned as it is, since it may be waiting for an approval."""
        listed = {each.name: each for each in self.tools()}
        known_names("tool", tool, listed)
        if route := self.router.tool_names.find(tool):
            return self._call(route, arguments)
        # Some providers make a model write null for each argument that it leaves out.
        arguments = {name: value for name, value in arguments.items() if value is not None}
        if errors := argument_errors(listed[tool].input_schema, arguments):
            raise RequestError("; ".join(errors))
        if tool == CALL_TOOL.name:
            return self._call(arguments["name"], arguments.get("arguments", {}))
        if tool == GET_RESULT.name:
            return of_run(self._stored(arguments["run_id"]))
        return of_value(self._find(**arguments))

    def settle(self, approval_id: str, agreed: bool | None) -> Run:
        """Acts on a person's answer. With none, or if `routekit approve` or `deny` came first,
        the run is given as it stands."""
        decide = self.router.approve if agreed else self.router.deny
        try:
            if agreed is not None:
                return decide(approval_id, owner=self.origin.owner)
        except RunStateError:
            pass
        return self.router.get_run(approval_id, owner=self.origin.owner)

    def _find(self, text: str, k: float | None = None, history: Any = None) -> dict[str, Any]:
        request = make_request(text, history, self.scope)
        decision = self.router.decide(request, self.origin)
        if self.on_decision:
            self.on_decision(decision)
        # To JSON Schema, 5.0 is an integer.
        routes = shortlist(self.router, request, decision, None if k is None else int(k))
        return {"tools": [self._found(route) for route in routes], "decision": decision.to_dict()}

    def _found(self, route: Route) -> dict[str, Any]:
        return {
            "name": route.id,
            "description": description(route, route.id),
            "inputSchema": input_schema(route),
            "risk": route.risk,
            **({} if self._can_call(route) else {"callable": False}),
        }

    def _call(self, name: str, arguments: Mapping[str, Any]) -> Run:
        if name not in self.router.table.by_id:
            route = self.router.table.by_id.get(self.router.tool_names.find(name) or "")
            name = route.id if route and self.scope.permits(route) else name
        return self.router.call(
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

    def _stored(self, run_id: str) -> Run:
        """Only a direct call of a route on offer: the store holds the owner's other runs too."""
        run = self.router.get_run(run_id, owner=self.origin.owner)
        route = self.router.table.by_id.get(run.route or "")
        if not (route and self.scope.permits(route) and run.user == self.user):
            raise RunNotFoundError.of(run_id)
        return run

    def _can_call(self, route: Route) -> bool:
        return self.may_run and self.scope.permits(route) and self.router.can_run(route.id)
