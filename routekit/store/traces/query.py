"""Reads traces."""

import json
import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.store.privacy.masking import MASK, contact_details_within, mask_data
from routekit.store.sql.database import marks
from routekit.store.traces.schema import SHADOW, read_events, trace_database

_PAGE = 1000
_SELECT = """
    SELECT traces.id, at, kind, path, fingerprint, variant, owner, session, outcome, route, stage,
        text, body
    FROM traces LEFT JOIN trace_versions ON trace_versions.id = version
"""


class TraceNotFoundError(RoutekitError):
    """No trace has that id, or none that this caller may read."""


@dataclass(frozen=True, slots=True)
class Trace:
    id: str
    at: float
    kind: str
    """`decision`, `run`, or `step` for a decision within a run."""
    table: str
    fingerprint: str
    variant: str
    owner: str
    session: str
    outcome: str
    """For a run, its status."""
    chosen: str
    stage: str
    text: str | None
    """None if the table keeps no text."""
    decision: dict[str, Any] = field(default_factory=dict)
    """The fields of `Decision`, evidence included. Empty for a run."""
    history: list[dict[str, Any]] = field(default_factory=list)
    scope: dict[str, Any] | None = None
    context: dict[str, str] | None = None
    events: list[dict[str, Any]] = field(default_factory=list)
    """A run's events, in order. Only `find_trace` reads them."""

    @property
    def masked(self) -> bool:
        return any(MASK in text for text in (self.text or "", *(t["text"] for t in self.history)))

    def without_contact_details(self) -> "Trace":
        """For a file that others will read."""
        said = [self.text, *([turn["text"], turn["arguments"]] for turn in self.history)]
        details = contact_details_within(said)
        history = [
            turn | {key: mask_data(turn[key], details) for key in ("text", "arguments")}
            for turn in self.history
        ]
        return replace(self, text=mask_data(self.text, details), history=history)

    def to_case(self) -> dict[str, Any]:
        """The request, as `eval` and `route --batch` read it."""
        turns = []
        for turn in self.history:
            known = {name: value for name, value in turn["arguments"].items() if value != MASK}
            state = {"arguments": known, "missing": turn["missing"], "offered": turn["offered"]}
            state |= {key: turn.get(key) for key in ("named", "confirmed", "further")}
            said = {"text": turn["text"], "route": turn["route"]}
            turns.append(said | {key: value for key, value in state.items() if value})
        return {"text": self.text, "history": turns} if turns else {"text": self.text}

    def expectation(self) -> dict[str, Any]:
        """The keys that make a case expect what was chosen."""
        parts = (self.decision, *self.decision["also"])
        routes = [part["route"] for part in parts if part["outcome"] in ("matched", "confirm")]
        return {"routes": routes} if len(routes) > 1 else {"route": self.chosen or None}

    def to_dict(self) -> dict[str, Any]:
        run = {"status": self.outcome, "events": self.events} if self.kind == "run" else {}
        return (
            self.decision
            | run
            | {
                "trace_id": self.id,
                "kind": self.kind,
                "time": iso_time(self.at),
                "text": self.text,
                "history": self.history,
                "scope": self.scope,
                "session": self.session or None,
                "table": self.table,
                "fingerprint": self.fingerprint,
                "variant": self.variant or None,
                "context": self.context,
            }
        )


@dataclass(frozen=True, slots=True)
class TraceFilter:
    """A condition that is None does not apply."""

    owner: str | None = None
    session: str | None = None
    route: str | None = None
    outcome: str | None = None
    stage: str | None = None
    since: float | None = None
    until: float | None = None
    text: str | None = None
    """Part of the request. ASCII letters match in either case."""
    kinds: Collection[str] | None = None
    tables: Collection[str] | None = None
    """Paths, as `table_path` gives them."""
    shadow: bool | None = False
    """Whether the decisions are those of a table in shadow, which are no real traffic."""

    def where(self) -> tuple[str, list[Any]]:
        like = self.text and "%" + re.sub(r"[!%_]", r"!\g<0>", self.text) + "%"
        conditions: dict[str, Any] = {
            "owner = ?": self.owner,
            "session = ?": self.session,
            "outcome = ?": self.outcome,
            "stage = ?": self.stage,
            "at >= ?": self.since,
            "at < ?": self.until,
            "LOWER(text) LIKE LOWER(?) ESCAPE '!'": like or None,
        }
        given = {sql: [value] for sql, value in conditions.items() if value is not None}
        if self.route is not None:
            line = f"\n{self.route}\n"
            among_also = "REPLACE('\n' || also || '\n', ?, '') != '\n' || also || '\n'"
            given[f"(route = ? OR also != '' AND {among_also})"] = [self.route, line]
        if self.kinds is not None:
            given[f"kind IN ({marks(self.kinds)})"] = list(self.kinds)
        if self.shadow is not None:
            in_shadow = "IN (SELECT id FROM trace_versions WHERE variant = ?)"
            given[f"version {'' if self.shadow else 'NOT'} {in_shadow}"] = [SHADOW]
        if self.tables is not None:
            versions = f"SELECT id FROM trace_versions WHERE path IN ({marks(self.tables)})"
            given[f"version IN ({versions})"] = list(self.tables)
        return " AND ".join(given) or "1 = 1", [value for each in given.values() for value in each]


REAL_TRAFFIC = TraceFilter()


def read_traces(
    wanted: TraceFilter = REAL_TRAFFIC, *, limit: int | None = None, oldest_first: bool = False
) -> Iterator[Trace]:
    """Newest first. Read a page at a time, so a slow reader holds no lock and little memory."""
    parts = _stretches(wanted, oldest_first) if wanted.text else [wanted]
    page = min(limit or _PAGE, _PAGE)
    return islice((trace for part in parts for trace in _pages(part, page, oldest_first)), limit)


def find_trace(name: str, wanted: TraceFilter = REAL_TRAFFIC) -> Trace:
    """`name` is an id, the start of exactly one, that of a run's approval, or `last`."""
    name = name.strip().lower()
    if name == "last":
        found = list(read_traces(replace(wanted, kinds=("decision", "run")), limit=1))
        if not found:
            raise TraceNotFoundError("there are no traces yet", 'make one: routekit route "hello"')
    else:
        found = _starting_with(name.partition("-")[0], replace(wanted, shadow=None))
    if not found:
        raise TraceNotFoundError(f"there is no trace `{name}`", "see `routekit trace list`")
    if len(found) > 1:
        some = ", ".join(trace.id for trace in found)
        raise RoutekitError(f"several traces start with `{name}` ({some})", "give more of the id")
    return replace(found[0], events=read_events(trace_database(), found[0].id))


def iso_time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")


def traced_tables(used_from: str | None = None) -> list[str]:
    if used_from is None:
        rows = trace_database().rows("SELECT path FROM trace_tables ORDER BY 1")
    else:
        sql = "SELECT path FROM trace_folders WHERE folder = ? ORDER BY 1"
        rows = trace_database().rows(sql, (used_from,))
    return [path for (path,) in rows]


def _pages(wanted: TraceFilter, page: int, oldest_first: bool) -> Iterator[Trace]:
    where, values = wanted.where()
    order, beyond = ("ASC", ">") if oldest_first else ("DESC", "<")
    after = ""
    position: list[Any] = []
    while True:
        rows = trace_database().rows(
            f"{_SELECT} WHERE {after} {where} ORDER BY at {order}, traces.id {order} LIMIT ?",
            [*position, *values, page],
        )
        yield from map(_trace, rows)
        if len(rows) < page:
            return
        after, position = f"(at, traces.id) {beyond} (?, ?) AND", [rows[-1][1], rows[-1][0]]


def _stretches(wanted: TraceFilter, oldest_first: bool) -> list[TraceFilter]:
    """A search of text reads whole rows, so it is cut into spans between which writers get in."""
    edges = [wanted.since or 0.0]
    while edge := trace_database().row(
        "SELECT at FROM traces WHERE at > ? AND at < ? ORDER BY at LIMIT 1 OFFSET ?",
        (edges[-1], wanted.until or math.inf, 20 * _PAGE),
    ):
        edges.append(edge[0])
    spans = zip(edges, [*edges[1:], wanted.until], strict=True)
    parts = [replace(wanted, since=since, until=until) for since, until in spans]
    return parts if oldest_first else parts[::-1]


def _starting_with(prefix: str, wanted: TraceFilter) -> list[Trace]:
    if not re.fullmatch(r"[0-9a-f]+", prefix):
        return []
    where, values = wanted.where()
    rows = trace_database().rows(
        f"{_SELECT} WHERE traces.id BETWEEN ? AND ? AND {where} LIMIT 3",
        [prefix, prefix.ljust(32, "f"), *values],
    )
    return list(map(_trace, rows))


def _trace(row: tuple[Any, ...]) -> Trace:
    return Trace(*row[:-1], **json.loads(row[-1]))
