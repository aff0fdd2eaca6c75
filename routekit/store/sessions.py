"""The recent turns of each session, so that one process can follow up on another's request."""

import json
import time
from dataclasses import asdict

from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import MOST_TURNS, Request, Turn
from routekit.core.table import Table
from routekit.store.database import Database, open_database, storable
from routekit.store.masking import mask, mask_arguments
from routekit.store.secrets import SecretFinder

LIFETIME_SECONDS = 30 * 60
"""Of each turn."""

_LONGEST_ID = 200
_MIGRATIONS = (
    """
    CREATE TABLE session_turns (
        id {serial},
        owner TEXT NOT NULL,
        session TEXT NOT NULL,
        written DOUBLE PRECISION NOT NULL,
        turn TEXT NOT NULL
    );
    CREATE INDEX session_turns_by_session ON session_turns (owner, session, id);
    CREATE INDEX session_turns_by_age ON session_turns (written);
    """,
)


class Session:
    """One owner's session. Another owner's of the same id is a different one."""

    def __init__(self, session: str, owner: str = "") -> None:
        usable = isinstance(session, str) and storable(session) == session
        if not (usable and 0 < len(session) <= _LONGEST_ID):
            fix = f"use 1 to {_LONGEST_ID} characters of plain text"
            raise RequestError("the session id cannot be used", fix)
        self._key = (storable(owner), session)

    def turns(self) -> tuple[Turn, ...]:
        """Oldest first."""
        rows = _database().rows(
            "SELECT turn FROM session_turns WHERE owner = ? AND session = ? AND written > ?"
            " ORDER BY id",
            (*self._key, time.time() - LIFETIME_SECONDS),
        )
        return tuple(_turn(stored) for (stored,) in rows)

    def add(self, table: Table, request: Request, decision: Decision) -> None:
        """Keeps a turn for each request that was decided, and drops every session's old ones."""
        finder, now = SecretFinder(table), time.time()
        secrets = finder.in_decision(request, decision)
        database = _database()
        with database.transaction():
            for part in (decision, *decision.also):
                turn = asdict(Turn.after(part)) | {
                    "text": mask(part.text, secrets),
                    "arguments": mask_arguments(finder.schema(part.route), part.arguments, secrets),
                }
                database.execute(
                    "INSERT INTO session_turns (owner, session, written, turn) VALUES (?, ?, ?, ?)",
                    (*self._key, now, json.dumps(turn)),
                )
            database.execute(
                "DELETE FROM session_turns WHERE owner = ? AND session = ? AND id NOT IN (SELECT id"
                " FROM session_turns WHERE owner = ? AND session = ? ORDER BY id DESC LIMIT ?)",
                (*self._key, *self._key, MOST_TURNS),
            )
            expired = now - LIFETIME_SECONDS
            database.execute("DELETE FROM session_turns WHERE written <= ?", (expired,))


def _database() -> Database:
    return open_database("sessions", _MIGRATIONS, durable=False)


def _turn(stored: str) -> Turn:
    turn = json.loads(stored)
    lists = tuple(turn["missing"]), tuple(turn["offered"])
    return Turn(turn["text"], turn["route"], turn["arguments"], *lists)
