"""All that a running server holds: its tables, tokens, threads and metrics. Nothing of a caller's
is here, so any replica can take any request."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from routekit.core.cores import usable_cores
from routekit.core.decision import Decision
from routekit.core.request import EVERY_ROUTE, Request
from routekit.routing.recording import Origin
from routekit.server.callers import Caller, Callers
from routekit.server.files.watch import Watched, files_state
from routekit.server.metrics import Metrics
from routekit.server.options import Options
from routekit.server.tables.computing import Computing
from routekit.server.tables.rollout import Rollout
from routekit.server.tables.served import ServedTable
from routekit.server.tables.shadow import Shadow
from routekit.store.sessions import Session

logger = logging.getLogger(__name__)

Result = TypeVar("Result")


class Service:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.callers = Watched(
            "tokens file", lambda: files_state(options.tokens), lambda: Callers(options)
        )
        self.stable = Watched(
            "table",
            lambda: files_state(options.table),
            lambda: ServedTable(options.table, "stable", options),
            ServedTable.retire,
        )
        self._rollout = Rollout(options.rollout, options) if options.rollout else None
        self.metrics = Metrics(self.status)
        self._shadow = Shadow(self.metrics)
        # More threads than cores would only fight over the interpreter; those that wait do not.
        self._computing = Computing(min(usable_cores(), 4))
        self._waiting = ThreadPoolExecutor(options.max_concurrent)
        self._stop = threading.Event()
        self._warn_of_unknown_names()
        for watched in self._watched():
            threading.Thread(target=watched.watch, args=[self._stop], daemon=True).start()

    async def decide(
        self, caller: Caller, request: Request, origin: Origin
    ) -> tuple[Decision, ServedTable]:
        """The decision, and the table that made it."""
        served, shadow = self._tables_for(caller, origin.session)
        asked = request
        if shadow and origin.session:
            session = Session(origin.session, origin.owner, served.router.project)
            turns = await self.in_thread(session.turns)
            asked = replace(request, history=turns + request.history)
        decision = served.decide_at_once(request, origin)
        if decision is None and (served.waits or origin.session):
            decision = await self.in_thread(partial(served.router.decide, request, origin))
        elif decision is None:
            decision = await self._computing.decide(served.router, request, origin)
        self.metrics.count(served.variant, decision)
        if shadow:
            self._shadow.follow(shadow, asked, origin, decision)
        return decision, served

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._waiting, work)

    def table_for(self, caller: Caller, session: str) -> ServedTable:
        return self._tables_for(caller, session)[0]

    def tables(self) -> list[ServedTable]:
        """The stable one first."""
        second = self._rollout and self._rollout.table.value
        return [self.stable.value, second] if second else [self.stable.value]

    def may_run(self, caller: Caller) -> bool:
        return self.options.allow_run and caller.role == "run"

    def status(self) -> dict[str, Any]:
        tables = self.tables()
        share = self._rollout.plan.value.share if self._rollout else 0
        taken = share if tables[-1].variant == "candidate" else 0
        return {
            "tables": [
                {
                    "variant": served.variant,
                    "share": 1 - taken if served.variant == "stable" else share,
                    "fingerprint": served.router.table.fingerprint,
                    "routes": len(served.router.table.routes),
                    "llm": served.router.llm_model,
                }
                for served in tables
            ],
            "files": [
                {"name": watched.name, "reloads": watched.reloads, "faults": watched.faults}
                for watched in self._watched()
            ],
        }

    def close(self) -> None:
        """Waits for the work in progress."""
        self._stop.set()
        self._computing.close()
        self._waiting.shutdown()
        self._shadow.close()
        for served in self.tables():
            served.retire()

    def _tables_for(self, caller: Caller, session: str) -> tuple[ServedTable, ServedTable | None]:
        """The table that answers, and the one that is asked in shadow."""
        second = self._rollout.table_for(caller.name, session) if self._rollout else None
        if second and second.variant == "candidate":
            return second, None
        return self.stable.value, second

    def _watched(self) -> list[Watched[Any]]:
        watched: list[Watched[Any]] = [self.stable]
        if self.options.tokens:
            watched.append(self.callers)
        if self._rollout:
            watched += [self._rollout.plan, self._rollout.table]
        return watched

    def _warn_of_unknown_names(self) -> None:
        """Not a fault: a token may be ahead of its table, and such a name permits nothing."""
        known = [served.names(EVERY_ROUTE) for served in self.tables()]
        for caller in self.callers.value:
            for what, given in (("route", caller.scope.allow), ("group", caller.scope.groups)):
                for name in sorted(set(given or ()).difference(*(each[what] for each in known))):
                    logger.warning(
                        "the token `%s` names an unknown %s `%s`", caller.name, what, name
                    )
