"""Writes traces in batches, off the caller's thread. No failure here reaches the caller."""

import functools
import json
import logging
import os
import threading
from collections import defaultdict, deque
from pathlib import Path
from typing import NamedTuple

from routekit.store.database import Database, store_location
from routekit.store.traces.retention import apply_retention
from routekit.store.traces.schema import Row, TableVersion, read_events, trace_database
from routekit.store.traces.telemetry import open_exporter

log = logging.getLogger(__name__)

_WAIT_SECONDS = 0.2
_MOST_PENDING = 20_000
_COLUMNS = ", ".join(Row._fields)
_TRACES = f"traces ({_COLUMNS})"


class Entry(NamedTuple):
    version: TableVersion
    row: Row
    """For a run, what to add to its row."""
    event: bytes | None = None


class TraceWriter:
    def __init__(self, location: str | Path) -> None:
        self._location = location
        self._exporter = open_exporter()
        self._failed = False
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

    def report(self, error: Exception | str) -> None:
        if not self._failed:
            self._failed = True
            log.warning("traces are not being recorded: %s", error)

    def _flush_soon(self) -> None:
        threading.main_thread().join(_WAIT_SECONDS)  # Returns at once when the program ends.
        self._scheduled.release()
        self.flush()

    def _store(self, entries: list[Entry]) -> bool:
        try:
            database = trace_database(self._location)
            with database.transaction():
                _write(database, entries)
            apply_retention(database)
        except Exception as error:
            self.report(error)
            return False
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


def _write(database: Database, entries: list[Entry]) -> None:
    database.insert(_TRACES, [entry.row for entry in entries if entry.event is None])
    runs = defaultdict(list)
    for entry in entries:
        if entry.event is not None:
            runs[entry.row.id].append(entry)
    for trace_id, added in runs.items():
        _add_to_run(database, trace_id, added)
    for key, version in {entry.row.version: entry.version for entry in entries}.items():
        _account(database, version, [entry.row for entry in entries if entry.row.version == key])


def _add_to_run(database: Database, trace_id: str, added: list[Entry]) -> None:
    """A run that resumed in another process may get here before the part that paused it."""
    database.insert("trace_events (trace, body)", [(trace_id, entry.event) for entry in added])
    last = read_events(database, trace_id)[-1]
    stored = database.rows(f"SELECT {_COLUMNS} FROM traces WHERE id = ?", (trace_id,))
    rows = [*map(Row._make, stored), *(entry.row for entry in added)]
    costs = [row.cost for row in rows if row.cost is not None]
    whole = min(rows, key=lambda row: row.at)._replace(
        outcome=last["status"] if last["event"] == "ended" else "running",
        text=next(filter(None, (row.text for row in rows)), None),
        tokens=sum(row.tokens for row in rows),
        cost=sum(costs) if len(costs) == len(rows) else None,
        size=sum(row.size for row in rows),
    )
    database.execute("DELETE FROM traces WHERE id = ?", (trace_id,))
    database.insert(_TRACES, [whole])


def _account(database: Database, version: TableVersion, rows: list[Row]) -> None:
    """Keeps the running totals that let retention do nothing until something is due."""
    times = [row.at for row in rows]
    if not database.execute(
        "UPDATE trace_versions SET used_at = CASE WHEN used_at > ? THEN used_at ELSE ? END"
        " WHERE id = ?",
        (max(times), max(times), version.id),
    ):
        identity = (version.id, version.path, version.fingerprint, version.variant)
        database.execute(
            "INSERT INTO trace_versions VALUES (?, ?, ?, ?, ?, ?)",
            (*identity, max(times), json.dumps(version.routes)),
        )
    settings = version.settings
    terms = (settings.keep_days * 86_400, int(min(settings.max_megabytes * 2**20, 2**62)))
    database.execute(
        """INSERT INTO trace_tables VALUES (?, ?, ?, ?, ?) ON CONFLICT (path) DO UPDATE SET
            keep_seconds = excluded.keep_seconds, max_size = excluded.max_size,
            size = trace_tables.size + excluded.size,
            oldest = CASE WHEN excluded.oldest < trace_tables.oldest
                THEN excluded.oldest ELSE trace_tables.oldest END""",
        (version.path, *terms, sum(row.size for row in rows), min(times)),
    )
