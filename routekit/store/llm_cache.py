"""Checked LLM replies, shared across runs. A fault here costs a call, and never a decision."""

import hashlib
import json
import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from routekit.store.sql.database import Database, StoreError, among, open_database

logger = logging.getLogger(__name__)

_MOST_ENTRIES = 20_000
_MOST_CHARACTERS = 4_000
_KEEP_SECONDS = 7 * 86_400
_PATIENCE_SECONDS = 0.5
_PAUSE_SECONDS = 60
_MIGRATIONS = (
    """CREATE TABLE llm_replies (
        place {serial}, digest TEXT NOT NULL UNIQUE, reply TEXT NOT NULL,
        stored DOUBLE PRECISION NOT NULL);
    CREATE INDEX llm_replies_stored ON llm_replies (stored);""",
    """DELETE FROM llm_replies;
    ALTER TABLE llm_replies ADD COLUMN project TEXT NOT NULL DEFAULT '';""",
)


class LLMCache:
    """A key is any JSON value, and only its hash is stored."""

    def __init__(self, most_characters: int = _MOST_CHARACTERS) -> None:
        self._most_characters = most_characters
        self._paused_until = 0.0
        self._lock = threading.Lock()

    def get(self, key: Any) -> dict[str, Any] | None:
        def read(database: Database) -> Any:
            row = database.row(
                "SELECT reply FROM llm_replies WHERE digest = ? AND stored > ?",
                (_digest(key), time.time() - _KEEP_SECONDS),
            )
            return row and json.loads(row[0])

        return reply if isinstance(reply := self._try(read), dict) else None

    def put(self, key: Any, reply: dict[str, Any], project: str = "") -> None:
        """Pruning the `project` removes the reply."""
        text, now = json.dumps(reply, ensure_ascii=False), time.time()

        def write(database: Database) -> None:
            with database.transaction():
                database.execute(
                    "INSERT INTO llm_replies (project, digest, reply, stored) VALUES (?, ?, ?, ?)"
                    " ON CONFLICT (digest) DO UPDATE"
                    " SET reply = excluded.reply, stored = excluded.stored",
                    (project, _digest(key), text, now),
                )
                database.execute(
                    "DELETE FROM llm_replies"
                    " WHERE place <= (SELECT MAX(place) FROM llm_replies) - ? OR stored <= ?",
                    (_MOST_ENTRIES, now - _KEEP_SECONDS),
                )

        if len(text) <= self._most_characters:
            self._try(write)

    def _try(self, work: Callable[[Database], Any]) -> Any:
        """One thread at a time, so that a store that is locked or out of reach delays only once."""
        with self._lock:
            try:
                return work(_database()) if time.monotonic() >= self._paused_until else None
            except (StoreError, ValueError) as fault:
                self._paused_until = time.monotonic() + _PAUSE_SECONDS
                logger.warning("LLM replies are not cached: %s", fault)
                return None


def reply_projects() -> list[str]:
    return [project for (project,) in _database().rows("SELECT DISTINCT project FROM llm_replies")]


def remove_replies(before: float, projects: Sequence[str] | None) -> None:
    """Any project's replies that have expired go too."""
    where, values = among("project", projects)
    _database().execute(
        f"DELETE FROM llm_replies WHERE stored <= ? OR stored < ? AND {where}",
        (time.time() - _KEEP_SECONDS, before, *values),
    )
    _database().scrub()


def _database() -> Database:
    return open_database("llm_cache", _MIGRATIONS, keeping="quick", patience=_PATIENCE_SECONDS)


def _digest(key: Any) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()
