"""Asks a second table after the first has answered. It changes no reply and no session."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from routekit.core.decision import Decision
from routekit.core.request import Request
from routekit.routing.recording import Origin
from routekit.server.metrics import Metrics
from routekit.server.tables.served import ServedTable

logger = logging.getLogger(__name__)

_MOST_WAITING = 256


class Shadow:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._pool = ThreadPoolExecutor(1)
        self._places = threading.Semaphore(_MOST_WAITING)

    def follow(self, table: ServedTable, request: Request, origin: Origin, real: Decision) -> None:
        """`request` holds the session's turns. One that cannot keep up is skipped, and counted."""
        if self._places.acquire(blocking=False):
            self._pool.submit(self._compare, table, request, origin, real)
        else:
            self._metrics.shadowed("skipped").inc()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _compare(
        self, table: ServedTable, request: Request, origin: Origin, real: Decision
    ) -> None:
        try:
            decision = table.router.cascade.decide(request)
            if recorder := table.router.recorder:
                # Under no owner: the caller was never given this decision.
                recorder.record(request, decision, replace(origin, owner=""))
            self._metrics.count(table.variant, decision)
            result = "same" if _choices(decision) == _choices(real) else "different"
        except Exception as error:
            logger.warning("the shadow table failed: %r", error)
            result = "failed"
        self._places.release()
        self._metrics.shadowed(result).inc()


def _choices(decision: Decision) -> list[str | None]:
    return [part.chosen for part in decision.parts]
