"""Signs that a model's loop is getting nowhere."""

import json
from typing import Any

from routekit.core.table import Route
from routekit.orchestration.record.journal import Stop
from routekit.orchestration.record.state import Step

PATIENCE = 3


class Probes:
    def __init__(self) -> None:
        self._last_call: tuple[str, dict[str, Any]] | None = None
        self._hand_offs: list[str] = []
        self._seen: set[str] = set()
        self._stale = 0

    def is_repeat(self, route: Route, arguments: dict[str, Any]) -> bool:
        last, self._last_call = self._last_call, (route.id, arguments)
        return last == self._last_call

    def stop_ping_pong(self, route: Route) -> None:
        """A third hand-off may be a fair review, but a fourth between the same two is a loop."""
        is_agent = route.kind == "agent" or route.delegates
        self._hand_offs = [*self._hand_offs[-3:], route.id] if is_agent else []
        if len(set(self._hand_offs)) == 2 and self._hand_offs[:2] == self._hand_offs[2:]:
            raise Stop(f"the task was being handed back and forth ({' -> '.join(self._hand_offs)})")

    def observe(self, steps: list[Step]) -> None:
        """A turn is progress if it had an effect, or brought a new result or error."""
        found = {json.dumps([step.result, step.error], sort_keys=True) for step in steps}
        acted = any(step.risky and step.status in ("ok", "empty") for step in steps)
        self._stale = 0 if acted or found - self._seen else self._stale + 1
        self._seen |= found

    def is_stuck(self) -> bool:
        """True once for each run of turns with nothing new."""
        stuck = self._stale >= PATIENCE
        self._stale = 0 if stuck else self._stale
        return stuck
