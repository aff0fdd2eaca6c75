"""The options that pick traces."""

import re
import time
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from routekit.cli.output import note
from routekit.cli.projects import tables_here
from routekit.core.decision import Outcome, Stage
from routekit.core.errors import RoutekitError
from routekit.orchestration.record.state import Status
from routekit.store.project import store_is_local
from routekit.store.traces.query import Trace, TraceFilter, find_trace, traced_tables
from routekit.store.traces.schema import table_path

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400}
_AGE = r"(\d{1,9}(?:\.\d+)?) ?([smhdw]|(?:second|min|minute|hour|day|week)s?)(?: ago)?"
_WHEN = "an age such as 30m, 12h or 7d, or a date such as 2027-01-31 or 2027-01-31T09:00"

RouteOption = Annotated[str | None, typer.Option(metavar="ID", help="Only this chosen route.")]
OutcomeOption = Annotated[
    Literal[Outcome, Status] | None,
    typer.Option(case_sensitive=False, help="Only this outcome, or status of a run."),
]
StageOption = Annotated[Stage | None, typer.Option(case_sensitive=False, help="Only this stage.")]
SessionOption = Annotated[str | None, typer.Option(metavar="ID", help="Only this session.")]
TextOption = Annotated[str | None, typer.Option(metavar="PART", help="Only requests with this.")]
SinceOption = Annotated[str | None, typer.Option(metavar="WHEN", help=f"From {_WHEN}.")]
UntilOption = Annotated[str | None, typer.Option(metavar="WHEN", help="Before this age or date.")]
TablesOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--table",
        "-t",
        metavar="PATH",
        help="Only this table. The default is the tables in this folder.",
    ),
]
AllTablesOption = Annotated[bool, typer.Option("--all-tables", help="Every table in the store.")]


def trace_filter(
    tables: list[Path] | None,
    all_tables: bool,
    since: str | None,
    until: str | None,
    session: str | None,
    route: str | None = None,
    outcome: str | None = None,
    stage: Stage | None = None,
    text: str | None = None,
) -> TraceFilter:
    return TraceFilter(
        tables=chosen_tables(tables, all_tables),
        since=moment(since),
        until=moment(until),
        session=session,
        route=route,
        outcome=outcome,
        stage=stage,
        text=text,
    )


def moment(when: str | None) -> float | None:
    if when is None:
        return None
    if age := re.fullmatch(_AGE, when.strip().lower()):
        return time.time() - float(age[1]) * _SECONDS[age[2][0]]
    try:
        return datetime.fromisoformat(when.strip()).timestamp()
    except (ValueError, OverflowError, OSError):
        raise RoutekitError(f"`{when}` is not a time", f"give {_WHEN}") from None


def chosen_tables(
    named: list[Path] | None, everything: bool, *, quietly: bool = False
) -> list[str] | None:
    """None for all."""
    if named:
        return list(map(table_path, named))
    if everything:
        return None
    here = tables_here()
    if not (here or store_is_local()):  # The database is a deployment's, read from outside it.
        return None
    if not (quietly and here) and len(here) < len(traced_tables()):
        note("routekit: only the tables in this folder; --all-tables takes the others too")
    return here


def named_trace(name: str, tables: list[Path] | None = None, everything: bool = False) -> Trace:
    """An id is found in any project, and `last` in this one."""
    if name.strip().lower() != "last":
        return find_trace(name)
    return find_trace(name, TraceFilter(tables=chosen_tables(tables, everything, quietly=True)))
