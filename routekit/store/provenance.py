"""Migrations that find the project of what was stored without one.

They read the rows as version 0.1.0 wrote them. What no run or trace accounts for keeps no
project, and `routekit claim` lists it. All that PostgreSQL holds is one project's already.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from routekit.store.privacy.masking import MASK
from routekit.store.project import folder_of, served_from, store_is_local
from routekit.store.runs.rows import runs_database
from routekit.store.sql.database import Database, StoreError
from routekit.store.traces.schema import trace_database

_TRACES = "traces JOIN trace_versions ON trace_versions.id = version"
_TRACE_FOLLOWS_SECONDS = 1
"""A turn's trace is stamped just after the turn."""


def place_turns(sessions: Database) -> None:
    turns = (
        sessions.rows("SELECT id, owner, session, written FROM session_turns")
        if store_is_local()
        else ()
    )
    for turn, owner, session, written in turns:
        traced = _from_traces(
            f"SELECT path FROM {_TRACES} WHERE at BETWEEN ? AND ? AND owner = ? AND session = ?"
            " ORDER BY at LIMIT 1",
            (written, written + _TRACE_FOLLOWS_SECONDS, owner, session),
        )
        project = served_from(owner) or folder_of(traced[0][0] if traced else None)
        sessions.execute("UPDATE session_turns SET project = ? WHERE id = ?", (project, turn))


def place_notes(memory: Database) -> None:
    """A note that two projects remembered goes to both."""
    notes = (
        memory.rows("SELECT owner, shelf, checksum, note FROM memories") if store_is_local() else ()
    )
    if not notes:
        return
    by_runs, by_traces = _Witnesses(_shown_by_runs()), _Witnesses(_shown_by_traces())
    for owner, shelf, checksum, note in notes:
        projects = {served_from(owner)} - {""} or by_runs.of((owner, json.loads(shelf)[0]), note)
        # A trace does not name the user, so of two projects it cannot say whose shelf this is.
        if not projects and len(traced := by_traces.of((owner,), note)) == 1:
            projects = traced
        where, key = "project = '' AND owner = ? AND shelf = ? AND checksum = ?", (owner, shelf)
        columns = "owner, shelf, checksum, written, note, encoder, vector"
        for project in projects:
            memory.execute(
                f"INSERT INTO memories (project, {columns})"
                f" SELECT ?, {columns} FROM memories WHERE {where}",
                (project, *key, checksum),
            )
        if projects:
            memory.execute(f"DELETE FROM memories WHERE {where}", (*key, checksum))


Keeper = tuple[str, ...]
Sighting = tuple[Keeper, Any, str]
"""Who made a call, its result, and the project."""


class _Witnesses:
    def __init__(self, sightings: Iterator[Sighting]) -> None:
        self._whole: dict[tuple[Keeper, str], set[str]] = defaultdict(set)
        self._masked: dict[Keeper, set[tuple[str, str]]] = defaultdict(set)
        for keeper, result, project in sightings:
            shown = result.get("remembered") if isinstance(result, dict) else None
            if project and isinstance(shown, str):
                self._whole[keeper, shown].add(project)
                if MASK in shown and shown.replace(MASK, "").strip():
                    self._masked[keeper].add((shown, project))

    def of(self, keeper: Keeper, note: str) -> set[str]:
        if whole := self._whole.get((keeper, note)):
            return whole
        fitting = {project for shown, project in self._masked[keeper] if _fits(shown, note)}
        return fitting if len(fitting) == 1 else set()  # Each may have had another password.


def _fits(masked: str, note: str) -> bool:
    first, *middle, last = masked.split(MASK)
    rest = note.removeprefix(first)
    for piece in middle:
        if piece not in rest:
            return False
        rest = rest[rest.index(piece) + len(piece) :]
    return note.startswith(first) and rest.endswith(last)


def _shown_by_runs() -> Iterator[Sighting]:
    sql = "SELECT project, state FROM runs WHERE state LIKE '%\"remembered\"%'"
    for project, state in runs_database().rows(sql):
        run = json.loads(state)
        for step in run["steps"]:
            yield (run["owner"], run["user"]), step["result"], project


def _shown_by_traces() -> Iterator[Sighting]:
    for owner, path, body in _from_traces(
        f"SELECT owner, path, trace_events.body FROM {_TRACES} JOIN trace_events ON"
        " trace = traces.id WHERE CAST(trace_events.body AS TEXT) LIKE '%\"remembered\"%'"
    ):
        yield (owner,), json.loads(body).get("result"), folder_of(path)


def _from_traces(sql: str, parameters: tuple[Any, ...] = ()) -> list[tuple[Any, ...]]:
    try:
        return trace_database().rows(sql, parameters)
    except StoreError:  # Damaged traces must not keep notes and sessions from opening.
        return []
