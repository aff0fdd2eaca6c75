"""Notes that memory routes keep, each on the shelf of one user or session of one owner."""

import hashlib
import time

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
)


def _database() -> Database:
    return open_database("memory", _MIGRATIONS)


def add_note(owner: str, shelf: str, note: str) -> None:
    _database().execute(
        "INSERT INTO memories VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (owner, shelf, checksum) DO UPDATE SET written = excluded.written",
        (owner, shelf, _checksum(note), time.time(), note),
    )


def read_notes(owner: str, shelf: str) -> list[str]:
    """Newest first."""
    rows = _database().rows(
        "SELECT note FROM memories WHERE owner = ? AND shelf = ? ORDER BY written DESC",
        (owner, shelf),
    )
    return [note for (note,) in rows]


def remove_note(owner: str, shelf: str, note: str) -> None:
    _database().execute(
        "DELETE FROM memories WHERE owner = ? AND shelf = ? AND checksum = ?",
        (owner, shelf, _checksum(note)),
    )


def _checksum(note: str) -> str:
    """PostgreSQL cannot index a long text."""
    return hashlib.sha256(storable(note).encode()).hexdigest()
