"""Notes that memory routes keep, each on the shelf of one user or session of one owner."""

import hashlib
import time
from collections.abc import Mapping

from routekit.store.database import Database, open_database, storable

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
)


def _database() -> Database:
    return open_database("memory", _MIGRATIONS)


def add_note(owner: str, shelf: str, note: str) -> None:
    _database().execute(
        "INSERT INTO memories (owner, shelf, checksum, written, note) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (owner, shelf, checksum) DO UPDATE SET written = excluded.written",
        (owner, shelf, _checksum(note), time.time(), note),
    )


def read_notes(owner: str, shelf: str, encoder: str) -> dict[str, bytes | None]:
    """Newest first, each with its vector if that encoder has given it one."""
    rows = _database().rows(
        "SELECT note, CASE WHEN encoder = ? THEN vector END FROM memories"
        " WHERE owner = ? AND shelf = ? ORDER BY written DESC",
        (encoder, owner, shelf),
    )
    return dict(rows)


def keep_vectors(owner: str, shelf: str, encoder: str, vectors: Mapping[str, bytes]) -> None:
    """Beside their notes, so that forgetting a note removes its vector too."""
    with (database := _database()).transaction():
        for note, vector in vectors.items():
            database.execute(
                "UPDATE memories SET encoder = ?, vector = ?"
                " WHERE owner = ? AND shelf = ? AND checksum = ?",
                (encoder, vector, owner, shelf, _checksum(note)),
            )


def remove_note(owner: str, shelf: str, note: str) -> None:
    _database().execute(
        "DELETE FROM memories WHERE owner = ? AND shelf = ? AND checksum = ?",
        (owner, shelf, _checksum(note)),
    )


def _checksum(note: str) -> str:
    """PostgreSQL cannot index a long text."""
    return hashlib.sha256(storable(note).encode()).hexdigest()
