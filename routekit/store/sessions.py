"""The recent turns of each session, so that one process can follow up on another's request."""

import functools
import json
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Sequence
from copy import deepcopy
from weakref import WeakKeyDictionary, finalize

from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import MOST_TURNS, NoArguments, Request, Turn
from routekit.core.table import Table
from routekit.store.encoding import encode
from routekit.store.privacy.masking import MASK, mask, mask_arguments
from routekit.store.privacy.secrets import SecretFinder
from routekit.store.sql.database import Database, among, open_database, storable

LIFETIME_SECONDS = 30 * 60
"""Of each turn."""

_LONGEST_ID = 200
_MOST_UNWRITTEN = 50_000
_SWEEP_SECONDS = 10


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
"""Turns that hold more than may be stored, by the ticket that is stored with the rest."""
_unwritten_lock = threading.Lock()
_finders: dict[int, SecretFinder] = {}
_swept: WeakKeyDictionary[Database, float] = WeakKeyDictionary()
"""When this process last removed the turns that had expired."""


class Session:
    """One owner's session in one project. Another's of the same id is a different one."""

    def __init__(self, session: str, owner: str, project: str) -> None:
        check_session_id(session)
        self._key = (project, storable(owner), session)
        self._database = _database()

    def turns(self) -> tuple[Turn, ...]:
        """Oldest first."""
        rows = self._database.rows(
            f"SELECT turn FROM session_turns WHERE {_OF_SESSION} AND written > ?"
            " ORDER BY id DESC LIMIT ?",
            (*self._key, time.time() - LIFETIME_SECONDS, MOST_TURNS),
        )
        return tuple(_turn(stored) for (stored,) in reversed(rows))

    def add(self, table: Table, request: Request, decision: Decision) -> None:
        """Keeps a turn for each request that was decided. Another process sees them at once."""
        turns, now = _to_store(table, request, decision), time.time()
        self._database.execute(
            "INSERT INTO session_turns (project, owner, session, written, turn) VALUES "
            + ",".join(["(?, ?, ?, ?, ?)"] * len(turns)),
            [value for turn in turns for value in (*self._key, now, turn)],
        )
        if now - _swept.get(self._database, 0) > _SWEEP_SECONDS:
            _swept[self._database] = now
            expired = now - LIFETIME_SECONDS
            self._database.execute("DELETE FROM session_turns WHERE written <= ?", (expired,))

    def move(self, target: "Session") -> None:
        self._database.execute(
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
    return open_database("sessions", _MIGRATIONS, keeping="fleeting")


def _finder_of(table: Table) -> SecretFinder:
    """One for as long as the table lives, since it learns which routes take secrets."""
    if (key := id(table)) not in _finders:
        _finders[key] = SecretFinder(table)
        finalize(table, _finders.pop, key, None)
    return _finders[key]


def _to_store(table: Table, request: Request, decision: Decision) -> list[str]:
    finder, keep_text = _finder_of(table), table.settings.traces.text
    as_said = keep_text and decision.text == storable(request.text)
    if as_said and finder.is_plain(request, decision):
        return [encode(Turn.after(decision)).decode()]
    hidden = finder.in_decision(request, decision)
    asked = [turn.route for turn in request.history[-1:] if turn.missing]
    return [
        _stored(part, finder, hidden, keep_text, answers=part.route in asked)
        for part in decision.parts
    ]


def _stored(
    decision: Decision, finder: SecretFinder, hidden: list[str], keep_text: bool, *, answers: bool
) -> str:
    """What may not be stored, but the next turn needs, stays in this process under a ticket."""
    whole = Turn.after(decision)
    fields = {name: getattr(whole, name) for name in Turn.__dataclass_fields__}
    fields["text"] = mask(whole.text, hidden)
    if whole.arguments:
        fields["arguments"] = mask_arguments(finder.schema(decision.route), whole.arguments, hidden)
    # A secret is asked for again. The answer must last until the yes, or that would never end.
    waits = answers and (decision.missing or decision.outcome == "confirm")
    needed = fields | {"arguments": whole.arguments} if waits else fields
    if not keep_text:
        fields = fields | {"text": "", "arguments": dict.fromkeys(whole.arguments, MASK)}
    if needed == fields:
        return json.dumps(fields)
    ticket = secrets.token_hex(8)
    with _unwritten_lock:
        _unwritten[ticket] = Turn(**needed)
        if len(_unwritten) > _MOST_UNWRITTEN:
            _unwritten.popitem(last=False)
    return json.dumps(fields | {"ticket": ticket})


def _turn(stored: str) -> Turn:
    ticket, turn, is_flat = _parsed(stored)
    # A caller may change a list that it is given as an argument.
    return _unwritten.get(ticket) or (turn if is_flat else deepcopy(turn))


@functools.lru_cache(maxsize=4096)
def _parsed(stored: str) -> tuple[str, Turn, bool]:
    """Each turn is read again by the ten that follow it."""
    fields = json.loads(stored)
    ticket = fields.pop("ticket", "")
    fields["arguments"] = fields["arguments"] or NoArguments()
    lists = {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
    is_flat = not any(isinstance(value, list | dict) for value in fields["arguments"].values())
    return ticket, Turn(**fields | lists), is_flat
