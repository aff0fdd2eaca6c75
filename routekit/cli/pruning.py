"""Removes what people said from every store that holds it, apart from the notes they asked for."""

import time
from pathlib import Path

from routekit.cli.projects import projects_here, projects_of, tables_here
from routekit.core.errors import RoutekitError
from routekit.orchestration.record.storage import remove_text
from routekit.store.llm_cache import remove_replies, reply_projects
from routekit.store.runs.rows import run_projects
from routekit.store.sessions import remove_turns, session_projects
from routekit.store.traces.query import traced_tables
from routekit.store.traces.retention import apply_retention, keep_seconds, remove_before
from routekit.store.traces.schema import table_path, trace_database


def prune_before(before: float, named: list[Path] | None, everything: bool) -> int:
    """Returns how many traces went."""
    projects: list[str] | None = None
    tables = traced_tables()
    if named:
        tables, projects = list(map(table_path, named)), projects_of(named)
    elif not everything:
        known = {*run_projects(), *session_projects(), *reply_projects()}
        here, projects = tables_here(or_used=False), projects_here(known, or_used=False)
        if tables and not here and not known.intersection(projects) - {""}:
            cause = "the store's traces are all of tables outside this folder"
            raise RoutekitError(cause, "name one with --table, or give --all-tables")
        tables = here
    _remove_copies(before, projects)
    return remove_before(trace_database(), before, tables)


def prune_expired() -> int:
    """Of a project's tables, the one that keeps its traces longest sets the age for the rest."""
    ages: dict[str, float] = {}
    for table, seconds in keep_seconds(trace_database()).items():
        (project,) = projects_of([table])
        ages[project] = max(seconds, ages.get(project, 0))
    _remove_copies(0, None)
    for project, seconds in ages.items():
        _remove_copies(time.time() - seconds, [project])
    return apply_retention(trace_database(), exactly=True)


def _remove_copies(before: float, projects: list[str] | None) -> None:
    for remove in (remove_turns, remove_replies, remove_text):
        remove(before, projects)
