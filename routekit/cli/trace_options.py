"""The options that pick traces."""

import re
import time
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from routekit.cli.output import note
from routekit.core.decision import Outcome, Stage
from routekit.core.errors import RoutekitError
from routekit.orchestration.state import Status
from routekit.store.traces.query import TraceFilter, traced_tables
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
        tables=_chosen_tables(tables, all_tables),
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


def _chosen_tables(named: list[Path] | None, everything: bool) -> list[str] | None:
    """None for all. One store serves every project, and their traffic should not mix unasked."""
    if named:
        return list(map(table_path, named))
    traced = traced_tables()
    here = _in_this_folder(traced)
    if everything or len(here) in (0, len(traced)):
        return None
    note("routekit: only the tables in this folder; --all-tables takes the others too")
    return here


def tables_to_prune(named: list[Path] | None, everything: bool) -> list[str]:
    """Unlike reading, removing never falls back on another folder's tables."""
    traced = traced_tables()
    if traced and not (named or everything or _in_this_folder(traced)):
        cause = "the store's traces are all of tables outside this folder"
        raise RoutekitError(cause, "name one with --table, or give --all-tables")
    return _chosen_tables(named, everything) or traced


def _in_this_folder(tables: list[str]) -> list[str]:
    return [path for path in tables if Path(path).is_relative_to(table_path("."))]
