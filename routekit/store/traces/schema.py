"""The tables that hold traces, and the rows that go into them."""

import hashlib
import json
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from routekit.core.table import TraceSettings
from routekit.store.project import folder_name
from routekit.store.sql.database import Database, open_database

MIGRATIONS = (
    """
    CREATE TABLE trace_tables (
        path TEXT PRIMARY KEY, keep_seconds DOUBLE PRECISION NOT NULL, max_size BIGINT NOT NULL,
        size BIGINT NOT NULL, oldest DOUBLE PRECISION NOT NULL
    );
    CREATE TABLE trace_versions (
        id BIGINT PRIMARY KEY, path TEXT NOT NULL, fingerprint TEXT NOT NULL, variant TEXT NOT NULL,
        used_at DOUBLE PRECISION NOT NULL, routes TEXT NOT NULL
    );
    CREATE TABLE traces (
        id TEXT PRIMARY KEY, at DOUBLE PRECISION NOT NULL, version BIGINT NOT NULL,
        kind TEXT NOT NULL, owner TEXT NOT NULL, session TEXT NOT NULL, outcome TEXT NOT NULL,
        route TEXT NOT NULL, stage TEXT NOT NULL, degraded TEXT NOT NULL, also TEXT NOT NULL,
        latency BIGINT NOT NULL, tokens BIGINT NOT NULL, cost DOUBLE PRECISION,
        size BIGINT NOT NULL, text TEXT, body {bytes} NOT NULL
    );
    CREATE INDEX traces_in_time ON traces (
        at, id, version, kind, owner, session, outcome, route, stage, degraded, also, latency,
        tokens, cost, size
    );
    CREATE TABLE trace_events (n {serial}, trace TEXT NOT NULL, body {bytes} NOT NULL);
    CREATE INDEX trace_events_of_trace ON trace_events (trace);
    """,
    """
    CREATE TABLE trace_folders (
        folder TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (folder, path)
    );
    """,
)
"""`traces_in_time` holds every short column, so filters and statistics never read a body."""

SHADOW = "shadow"
"""The variant of a table that is only asked alongside. Nobody was given its decisions."""

_STEPS_PER_E = 50


def trace_database(location: str | Path | None = None) -> Database:
    return open_database("traces", MIGRATIONS, location, keeping="quick")


def read_events(database: Database, trace_id: str) -> list[dict[str, Any]]:
    rows = database.rows("SELECT body FROM trace_events WHERE trace = ? ORDER BY n", (trace_id,))
    return sorted((json.loads(body) for (body,) in rows), key=lambda event: event["at"])


def table_path(table: str | Path) -> str:
    """How traces name a route table."""
    return folder_name(table)


@dataclass(frozen=True)
class TableVersion:
    """One state of a route table. Traces are retained by `path`, on that table's own terms."""

    path: str
    fingerprint: str
    variant: str
    routes: tuple[str, ...]
    settings: TraceSettings
    folder: str = ""
    """Where the process works. If that has no tables, commands there mean this one."""

    @cached_property
    def id(self) -> int:
        key = json.dumps([self.path, self.fingerprint, self.variant]).encode()
        return int.from_bytes(hashlib.sha256(key).digest()[:6])


class Row(NamedTuple):
    """A row of `traces`. What is absent is "", apart from `cost` and `text`."""

    id: str
    at: float
    version: int
    kind: str
    """`decision`, `run`, or `step` for a decision within a run."""
    owner: str
    session: str
    outcome: str
    """For a run, its status."""
    route: str
    """The chosen route: never the table's `default_route`."""
    stage: str
    degraded: str
    also: str
    """The routes chosen for further requests in the text, one a line."""
    latency: int
    """On the scale of `latency_step`."""
    tokens: int
    cost: float | None
    """None when a model's price is not known."""
    size: int
    text: str | None
    body: bytes


def latency_step(milliseconds: float) -> int:
    """Steps 2% apart, so that percentiles come from a few hundred counts."""
    return round(_STEPS_PER_E * math.log1p(1000 * milliseconds))


def latency_ms(step: int) -> float:
    return math.expm1(step / _STEPS_PER_E) / 1000


def size_on_disk(body: bytes, text: str | None = None) -> int:
    """An estimate from above, with indexes and the unused ends of pages."""
    return (len(body) + 3 * len(text or "") + 250) * 5 // 4
