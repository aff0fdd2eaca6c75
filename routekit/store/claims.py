"""Gives a project the notes, sessions and runs that have none, or that it had in another folder."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from routekit.store import memory, sessions
from routekit.store.privacy.masking import mask
from routekit.store.runs import rows as runs


@dataclass(frozen=True, slots=True)
class Stray:
    id: str
    kind: str
    whose: str
    text: str
    claim: Callable[[], None]


def strays(old: str, new: str, user: str | None = None) -> list[Stray]:
    """What the project `old` holds, ready to go to `new`. With a `user`, only the notes that name
    no user, which then become that user's."""

    def heir(owner: str) -> str:
        """A server's callers are known as `NAME@PROJECT`."""
        return owner.removesuffix(old) + new if owner.endswith(f"@{old}") else owner

    found = []
    for shelf, note, written in memory.notes_of(old):
        target = shelf._replace(project=new, owner=heir(shelf.owner), user=user or shelf.user)
        if target != shelf and not (user and shelf.user):
            move = partial(memory.move_note, note, written, shelf, target)
            holder = whose(shelf.owner, shelf.user, shelf.session)
            found.append(Stray(_id(*shelf.key, note), "note", holder, mask(note), move))
    if user or old == new:
        return found
    for owner, name in sessions.sessions_of(old):
        session = sessions.Session(name, owner, old)
        said = mask(" / ".join(turn.text for turn in session.turns()))
        move = partial(session.move, sessions.Session(name, heir(owner), new))
        found.append(Stray(_id(old, owner, name), "session", whose(owner, "", name), said, move))
    for run in runs.find_runs(projects=[old], limit=2**31):
        move = partial(runs.move_run, run["id"], new, heir(run["owner"]))
        holder = whose(run["owner"], run["user"], run["session"])
        found.append(Stray(run["id"], "run", holder, mask(run["task"]), move))
    return found


def whose(owner: str, user: str, session: str | None) -> str:
    parts = {"owner": owner, "user": user, "session": session}
    return ", ".join(f"{name} {value}" for name, value in parts.items() if value)


def _id(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
