"""Puts a batch of traces into the tables."""

import json
from collections import defaultdict
from typing import NamedTuple

from routekit.store.sql.database import Database
from routekit.store.traces.schema import Row, TableVersion, read_events

_COLUMNS = ", ".join(Row._fields)
_TRACES = f"traces ({_COLUMNS})"


class Entry(NamedTuple):
    version: TableVersion
    row: Row
    """For a run, what to add to its row."""
    event: bytes | None = None


def insert_entries(database: Database, entries: list[Entry]) -> None:
    """Call it in a transaction."""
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
    database.execute(
        "INSERT INTO trace_folders VALUES (?, ?) ON CONFLICT DO NOTHING",
        (version.folder, version.path),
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
