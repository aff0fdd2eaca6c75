"""A table's handlers, with the processes and connections that they keep between calls."""

import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from routekit.core.errors import RoutekitError
from routekit.core.extras import require_extra
from routekit.core.table import Route
from routekit.orchestration.handlers.call import Call, Prepared, RefusedError
from routekit.routing.compiling.compiled import CompiledTable

if TYPE_CHECKING:
    from routekit.orchestration.handlers.mcp.sessions import Sessions


class Closable(Protocol):
    def close(self) -> None: ...


Pool = TypeVar("Pool", bound=Closable)


class Handlers:
    """Safe to share between threads."""

    def __init__(self, compiled: CompiledTable, connections: "Sessions | None" = None) -> None:
        self._connections = connections
        self.bound: dict[str, Callable[..., Any]] = {}
        self._compiled = compiled
        self._pools: dict[type, Closable] = {}
        self._opening = threading.Lock()

    def has(self, route: Route) -> bool:
        return route.handler is not None or route.id in self.bound

    def prepare(self, call: Call) -> Prepared:
        """Raises RefusedError. Nothing runs until the gate says so.

        Each kind is imported on first need: the MCP SDK alone takes most of a second.
        """
        if function := self.bound.get(call.route.id):
            from routekit.orchestration.handlers import bound

            return bound.prepare(call, function)
        assert call.route.handler
        ((kind, declared),) = call.route.handler.items()
        match kind:
            case "python" | "command" if os.name != "posix":
                raise RefusedError(f"a `{kind}` handler needs Linux or macOS: bind a function")
            case "python":
                from routekit.orchestration.handlers.processes.python import Workers

                return self._pool(Workers).prepare(call, declared)
            case "command":
                from routekit.orchestration.handlers.processes import command

                return command.prepare(call, declared)
            case "http":
                from routekit.orchestration.handlers.http.requests import Requests

                return self._pool(Requests).prepare(call, declared)
            case "mcp":
                try:
                    require_extra("mcp", "an `mcp` handler")
                except RoutekitError as lack:
                    raise RefusedError(str(lack)) from None
                from routekit.orchestration.handlers.mcp.sessions import Sessions

                sessions = self._connections or self._pool(Sessions)
                return sessions.prepare(call, declared, self._compiled.table.servers)
        from routekit.orchestration.handlers.memory import notes

        return notes.prepare(call, declared, self._compiled.encoder())

    def close(self) -> None:
        """A later call opens what it needs again."""
        with self._opening:
            pools, self._pools = self._pools, {}
        for pool in pools.values():
            pool.close()

    def _pool(self, kind: type[Pool]) -> Pool:
        with self._opening:
            if kind not in self._pools:
                self._pools[kind] = kind()
            return cast(Pool, self._pools[kind])
