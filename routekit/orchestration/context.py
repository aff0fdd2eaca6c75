"""What the parts of a run share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from routekit.core.decision import LLMUsage
from routekit.core.request import Scope
from routekit.core.table import Route, Table
from routekit.llm.client import Answer, Check, Message
from routekit.orchestration.handlers.call import Call, Prepared
from routekit.orchestration.record.journal import Journal, Stop
from routekit.routing.router import BaseRouter

Model = Callable[[list[Message], Check], tuple[Answer, LLMUsage | None]]


class CanCall(Protocol):
    def has(self, route: Route) -> bool: ...

    def prepare(self, call: Call) -> Prepared: ...


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a task, a plan or an agent's work ended."""

    value: Any = None
    failure: str = ""
    """Why it was not finished. A value beside this is a partial answer."""
    remark: str = ""
    """What to know about a finished one, such as that a fallback gave the value."""
    denied: bool = False


@dataclass(frozen=True, slots=True)
class Context:
    router: BaseRouter
    journal: Journal
    handlers: CanCall
    model: Model | None
    delegate: Callable[["Context", str, Route, dict[str, Any]], Outcome]
    """Does the work of an agent or plan route, whose own calls come back through the gate."""
    task: str
    scope: Scope
    callers: tuple[str, ...] = ()
    """The agent and plan routes that led here, outermost first."""

    @property
    def table(self) -> Table:
        return self.router.table

    @property
    def within(self) -> str | None:
        return self.callers[-1] if self.callers else None

    def can_call(self, route: Route) -> bool:
        return self.scope.permits(route) and self.handlers.has(route)

    def route(self, name: str) -> Route:
        """A route that the record names, which an edit since then may have removed."""
        if name not in self.table.by_id:
            raise Stop(f"the table no longer has the route `{name}`")
        return self.table.by_id[name]
