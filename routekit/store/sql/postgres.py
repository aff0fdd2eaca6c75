"""The shared store: PostgreSQL, through psycopg."""

import functools
import time
import zlib
from collections.abc import Generator
from typing import Any

from routekit.store.sql.engine import Connection, StoreError

_FORM = "write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with @, / and % as %40, %2F and %25"
_PING_SECONDS = 2
_STATEMENT_SECONDS = 120
_PAUSE_SECONDS = 1
_DEFAULTS = {
    "connect_timeout": "5",
    "tcp_user_timeout": "30000",
    "application_name": "routekit",
    "client_encoding": "utf8",
}


class PostgreSQL:
    fix = "check ROUTEKIT_STORE, and that the server is up and lets this user create tables"
    has_table = "SELECT 1 WHERE to_regclass(?) IS NOT NULL"
    scrub = ""
    connections = 4

    def __init__(self, url: str, component: str, patience: float) -> None:
        try:
            import psycopg
        except ImportError:
            raise StoreError(
                "a PostgreSQL store needs the postgres extra",
                "in routekit's source folder, run: pip install '.[postgres]'",
            ) from None
        self._component = component
        self._silent_until = 0.0
        self._lock_ms = round(2000 * patience)  # Twice, as the wait includes the queue.
        self._settings: dict[str, Any] = _DEFAULTS | _parse(url)
        host, database = (self._settings.get(key, "") for key in ("host", "dbname"))
        self.name = f"postgresql://{host}/{database}"
        self.faults: tuple[type[Exception], ...] = (psycopg.Error,)
        self.column_types = {
            "serial": "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
            "bytes": "BYTEA",
        }

    def connect(self) -> Connection:
        import psycopg

        if time.monotonic() < self._silent_until:  # Or each thread in the queue waits in its turn.
            raise psycopg.OperationalError("the server does not answer")
        try:
            # Prepared statements do not survive a pooler in transaction mode.
            connection: Connection = _impatient().connect(
                autocommit=True, prepare_threshold=None, **self._settings
            )
        except psycopg.errors.ConnectionTimeout:
            self._silent_until = time.monotonic() + _PAUSE_SECONDS
            raise
        return connection

    def is_alive(self, connection: Any) -> bool:
        """Asked before use, because a write that fails midway cannot safely be sent again."""
        if time.monotonic() < self._silent_until:
            return False
        connection.seconds = _PING_SECONDS
        try:
            connection.execute("")
        except self.faults:
            return False
        connection.seconds = _STATEMENT_SECONDS
        return True

    def begin(self, connection: Connection, *, migrating: bool) -> None:
        # One transaction at a time, as in SQLite. All components share the table of versions.
        lock = zlib.crc32(f"routekit {'' if migrating else self._component}".encode())
        connection.execute(
            f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {self._lock_ms};"
            f"SELECT pg_advisory_xact_lock({lock})"
        )

    def start_afresh(self, fault: Exception) -> bool:
        return False

    def dialect(self, sql: str) -> str:
        return sql.replace("%", "%%").replace("?", "%s")


@functools.cache
def _impatient() -> Any:
    """A connection that gives up by its own clock. A frozen server enforces no timeout, and its
    kernel keeps the socket alive."""
    import psycopg

    class Impatient(psycopg.Connection[Any]):
        seconds = _STATEMENT_SECONDS

        def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
            return super().wait(self._limited(gen), *arguments, **options)

        def _limited(self, exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
            """psycopg resumes an exchange ten times a second, even when nothing has arrived."""
            deadline, ready = time.monotonic() + self.seconds, None
            try:
                while time.monotonic() < deadline:
                    ready = yield exchange.send(ready)
            except StopIteration as end:
                return end.value
            raise psycopg.OperationalError(f"no answer within {self.seconds} s")

    return Impatient


def _parse(url: str) -> dict[str, Any]:
    """libpq's own messages quote the address, or the piece of a password it took for a host."""
    import psycopg

    credentials = url.partition("://")[2].rpartition("@")[0]
    if not {"@", "/"} & set(credentials):
        try:
            return psycopg.conninfo.conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):
            pass
    raise StoreError("ROUTEKIT_STORE is not a valid PostgreSQL address", _FORM)
