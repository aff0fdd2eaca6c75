"""A table's handlers, with the processes and connections that they keep between calls."""

import os
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

from routekit.core.table import Route
from routekit.orchestration.handlers.call import Call, Prepared, RefusedError
from routekit.routing.compiled import CompiledTable

# Each is imported on first need: the MCP SDK alone takes most of a second.
_KEEPERS = {"python": "Workers", "http": "Requests", "mcp": "Sessions"}


class Handlers:
    """Safe to share between threads."""

    def __init__(self, compiled: CompiledTable) -> None:
        self.bound: dict[str, Callable[..., Any]] = {}
        self._compiled = compiled
        self._open: dict[str, Any] = {}
        self._opening = threading.Lock()

    def has(self, route: Route) -> bool:
        return route.handler is not None or route.id in self.bound

    def prepare(self, call: Call) -> Prepared:
        """Raises RefusedError. Nothing runs until the gate says so."""
        if function := self.bound.get(call.route.id):
            from routekit.orchestration.handlers import bound

            return bound.prepare(call, function)
        assert call.route.handler
        ((kind, declared),) = call.route.handler.items()
        if kind in ("python", "command") and os.name != "posix":
            raise RefusedError(f"a `{kind}` handler needs Linux or macOS: bind a function instead")
        if kind == "command":
            from routekit.orchestration.handlers import command

            return command.prepare(call, declared)
        if kind == "memory":
            from routekit.orchestration.handlers import memory

            return memory.prepare(call, declared, self._compiled.encoder())
        if kind == "mcp":
            declared = {**declared, "definition": self._compiled.table.servers[declared["server"]]}
        prepared: Prepared = self._keeper(kind).prepare(call, declared)
        return prepared

    def close(self) -> None:
        """A later call opens what it needs again."""
        with self._opening:
            keepers, self._open = self._open, {}
        for keeper in keepers.values():
            keeper.close()

    def _keeper(self, kind: str) -> Any:
        with self._opening:
            if kind not in self._open:
                self._open[kind] = getattr(import_module(f"{__package__}.{kind}"), _KEEPERS[kind])()
            return self._open[kind]
