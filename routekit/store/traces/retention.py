"""Removes old traces. Each route table's traces are held to that table's own limits."""

import math
import time
from collections.abc import Collection

from routekit.store.sql.database import Database, marks

_AT_ONCE = 2000
_OF_TABLE = "version IN (SELECT id FROM trace_versions WHERE path = ?)"


def apply_retention(database: Database, *, exactly: bool = False) -> int:
    """Returns how many traces went. Unless `exactly`, age waits until it is 0.1% over, and size
    is cut to 90%, so that a busy store does not prune at every write."""
    now, removed = time.time(), 0
    due = database.rows(
        "SELECT path, keep_seconds, max_size, size FROM trace_tables"
        " WHERE size > max_size OR oldest < ? - keep_seconds * ?",
        (now, 1.0 if exactly else 1.001),
    )
    for path, keep_seconds, max_size, size in due:
        room = 0.9 * max_size if size > max_size else max_size
        removed += _trim(database, path, now - keep_seconds, room)
    return removed


def keep_seconds(database: Database) -> dict[str, float]:
    return dict(database.rows("SELECT path, keep_seconds FROM trace_tables"))


def remove_before(database: Database, before: float, paths: Collection[str]) -> int:
    return sum(_trim(database, path, before, math.inf) for path in paths)


def _trim(database: Database, path: str, before: float, room: float) -> int:
    """In short transactions, between which others can write."""
    removed = 0
    while True:
        with database.transaction():
            count = _trim_some(database, path, before, room)
        removed += count
        if count < _AT_ONCE:
            return removed


def _trim_some(database: Database, path: str, before: float, room: float) -> int:
    totals = database.row("SELECT size, oldest FROM trace_tables WHERE path = ?", (path,))
    if totals is None:
        return 0
    size, oldest = totals
    rows = database.rows(
        f"SELECT id, at, size FROM traces WHERE at >= ? AND {_OF_TABLE} ORDER BY at LIMIT ?",
        (oldest, path, _AT_ONCE + 1),
    )
    ids = []
    for trace_id, at, trace_size in rows[:_AT_ONCE]:
        if at >= before and size <= room:
            break
        ids.append(trace_id)
        size -= trace_size
    if ids:
        database.execute(f"DELETE FROM trace_events WHERE trace IN ({marks(ids)})", ids)
        database.execute(f"DELETE FROM traces WHERE id IN ({marks(ids)})", ids)
    oldest = rows[len(ids)][1] if len(rows) > len(ids) else math.inf
    database.execute("DELETE FROM trace_versions WHERE path = ? AND used_at < ?", (path, oldest))
    if oldest == math.inf:
        database.execute("DELETE FROM trace_tables WHERE path = ?", (path,))
        database.execute("DELETE FROM trace_folders WHERE path = ?", (path,))
    else:
        database.execute(
            "UPDATE trace_tables SET size = ?, oldest = ? WHERE path = ?", (size, oldest, path)
        )
    return len(ids)
