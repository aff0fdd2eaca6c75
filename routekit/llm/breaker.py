"""A circuit breaker on the error rate."""

import threading
import time
from collections import deque
from collections.abc import Callable

_WINDOW = 20
_LEAST_FAILURES = 4
_FIRST_PAUSE_SECONDS = 5.0
_LONGEST_PAUSE_SECONDS = 60.0


class Breaker:
    """Opens when half of the latest calls have failed. It then lets one call through after each
    pause, and closes when one succeeds."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._failed: deque[bool] = deque(maxlen=_WINDOW)
        self._pause = _FIRST_PAUSE_SECONDS
        self._next_probe: float | None = None

    def admits(self) -> bool:
        with self._lock:
            if self._next_probe is None:
                return True
            if self._clock() < self._next_probe:
                return False
            self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
            self._next_probe = self._clock() + self._pause
            return True

    def record(self, *, failed: bool) -> None:
        with self._lock:
            if self._next_probe is None:
                self._failed.append(failed)
                if sum(self._failed) >= max(_LEAST_FAILURES, len(self._failed) / 2):
                    self._pause = _FIRST_PAUSE_SECONDS
                    self._next_probe = self._clock() + self._pause
            elif not failed:
                self._failed.clear()
                self._next_probe = None
