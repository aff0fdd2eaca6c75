"""Stored runs. A run is one row, so each change, an approval included, is one atomic write."""

import json
import logging
import threading
import time
from itertools import groupby
from typing import Any, NamedTuple

from routekit.store.database import Database, StoreError, open_database, storable

logger = logging.getLogger(__name__)

_MIGRATIONS = (
    """
    CREATE TABLE runs (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        status TEXT NOT NULL,
        revision BIGINT NOT NULL,
        updated DOUBLE PRECISION NOT NULL,
        expires DOUBLE PRECISION NOT NULL,
        state TEXT NOT NULL
    );
    CREATE INDEX runs_by_owner ON runs (owner, updated);
    CREATE INDEX runs_by_expiry ON runs (expires);
    """,
    """
    ALTER TABLE runs ADD COLUMN lapses DOUBLE PRECISION;
    ALTER TABLE runs ADD COLUMN lapsed TEXT;
    CREATE INDEX runs_by_lapse ON runs (lapses);
    """,
)
_COLUMNS = "status, revision, updated, expires, state, lapses, lapsed"

State = dict[str, Any]
Row = tuple[Any, ...]


class Lapse(NamedTuple):
    """What a run becomes if nobody has taken it up by then."""

    at: float
    state: State


_waiting: list[tuple[Database, Row]] = []
_adding = threading.Lock()
_writing = threading.Lock()


def _database() -> Database:
    return open_database("runs", _MIGRATIONS)


def save_run(state: State, keep_days: float, lapse: Lapse | None = None) -> bool:
    """Writes the revision after the stored one. False means that another process wrote it first."""
    row = _row(state, keep_days, lapse)
    if state["revision"] == 1:
        _insert(_database(), [row])
        return True
    changed = _database().execute(
        f"UPDATE runs SET ({_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?)"
        " WHERE id = ? AND owner = ? AND revision = ?",
        (*row, state["revision"] - 1),
    )
    return changed == 1


def add_run_soon(state: State, keep_days: float) -> None:
    """For a first revision that nothing depends on, so that its caller need not wait for the disk.
    It is written before this process next reads a run, or ends."""
    entry = (_database(), _row(state, keep_days))
    with _adding:
        _waiting.append(entry)
        if len(_waiting) == 1:
            threading.Thread(target=_write_waiting, daemon=False).start()


def find_runs(limit: int = 1, **equal_to: str | None) -> list[State]:
    """The newest runs with the given `id`, `owner` or `status`. None matches any."""
    _write_waiting()
    if _database().row("SELECT 1 FROM runs WHERE lapses < ? LIMIT 1", (time.time(),)):
        _tidy(_database())
    wanted = {column: value for column, value in equal_to.items() if value is not None}
    conditions = "".join(f" AND {column} = ?" for column in wanted)
    rows = _database().rows(
        f"SELECT state FROM runs WHERE expires >= ?{conditions} ORDER BY updated DESC LIMIT ?",
        (time.time(), *wanted.values(), limit),
    )
    return [json.loads(state) for (state,) in rows]


def _row(state: State, keep_days: float, lapse: Lapse | None = None) -> Row:
    now = time.time()
    later = (lapse.at, json.dumps(lapse.state)) if lapse else (None, None)
    stored = (state["status"], state["revision"], now, now + keep_days * 86400, json.dumps(state))
    return (*stored, *later, state["id"], storable(state["owner"]))


def _insert(database: Database, rows: list[Row]) -> None:
    with database.transaction():
        _tidy(database)
        database.insert(f"runs ({_COLUMNS}, id, owner)", rows)


def _tidy(database: Database) -> None:
    now = time.time()
    with database.transaction():
        database.execute("DELETE FROM runs WHERE expires < ?", (now,))
        database.execute(
            "UPDATE runs SET status = 'gave_up', revision = revision + 1, state = lapsed,"
            " lapses = NULL, lapsed = NULL WHERE lapses < ?",
            (now,),
        )


def _write_waiting() -> None:
    with _writing:
        with _adding:
            batch, _waiting[:] = _waiting[:], []
        for database, entries in groupby(batch, key=lambda entry: entry[0]):
            try:
                _insert(database, [row for _, row in entries])
            except StoreError as error:
                logger.warning("a finished run was not stored: %s", error)
