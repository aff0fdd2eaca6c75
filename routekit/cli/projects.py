"""Whose stored data a command means when it names no table. One store serves every project, and
their data must not mix unasked."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from routekit.store.project import folder_name, project_of
from routekit.store.traces.query import traced_tables
from routekit.store.traces.schema import table_path

ProjectOption = Annotated[
    Path | None,
    typer.Option("--table", "-t", help="The project's table, if it is not in this folder."),
]


def project_named(table: Path | None) -> str:
    return projects_of([table])[0] if table else project_of(".")


def tables_here(*, or_used: bool = True) -> list[str]:
    """The traced tables in or under this folder, or failing that, those that were used from it."""
    usual = list(map(table_path, _usual_table()))
    own = [path for path in traced_tables() if path in usual or _is_here(path)]
    return own or (traced_tables(used_from=folder_name(".")) if or_used else [])


def projects_here(known: Iterable[str], *, or_used: bool = True) -> list[str]:
    """This folder's own, those of `known` under it, and those of `tables_here`."""
    tables = [*tables_here(or_used=or_used), *_usual_table()]
    return sorted({project_of("."), *filter(_is_here, known), *projects_of(tables)})


def projects_of(tables: Iterable[str | Path]) -> list[str]:
    return sorted({project_of(Path(table_path(table)).parent) for table in tables})


def _is_here(path: str) -> bool:
    return Path(path).is_relative_to(folder_name("."))


def _usual_table() -> list[str]:
    return [table] if (table := os.environ.get("ROUTEKIT_TABLE")) else []
