"""Checked LLM replies, shared across runs. A fault here costs a call, and never a decision."""

import hashlib
import json
import logging
import time
from typing import Any

from routekit.store.database import Database, StoreError, open_database

logger = logging.getLogger(__name__)

MOST_ENTRIES = 20_000
_MOST_CHARACTERS = 4_000
_KEEP_SECONDS = 7 * 86_400
_MIGRATIONS = (
    """CREATE TABLE llm_replies (
        place {serial}, digest TEXT NOT NULL UNIQUE, reply TEXT NOT NULL,
        stored DOUBLE PRECISION NOT NULL);
    CREATE INDEX llm_replies_stored ON llm_replies (stored);""",
)


class LLMCache:
    """A key is any JSON value, and only its hash is stored."""

    def __init__(self, most_entries: int = MOST_ENTRIES) -> None:
        self._most_entries = most_entries
        self._paused_until = 0.0

    def get(self, key: Any) -> dict[str, Any] | None:
        if time.monotonic() < self._paused_until:
            return None
        try:
            row = _database().row(
                "SELECT reply FROM llm_replies WHERE digest = ? AND stored > ?",
                (_digest(key), time.time() - _KEEP_SECONDS),
            )
            reply = json.loads(row[0]) if row else None
        except (StoreError, ValueError) as fault:
            self._pause(fault)
            return None
        return reply if isinstance(reply, dict) else None

    def put(self, key: Any, reply: dict[str, Any]) -> None:
        text, now = json.dumps(reply, ensure_ascii=False), time.time()
        if len(text) > _MOST_CHARACTERS or time.monotonic() < self._paused_until:
            return
        try:
            database = _database()
            with database.transaction():
                database.execute(
                    "INSERT INTO llm_replies (digest, reply, stored) VALUES (?, ?, ?)"
                    " ON CONFLICT (digest) DO UPDATE"
                    " SET reply = excluded.reply, stored = excluded.stored",
                    (_digest(key), text, now),
                )
                newest = database.rows("SELECT MAX(place) FROM llm_replies")[0][0]
                database.execute(
                    "DELETE FROM llm_replies WHERE place <= ? OR stored <= ?",
                    (newest - self._most_entries, now - _KEEP_SECONDS),
                )
        except StoreError as fault:
            self._pause(fault)

    def _pause(self, fault: Exception) -> None:
        """A store that is locked or out of reach would otherwise delay every decision."""
        self._paused_until = time.monotonic() + 60
        logger.warning("LLM replies are not cached: %s", fault)


def _database() -> Database:
    return open_database("llm_cache", _MIGRATIONS, durable=False)


def _digest(key: Any) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()
