"""One small interface over SQLite and PostgreSQL.

Both take the same SQL, with `?` for each parameter. Columns are TEXT, BIGINT (booleans too, as 0
and 1), DOUBLE PRECISION, `{bytes}`, or `{serial}` for a primary key that counts up.
"""

import functools
import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from routekit.store.sql.engine import Connection, Engine, Keeping, StoreError
from routekit.table.home import data_folder

__all__ = [
    "Database",
    "Migrations",
    "StoreError",
    "among",
    "marks",
    "open_database",
    "storable",
    "store_location",
]

Migrations = tuple["str | Callable[[Database], None]", ...]
"""Functions, and scripts of statements that end in `;`, oldest first. Add to the end, and never
edit one."""

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_ROWS_AT_ONCE = [1024 >> halvings for halvings in range(11)]
_HOMES = ("ROUTEKIT_HOME", "XDG_DATA_HOME", "HOME")
_opening = threading.Lock()


class _StartedAfreshError(StoreError):
    pass


class Database:
    """One component's tables. Safe to share between threads; connects and migrates on first use."""

    def __init__(self, engine: Engine, component: str, migrations: Migrations) -> None:
        self._engine = engine
        self._component = component
        self._migrations = migrations
        self._migrated = False
        self._idle: list[Connection] = []
        # A semaphore is written in Python, and takes as long as a short query.
        many = engine.connections > 1
        self._slots = threading.Semaphore(engine.connections) if many else threading.Lock()
        self._thread = threading.local()

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        return list(self._run(sql, parameters, lambda cursor: cursor.fetchall()))

    def row(self, sql: str, parameters: Sequence[Any] = ()) -> tuple[Any, ...] | None:
        return next(iter(self.rows(sql, parameters)), None)

    def execute(self, sql: str, parameters: Sequence[Any] = ()) -> int:
        """Runs one statement, and returns the number of rows that it changed."""
        return int(self._run(sql, parameters, lambda cursor: cursor.rowcount))

    def insert(self, into: str, rows: Sequence[Sequence[Any]]) -> None:
        """Adds rows to `into`, which is "table (columns)". Text must pass through `storable`.

        Many rows go in one statement: `executemany` would wait for the GIL again after each.
        Statements come in few sizes, as SQLite compiles each new one and keeps it in memory.
        """
        done = 0
        for size in _ROWS_AT_ONCE:
            while len(some := rows[done : done + size]) == size:
                values = ",".join([f"({marks(some[0])})"] * size)
                sql = self._engine.dialect(f"INSERT INTO {into} VALUES {values}")
                with self._connection() as connection:
                    connection.execute(sql, list(chain.from_iterable(some)))
                done += size

    def transaction(self) -> AbstractContextManager[None]:
        """This thread's statements inside it take effect together, or on an exception not at all.

        A component's transactions run one at a time, across processes and machines. One that is
        opened inside another is part of it.
        """
        return self._transaction(migrating=False)

    def scrub(self) -> None:
        """Overwrites what a log still holds of the rows that were removed."""
        if self._engine.scrub:
            self.rows(self._engine.scrub)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _transaction(self, *, migrating: bool) -> Iterator[None]:
        if getattr(self._thread, "in_transaction", False):
            yield
            return
        with self._connection() as connection:
            self._thread.in_transaction = True
            try:
                self._engine.begin(connection, migrating=migrating)
                yield
                connection.execute("COMMIT")
            finally:
                self._thread.in_transaction = False

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        if held := getattr(self._thread, "connection", None):
            with self._faults():
                yield held
            return
        with self._slots, self._faults():
            connection = self._thread.connection = self._take()
            try:
                if not self._migrated:
                    self._migrate()
                yield connection
            except BaseException:
                connection.close()  # Which also undoes an open transaction.
                raise
            else:
                self._idle.append(connection)
            finally:
                self._thread.connection = None

    def _take(self) -> Connection:
        while True:
            try:
                connection = self._idle.pop()
            except IndexError:
                return self._engine.connect()
            if self._engine.is_alive(connection):
                return connection
            connection.close()

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except self._engine.faults as error:
            cause = str(error).partition("\n")[0]  # Further lines may quote a row.
            kind = StoreError
            if self._engine.start_afresh(error):
                kind, self._migrated = _StartedAfreshError, False
            raise kind(
                f"the store {self._engine.name} failed ({cause})", self._engine.fix
            ) from None

    def _run(self, sql: str, parameters: Sequence[Any], read: Callable[[Any], Any]) -> Any:
        values = [storable(value) if isinstance(value, str) else value for value in parameters]
        try:
            with self._connection() as connection:
                return read(connection.execute(self._engine.dialect(sql), values))
        except _StartedAfreshError:
            if getattr(self._thread, "connection", None):  # A transaction or a migration is lost.
                raise
        with self._connection() as connection:
            return read(connection.execute(self._engine.dialect(sql), values))

    def _migrate(self) -> None:
        if self._version() < len(self._migrations):
            with self._transaction(migrating=True):
                self.execute(
                    "CREATE TABLE IF NOT EXISTS routekit_versions"
                    " (component TEXT PRIMARY KEY, version BIGINT NOT NULL)"
                )
                for step in self._migrations[self._version() :]:  # Another may have been first.
                    if callable(step):
                        step(self)
                        continue
                    for statement in step.format_map(self._engine.column_types).split(";"):
                        if statement.strip():
                            self.execute(statement)
                self.execute(
                    "INSERT INTO routekit_versions VALUES (?, ?)"
                    " ON CONFLICT (component) DO UPDATE SET version = excluded.version",
                    (self._component, len(self._migrations)),
                )
        self._migrated = True

    def _version(self) -> int:
        found = self.row(self._engine.has_table, ("routekit_versions",)) and self.row(
            "SELECT version FROM routekit_versions WHERE component = ?", (self._component,)
        )
        version = int(found[0]) if found else 0
        if version > len(self._migrations):
            raise StoreError(
                f"the {self._component} in {self._engine.name} were written by a newer routekit"
                f" (schema {version}; this one reads up to {len(self._migrations)})",
                "upgrade routekit",
            )
        return version


def marks(values: Sized) -> str:
    """A `?` for each value. With none, `IN (…)` is still valid, and matches nothing."""
    return ",".join("?" * len(values)) or "NULL"


def among(column: str, values: Sequence[str] | None) -> tuple[str, list[str]]:
    """A condition and its parameters. With None, it holds for every row."""
    return ("1 = 1", []) if values is None else (f"{column} IN ({marks(values)})", list(values))


def storable(text: str) -> str:
    """PostgreSQL refuses NUL in text, and UTF-8 has no lone surrogates."""
    return text if text.isprintable() else _UNSTORABLE.sub("\ufffd", text)


def store_location() -> str | Path:
    """The address in ROUTEKIT_STORE, or else the folder for SQLite."""
    return os.environ.get("ROUTEKIT_STORE", "").strip() or _folder(*map(os.getenv, _HOMES))


@functools.lru_cache(maxsize=8)
def _folder(*homes: str | None) -> Path:
    """Working it out took as long as a rule's decision. `homes` is only the cache's key."""
    return data_folder().absolute()


def open_database(
    component: str,
    migrations: Migrations,
    location: str | Path | None = None,
    *,
    keeping: Keeping = "durable",
    patience: float = 5,
) -> Database:
    """The component's tables. In SQLite each component has a file of its own, so that a long read
    of traces never holds up an approval. Calls share connections.

    A lock that is stuck is a fault after `patience` seconds.
    """
    location = location or store_location()
    with _opening:
        return _open(component, migrations, location, keeping, patience, os.getpid())


@functools.lru_cache(maxsize=32)
def _open(
    component: str,
    migrations: Migrations,
    location: str | Path,
    keeping: Keeping,
    patience: float,
    process: int,
) -> Database:
    """`process` is only part of the key: a forked child must not use its parent's connections."""
    if isinstance(location, Path):
        from routekit.store.sql.sqlite import SQLite

        path = location / "store" / f"{component}.db"
        return Database(SQLite(path, keeping, patience), component, migrations)
    if location.startswith(("postgresql://", "postgres://")):
        from routekit.store.sql.postgres import PostgreSQL

        return Database(PostgreSQL(location, component, patience), component, migrations)
    raise StoreError(
        "ROUTEKIT_STORE does not start with postgresql://",
        "give a PostgreSQL address, or unset it to use SQLite under ROUTEKIT_HOME",
    )
