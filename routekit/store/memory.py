"""Notes that memory routes keep, each on the shelf of one user or session."""

import hashlib
import json
import time
from collections.abc import Mapping
from typing import NamedTuple

from routekit.store.sql.database import Database, open_database, storable


def _place_notes(database: Database) -> None:
    from routekit.store.provenance import place_notes

    place_notes(database)


_MIGRATIONS = (
    """
    CREATE TABLE memories (
        owner TEXT NOT NULL,
        shelf TEXT NOT NULL,
        checksum TEXT NOT NULL,
        written DOUBLE PRECISION NOT NULL,
        note TEXT NOT NULL,
        PRIMARY KEY (owner, shelf, checksum)
    );
    """,
    """
    ALTER TABLE memories ADD COLUMN encoder TEXT;
    ALTER TABLE memories ADD COLUMN vector {bytes};
    """,
    """
    CREATE TABLE memories_by_project (
        project TEXT NOT NULL,
        owner TEXT NOT NULL,
        shelf TEXT NOT NULL,
        checksum TEXT NOT NULL,
        written DOUBLE PRECISION NOT NULL,
        note TEXT NOT NULL,
        encoder TEXT,
        vector {bytes},
        PRIMARY KEY (project, owner, shelf, checksum)
    );
    INSERT INTO memories_by_project
        SELECT '', owner, shelf, checksum, written, note, encoder, vector FROM memories;
    DROP TABLE memories;
    ALTER TABLE memories_by_project RENAME TO memories;
    """,
    _place_notes,
)
_ON_SHELF = "project = ? AND owner = ? AND shelf = ?"


class Shelf(NamedTuple):
    project: str
    owner: str
    user: str
    session: str | None = None
    """None for the user's own shelf, which outlasts sessions."""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.project, self.owner, json.dumps([self.user, self.session], ensure_ascii=False)


def _database() -> Database:
    return open_database("memory", _MIGRATIONS)


def add_note(shelf: Shelf, note: str, written: float | None = None) -> None:
    _database().execute(
        "INSERT INTO memories (project, owner, shelf, checksum, written, note)"
        " VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (project, owner, shelf, checksum) DO UPDATE SET written = excluded.written",
        (*shelf.key, _checksum(note), written or time.time(), note),
    )


def read_notes(shelf: Shelf, encoder: str) -> dict[str, bytes | None]:
    """Newest first, each with its vector if that encoder has given it one."""
    rows = _database().rows(
        "SELECT note, CASE WHEN encoder = ? THEN vector END FROM memories"
        f" WHERE {_ON_SHELF} ORDER BY written DESC",
        (encoder, *shelf.key),
    )
    return dict(rows)


def keep_vectors(shelf: Shelf, encoder: str, vectors: Mapping[str, bytes]) -> None:
    """Beside their notes, so that forgetting a note removes its vector too."""
    with (database := _database()).transaction():
        for note, vector in vectors.items():
            database.execute(
                f"UPDATE memories SET encoder = ?, vector = ? WHERE {_ON_SHELF} AND checksum = ?",
                (encoder, vector, *shelf.key, _checksum(note)),
            )


def remove_note(shelf: Shelf, note: str) -> None:
    _database().execute(
        f"DELETE FROM memories WHERE {_ON_SHELF} AND checksum = ?", (*shelf.key, _checksum(note))
    )


def notes_of(project: str) -> list[tuple[Shelf, str, float]]:
    """Each with the time at which it was written, oldest first."""
    rows = _database().rows(
        "SELECT owner, shelf, note, written FROM memories WHERE project = ? ORDER BY written",
        (project,),
    )
    return [(Shelf(project, owner, *json.loads(at)), note, when) for owner, at, note, when in rows]


def move_note(note: str, written: float, old: Shelf, new: Shelf) -> None:
    with _database().transaction():
        remove_note(old, note)
        add_note(new, note, written)


def _checksum(note: str) -> str:
    """PostgreSQL cannot index a long text."""
    return hashlib.sha256(storable(note).encode()).hexdigest()
