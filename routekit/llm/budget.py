"""The time that a series of calls may take, and what they have used."""

import threading
import time
from dataclasses import replace

from routekit.core.decision import LLMUsage


class Budget:
    """Its clock starts with the first call, once litellm is loaded. Threads may share it."""

    def __init__(self, model: str, seconds: float) -> None:
        self.usage = LLMUsage(model, cost=0)
        self._seconds = seconds
        self._started: float | None = None
        self._lock = threading.Lock()

    def remaining(self) -> float:
        with self._lock:
            self._started = self._started or time.monotonic()
            left = self._started + self._seconds - time.monotonic()
        return min(max(left, 0), threading.TIMEOUT_MAX)

    def add_call(self, input_tokens: int, output_tokens: int, cost: float | None) -> None:
        with self._lock:
            used = self.usage
            self.usage = replace(
                used,
                calls=used.calls + 1,
                input_tokens=used.input_tokens + input_tokens,
                output_tokens=used.output_tokens + output_tokens,
                cost=None if cost is None or used.cost is None else round(used.cost + cost, 10),
                latency_ms=round(1000 * (time.monotonic() - (self._started or 0)), 1),
            )

    def add_repair(self) -> None:
        with self._lock:
            self.usage = replace(self.usage, repairs=self.usage.repairs + 1)
