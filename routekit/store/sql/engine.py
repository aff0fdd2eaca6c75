"""What a database must provide for `Database` to run on it."""

import logging
from collections.abc import Sequence
from typing import Any, Literal, Protocol

from routekit.core.errors import RoutekitError

Keeping = Literal["durable", "quick", "fleeting"]
"""How SQLite keeps a component. With `quick`, a power cut may undo the last commits, and what is
removed may linger in the log. `fleeting` never waits for the disk: a power cut may then damage
the file, and it starts afresh."""


class StoreError(RoutekitError):
    """The store cannot be opened, read or written."""

    def for_callers(self) -> str:
        """The details name the store's address, so they go to the operator's log."""
        logging.getLogger(__name__).warning("%s", self)
        return "the store is unavailable"


class Connection(Protocol):
    def execute(self, sql: str, parameters: Sequence[Any] = ..., /) -> Any: ...
    def close(self) -> None: ...


class Engine(Protocol):
    name: str
    """For messages. It holds no password."""
    fix: str
    faults: tuple[type[Exception], ...]
    connections: int
    """How many may be open at once."""
    column_types: dict[str, str]
    has_table: str
    """A query that gives a row if the table named by its parameter exists."""
    scrub: str
    """A query that empties its log of old pages, if it has one."""

    def connect(self) -> Connection: ...
    def is_alive(self, connection: Any) -> bool: ...
    def begin(self, connection: Connection, *, migrating: bool) -> None: ...
    def start_afresh(self, fault: Exception) -> bool: ...
    def dialect(self, sql: str) -> str: ...
