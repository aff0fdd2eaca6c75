"""Writes traces in batches, off the caller's thread. No failure here reaches the caller."""

import functools
import logging
import os
import threading
import time
from collections import deque
from pathlib import Path

from routekit.store.sql.database import store_location
from routekit.store.traces.insertion import Entry, insert_entries
from routekit.store.traces.retention import apply_retention
from routekit.store.traces.schema import trace_database
from routekit.store.traces.telemetry import open_exporter

__all__ = ["Entry", "TraceWriter", "trace_writer"]

log = logging.getLogger(__name__)

_WAIT_SECONDS = 0.2
_MOST_PENDING = 20_000
_REPORT_SECONDS = 60


class TraceWriter:
    def __init__(self, location: str | Path) -> None:
        self._location = location
        self._exporter = open_exporter()
        self.lost = 0
        """How many traces, and events of runs, this process has failed to store."""
        self._failing = False
        self._reported: float | None = None
        self._reset()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._pending: deque[Entry] = deque()
        self._ids: list[str] = []
        self._scheduled = threading.Lock()
        self._writing = threading.Lock()

    def new_id(self) -> str:
        """Random, but for three digits that a run of ids shares: a batch then changes a few pages
        of the index, where wholly random ids would each change one."""
        while True:
            try:
                return self._ids.pop()
            except IndexError:
                start, *ends = os.urandom(8 * 513).hex(" ", 8).split()
                self._ids = [start[:3] + end[3:] for end in ends]

    def add(self, entry: Entry) -> None:
        if len(self._pending) >= _MOST_PENDING:
            if _may_wait():
                self.flush()
            elif len(self._pending) >= 2 * _MOST_PENDING:
                self.report("the store is not keeping up")
                return
        self._pending.append(entry)
        if self._scheduled.acquire(blocking=False):
            try:
                # Not a daemon, so the process waits for it; unlike atexit, that also holds in a
                # multiprocessing worker.
                threading.Thread(target=self._flush_soon, daemon=False).start()
            except RuntimeError:  # The interpreter is shutting down.
                self._scheduled.release()
                self.flush()

    def flush(self) -> bool:
        """Writes what is waiting now, and says whether that worked."""
        with self._writing:
            entries = [self._pending.popleft() for _ in range(len(self._pending))]
            written = not entries or self._store(entries)
            if entries and self._exporter:
                self._exporter.export(entries)
            return written

    def report(self, error: Exception | str, lost: int = 1) -> None:
        """At the first loss, and then once a minute for as long as it goes on."""
        self.lost += lost
        now = time.monotonic()
        if self._reported is None or now - self._reported >= _REPORT_SECONDS:
            self._reported = now
            log.warning("traces are not being recorded (%d lost so far): %s", self.lost, error)

    def _flush_soon(self) -> None:
        threading.main_thread().join(_WAIT_SECONDS)  # Returns at once when the program ends.
        self._scheduled.release()
        self.flush()

    def _store(self, entries: list[Entry]) -> bool:
        try:
            database = trace_database(self._location)
            with database.transaction():
                insert_entries(database, entries)
        except Exception as error:
            self.report(error, len(entries))
            self._failing = True
            return False
        if self._failing:
            self._failing, self._reported = False, None
            log.warning("traces are being recorded again; %d were lost in all", self.lost)
        try:
            apply_retention(database)
        except Exception as error:
            self.report(error, 0)
        return True


def trace_writer() -> TraceWriter:
    """The one writer of the store that the environment names."""
    return _writer(store_location())


_writer = functools.cache(TraceWriter)


def _may_wait() -> bool:
    """A batch waits for a slow store, and loses nothing. A server's threads must go on serving."""
    import asyncio

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return threading.current_thread() is threading.main_thread()
    return False
