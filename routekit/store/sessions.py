"""The recent turns of each session, so that one process can follow up on another's request."""

import json
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import asdict, replace

from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import MOST_TURNS, Request, Turn
from routekit.core.table import Table
from routekit.store.database import Database, among, open_database, storable
from routekit.store.masking import MASK, mask, mask_arguments
from routekit.store.secrets import SecretFinder

LIFETIME_SECONDS = 30 * 60
"""Of each turn."""

_LONGEST_ID = 200
_MOST_UNWRITTEN = 50_000


def _place_turns(database: Database) -> None:
    from routekit.store.provenance import place_turns

    place_turns(database)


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
    """
    ALTER TABLE session_turns ADD COLUMN project TEXT NOT NULL DEFAULT '';
    """,
    _place_turns,
)
_OF_SESSION = "project = ? AND owner = ? AND session = ?"

_unwritten: OrderedDict[str, Turn] = OrderedDict()
"""The turns of tables that store no text, by the ticket that is stored in their place."""
_unwritten_lock = threading.Lock()


class Session:
    """One owner's session in one project. Another's of the same id is a different one."""

    def __init__(self, session: str, owner: str, project: str) -> None:
        check_session_id(session)
        self._key = (project, storable(owner), session)

    def turns(self) -> tuple[Turn, ...]:
        """Oldest first."""
        rows = _database().rows(
            f"SELECT turn FROM session_turns WHERE {_OF_SESSION} AND written > ? ORDER BY id",
            (*self._key, time.time() - LIFETIME_SECONDS),
        )
        return tuple(_turn(stored) for (stored,) in rows)

    def add(self, table: Table, request: Request, decision: Decision) -> None:
        """Keeps a turn for each request that was decided, and drops every session's old ones."""
        finder, now = SecretFinder(table), time.time()
        hidden = finder.in_decision(request, decision)
        database = _database()
        with database.transaction():
            for part in (decision, *decision.also):
                turn = replace(
                    Turn.after(part),
                    text=mask(part.text, hidden),
                    arguments=mask_arguments(finder.schema(part.route), part.arguments, hidden),
                )
                database.execute(
                    "INSERT INTO session_turns (project, owner, session, written, turn)"
                    " VALUES (?, ?, ?, ?, ?)",
                    (*self._key, now, _stored(turn, keep_text=table.settings.traces.text)),
                )
            database.execute(
                f"DELETE FROM session_turns WHERE {_OF_SESSION} AND id NOT IN"
                f" (SELECT id FROM session_turns WHERE {_OF_SESSION} ORDER BY id DESC LIMIT ?)",
                (*self._key, *self._key, MOST_TURNS),
            )
            expired = now - LIFETIME_SECONDS
            database.execute("DELETE FROM session_turns WHERE written <= ?", (expired,))

    def move(self, target: "Session") -> None:
        _database().execute(
            f"UPDATE session_turns SET project = ?, owner = ?, session = ? WHERE {_OF_SESSION}",
            (*target._key, *self._key),
        )


def check_session_id(session: str) -> None:
    usable = isinstance(session, str) and storable(session) == session
    if not (usable and 0 < len(session) <= _LONGEST_ID):
        fix = f"use 1 to {_LONGEST_ID} characters of plain text"
        raise RequestError("the session id cannot be used", fix)


def sessions_of(project: str) -> list[tuple[str, str]]:
    """The owner and the id of each that is alive."""
    return _database().rows(
        "SELECT DISTINCT owner, session FROM session_turns WHERE project = ? AND written > ?",
        (project, time.time() - LIFETIME_SECONDS),
    )


def session_projects() -> list[str]:
    return [name for (name,) in _database().rows("SELECT DISTINCT project FROM session_turns")]


def remove_turns(before: float, projects: Sequence[str] | None) -> None:
    """Any project's turns that have expired go too."""
    where, values = among("project", projects)
    _database().execute(
        f"DELETE FROM session_turns WHERE written <= ? OR written < ? AND {where}",
        (time.time() - LIFETIME_SECONDS, before, *values),
    )
    _database().scrub()


def _database() -> Database:
    return open_database("sessions", _MIGRATIONS, durable=False)


def _stored(turn: Turn, *, keep_text: bool) -> str:
    """Without its text, the turn stays whole in this process, and others see its routes only."""
    if keep_text:
        return json.dumps(asdict(turn))
    ticket = secrets.token_hex(8)
    with _unwritten_lock:
        _unwritten[ticket] = turn
        if len(_unwritten) > _MOST_UNWRITTEN:
            _unwritten.popitem(last=False)
    outline = replace(turn, text="", arguments=dict.fromkeys(turn.arguments, MASK))
    return json.dumps(asdict(outline) | {"ticket": ticket})


def _turn(stored: str) -> Turn:
    turn = json.loads(stored)
    if whole := _unwritten.get(turn.pop("ticket", "")):
        return whole
    lists = {name: tuple(value) for name, value in turn.items() if isinstance(value, list)}
    return Turn(**turn | lists)
