"""The embedded store: a private SQLite file for each component."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from routekit.store.sql.engine import Connection, Keeping

_LONGEST_WAIT = 6
"""Times `patience`, however busy others keep the file."""
_SYNCHRONOUS = {"durable": "FULL", "quick": "NORMAL", "fleeting": "OFF"}


def wal_is_safe(version: tuple[int, int, int]) -> bool:
    """Elsewhere a writer that races a checkpoint can corrupt the file: sqlite.org/wal.html."""
    backports = {(3, 44): 6, (3, 50): 7}
    return version >= (3, 51, 3) or version[2] >= backports.get(version[:2], version[2] + 1)


class _Connection:
    """Waits `patience` seconds for a lock that is stuck, and longer while others are taking turns.

    SQLite's own timeout cannot tell the two apart, and does not apply to a change of journal mode.
    """

    def __init__(self, path: Path, patience: float) -> None:
        self._files = (path, path.with_name(f"{path.name}-wal"))
        self._patience = patience
        self._sqlite = sqlite3.connect(
            path, timeout=0.05, isolation_level=None, check_same_thread=False
        )

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> sqlite3.Cursor:
        began = changed = time.monotonic()
        seen = None
        while True:
            try:
                return self._sqlite.execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                now = time.monotonic()
                written = list(map(_last_written, self._files))
                if written != seen:
                    seen, changed = written, now
                if now > min(changed + self._patience, began + _LONGEST_WAIT * self._patience):
                    raise
            time.sleep(0.005)

    def close(self) -> None:
        self._sqlite.close()


class SQLite:
    fix = (
        "check that it is writable and not locked, and that the disk has room; or set ROUTEKIT_HOME"
    )
    has_table = "SELECT 1 FROM sqlite_master WHERE name = ?"
    scrub = "PRAGMA wal_checkpoint(TRUNCATE)"
    # Threads queue for the one connection, which is quicker than polling for the file's lock.
    connections = 1

    def __init__(self, path: Path, keeping: Keeping, patience: float) -> None:
        self._keeping = keeping
        self._patience = patience
        self._path = path
        self.name = str(path)
        self.faults: tuple[type[Exception], ...] = (sqlite3.Error, OSError)
        self.column_types = {"serial": "INTEGER PRIMARY KEY", "bytes": "BLOB"}

    def connect(self) -> Connection:
        self._path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        with suppress(FileExistsError):  # SQLite gives its journals the same permissions.
            self._path.touch(mode=0o600, exist_ok=False)
        connection = _Connection(self._path, self._patience)
        try:
            _configure(connection, self._keeping)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def is_alive(self, connection: Any) -> bool:
        return True

    def begin(self, connection: Connection, *, migrating: bool) -> None:
        connection.execute("BEGIN IMMEDIATE")

    def start_afresh(self, fault: Exception) -> bool:
        """Removes a fleeting component's file, if `fault` says that it is damaged."""
        code = getattr(fault, "sqlite_errorcode", 0) & 0xFF
        if self._keeping != "fleeting" or code not in (
            sqlite3.SQLITE_CORRUPT,
            sqlite3.SQLITE_NOTADB,
        ):
            return False
        with suppress(OSError):
            for file in self._path.parent.glob(f"{self._path.name}*"):
                file.unlink()
        return True

    def dialect(self, sql: str) -> str:
        return sql


def _last_written(file: Path) -> int | None:
    with suppress(FileNotFoundError):
        return file.stat().st_mtime_ns
    return None


def _configure(connection: Connection, keeping: Keeping) -> None:
    if connection.execute("PRAGMA page_count").fetchall() == [(0,)]:
        connection.execute("PRAGMA auto_vacuum = FULL")  # Deleting gives the space back.
    # A write-ahead log keeps old copies of pages, and so the secrets of a run that has ended.
    logs = keeping != "durable" and wal_is_safe(sqlite3.sqlite_version_info)
    journal = "WAL" if logs else "TRUNCATE"
    connection.execute(f"PRAGMA journal_mode = {journal}").fetchall()
    connection.execute(f"PRAGMA synchronous = {_SYNCHRONOUS[keeping]}")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON").fetchall()  # What is removed is overwritten.
