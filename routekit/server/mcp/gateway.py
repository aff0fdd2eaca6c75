"""One client's session with a table. Its connections and allowances outlast edits to the table."""

import logging
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from routekit.core.errors import RoutekitError
from routekit.core.request import Scope
from routekit.core.table import Risk, Table
from routekit.orchestration.calls.approvals import pre_approvable
from routekit.orchestration.handlers.mcp.sessions import Sessions
from routekit.orchestration.record.state import Run
from routekit.routing.recording import process_origin
from routekit.routing.requests import Names, make_scope
from routekit.server.files.watch import Watched, files_state
from routekit.server.mcp.handover import Reception
from routekit.server.mcp.toolbox import Toolbox
from routekit.server.options import TableOptions
from routekit.server.tables.served import ServedTable

logger = logging.getLogger(__name__)

_RESULTS_KEPT = 32


@dataclass(frozen=True, slots=True)
class Limits:
    """As the operator named them. They are checked against the table once, at the start."""

    allow: Names | None
    groups: Names | None
    kinds: Names | None
    max_risk: Risk
    pre_approve: Sequence[str]

    def scope(self, table: Table) -> Scope:
        pre_approvable(table, self.pre_approve)
        return make_scope(table, self.allow, self.groups, self.kinds, self.max_risk)


class Gateway:
    def __init__(self, options: TableOptions, limits: Limits, user: str) -> None:
        self._options, self._limits, self._user = options, limits, user
        self._session = f"mcp-{secrets.token_hex(8)}"
        self._origin = process_origin()
        self._connections = Sessions()
        self._allowed: dict[str, object] = {}
        """By id, the definition of each route that the user has allowed for the session."""
        self._results: dict[str, Run] = {}
        self._reception: Reception | None = None
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._serving = False
        self.table = Watched(
            "table", lambda: files_state(options.table), self._load, ServedTable.retire
        )
        self._scope = limits.scope(self.table.value.router.table)
        self._serving = True
        threading.Thread(target=self.table.watch, args=[self._stop], daemon=True).start()

    @contextmanager
    def toolbox(self) -> Iterator[Toolbox]:
        with self.table.value.held() as router:
            yield Toolbox(
                router,
                self._scope,
                self._origin,
                pre_approved=self._unasked(router.table),
                user=self._user,
                session=self._session,
                results=self._results,
                on_waiting=self._open_reception,
                on_allowed=lambda name: self._allowed.update({name: _defined(router.table, name)}),
            )

    def finish_calls(self) -> None:
        """Waits for those that were approved in a terminal."""
        if self._reception:
            self._reception.finish_calls()

    def close(self) -> None:
        self._stop.set()
        if self._reception:
            self._reception.close()
        self.table.value.router.close()
        self._connections.close()

    def _load(self) -> ServedTable:
        served = ServedTable(self._options.table, "stable", self._options, aside=self._serving)
        served.router.connections = self._connections
        return served

    def _unasked(self, table: Table) -> list[str]:
        """An edit may have changed what the user allowed, or have made a route dangerous."""
        allowed = [
            name for name, was in self._allowed.copy().items() if was == _defined(table, name)
        ]
        routes = map(table.by_id.get, (*self._limits.pre_approve, *allowed))
        return [route.id for route in routes if route and route.risk == "write"]

    def _open_reception(self) -> None:
        with self._lock:
            try:
                self._reception = self._reception or Reception(self._session, self._approve)
            except (OSError, RoutekitError) as error:
                logger.warning("`routekit approve` will start its own servers: %s", error)

    def _approve(self, approval_id: str, for_session: bool) -> Run:
        with self.toolbox() as toolbox:
            run = toolbox.approve(approval_id, for_session=for_session)
        if run.status in ("done", "gave_up"):
            with self._lock:
                self._results[run.id] = run
                for oldest in list(self._results)[:-_RESULTS_KEPT]:
                    del self._results[oldest]
        return run


def _defined(table: Table, name: str) -> object:
    route = table.by_id.get(name)
    return route and (route, table.servers.get((route.handler or {}).get("mcp", {}).get("server")))
