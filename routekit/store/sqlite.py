"""The embedded store: a private SQLite file for each component."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from routekit.store.engine import Connection

LOCK_WAIT_SECONDS = 30


def wal_is_safe(version: tuple[int, int, int]) -> bool:
    """Elsewhere a writer that races a checkpoint can corrupt the file: sqlite.org/wal.html."""
    backports = {(3, 44): 6, (3, 50): 7}
    return version >= (3, 51, 3) or version[2] >= backports.get(version[:2], version[2] + 1)


class SQLite:
    fix = "check that its folder is writable and the disk has room, or set ROUTEKIT_HOME"
    has_table = "SELECT 1 FROM sqlite_master WHERE name = ?"
    # Threads queue for the one connection, which is quicker than polling for the file's lock.
    connections = 1

    def __init__(self, path: Path, durable: bool) -> None:
        self._durable = durable
        self._path = path
        self.name = str(path)
        self.faults: tuple[type[Exception], ...] = (sqlite3.Error, OSError)
        self.column_types = {"serial": "INTEGER PRIMARY KEY", "bytes": "BLOB"}

    def connect(self) -> Connection:
        self._path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        with suppress(FileExistsError):  # SQLite gives its journals the same permissions.
            self._path.touch(mode=0o600, exist_ok=False)
        connection = sqlite3.connect(
            self._path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                _configure(connection, self._durable)
            except sqlite3.Error as error:
                # A change of journal mode fails at once when it meets a lock.
                busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() > deadline:
                    connection.close()
                    raise
                time.sleep(0.01)
            else:
                return connection

    def is_alive(self, connection: Any) -> bool:
        return True

    def begin(self, connection: Connection, *, migrating: bool) -> None:
        connection.execute("BEGIN IMMEDIATE")

    def dialect(self, sql: str) -> str:
        return sql


def _configure(connection: sqlite3.Connection, durable: bool) -> None:
    if connection.execute("PRAGMA page_count").fetchall() == [(0,)]:
        connection.execute("PRAGMA auto_vacuum = FULL")  # Deleting gives the space back.
    journal = "WAL" if wal_is_safe(sqlite3.sqlite_version_info) else "TRUNCATE"
    connection.execute(f"PRAGMA journal_mode = {journal}").fetchall()
    connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON").fetchall()
