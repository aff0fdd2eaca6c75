"""Stored runs. A run is one row, so each change, an approval included, is one atomic write."""

import functools
import json
import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, groupby
from typing import Any, NamedTuple

from routekit.store.project import folder_of, served_from, store_is_local
from routekit.store.sql.database import Database, StoreError, among, open_database, storable

logger = logging.getLogger(__name__)


def _place_runs(runs: Database) -> None:
    """Finds the project of each run that version 0.1.0 stored."""
    stored = runs.rows("SELECT id, owner, state FROM runs") if store_is_local() else ()
    for run_id, owner, state in stored:
        project = served_from(owner) or folder_of(json.loads(state)["table"])
        runs.execute("UPDATE runs SET project = ? WHERE id = ?", (project, run_id))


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
    """
    ALTER TABLE runs ADD COLUMN project TEXT NOT NULL DEFAULT '';
    CREATE INDEX runs_by_project ON runs (project, updated);
    """,
    _place_runs,
    "CREATE TABLE run_pulses (run TEXT PRIMARY KEY, beat DOUBLE PRECISION NOT NULL);",
)
_COLUMNS = "status, revision, updated, expires, state, lapses, lapsed"
_TIDY_SECONDS = 60

State = dict[str, Any]
Row = tuple[Any, ...]


class Lapse(NamedTuple):
    """What a run becomes if nobody has taken it up by then."""

    at: float
    state: State


_waiting: list[tuple[Database, Row]] = []
_adding = threading.Lock()
_writing = threading.Lock()


def runs_database() -> Database:
    return open_database("runs", _MIGRATIONS)


def save_run(state: State, keep_days: float, lapse: Lapse | None = None) -> bool:
    """Writes the revision after the stored one. False means that another process wrote it first."""
    row = _row(state, keep_days, lapse)
    if lapse:
        keep_tidy()
    if state["revision"] == 1:
        _insert(runs_database(), [row])
        return True
    changed = runs_database().execute(
        f"UPDATE runs SET ({_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?)"
        " WHERE id = ? AND owner = ? AND revision = ?",
        (*row[:-1], state["revision"] - 1),
    )
    return changed == 1


def add_run_soon(state: State, keep_days: float) -> None:
    """For a first revision that nothing depends on, so that its caller need not wait for the disk.
    It is written before this process next reads a run, or ends."""
    entry = (runs_database(), _row(state, keep_days))
    with _adding:
        _waiting.append(entry)
        if len(_waiting) == 1:
            threading.Thread(target=_write_waiting, daemon=False).start()


def find_runs(
    run_id: str | None = None,
    owners: Sequence[str] | None = None,
    status: str | None = None,
    limit: int = 1,
    projects: Sequence[str] | None = None,
) -> list[State]:
    """Newest first. A condition that is None does not apply."""
    _write_waiting()
    _tidy(database := runs_database())
    wanted = {"id = ?": run_id, "status = ?": status}
    given = {sql: [value] for sql, value in wanted.items() if value is not None}
    given |= [among("owner", owners), among("project", projects)]
    rows = database.rows(
        f"SELECT state, owner, project FROM runs WHERE {' AND '.join(given)}"
        " ORDER BY updated DESC LIMIT ?",
        (*chain.from_iterable(given.values()), limit),
    )
    return [json.loads(state) | {"owner": owner, "project": at} for state, owner, at in rows]


def run_projects() -> list[str]:
    _write_waiting()
    return [project for (project,) in runs_database().rows("SELECT DISTINCT project FROM runs")]


def move_run(run_id: str, project: str, owner: str) -> None:
    sql = "UPDATE runs SET project = ?, owner = ? WHERE id = ?"
    runs_database().execute(sql, (project, owner, run_id))


def rewrite_ended(
    change: Callable[[State], State], before: float, projects: Sequence[str] | None
) -> None:
    """In short transactions, between which others can write."""
    _write_waiting()
    _tidy(database := runs_database())
    where, values = among("project", projects)
    last = ""
    while rows := database.rows(
        "SELECT id, state FROM runs WHERE id > ? AND status IN ('done', 'gave_up')"
        f" AND updated < ? AND {where} ORDER BY id LIMIT 500",
        (last, before, *values),
    ):
        with database.transaction():
            for run_id, state in rows:
                if (changed := json.dumps(change(json.loads(state)))) != state:
                    database.execute("UPDATE runs SET state = ? WHERE id = ?", (changed, run_id))
        last = rows[-1][0]


def keep_tidy() -> None:
    """While this process lives, runs lapse on time even if nothing else uses the store."""
    _start_tidying(runs_database())


@functools.cache
def _start_tidying(database: Database) -> None:
    def tidy_for_ever() -> None:
        while True:
            time.sleep(_TIDY_SECONDS)
            with suppress(StoreError):  # Whoever next uses the store is told.
                _tidy(database)

    threading.Thread(target=tidy_for_ever, daemon=True).start()


def _row(state: State, keep_days: float, lapse: Lapse | None = None) -> Row:
    now = time.time()
    later = (lapse.at, json.dumps(lapse.state)) if lapse else (None, None)
    stored = (state["status"], state["revision"], now, now + keep_days * 86400, json.dumps(state))
    return (*stored, *later, state["id"], storable(state["owner"]), state["project"])


def _insert(database: Database, rows: list[Row]) -> None:
    with database.transaction():
        _tidy(database)
        database.insert(f"runs ({_COLUMNS}, id, owner, project)", rows)


def _tidy(database: Database) -> None:
    now = time.time()
    if not database.row("SELECT 1 FROM runs WHERE expires < ? OR lapses < ? LIMIT 1", (now, now)):
        return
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
