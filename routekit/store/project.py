"""A project is what sessions, notes, runs and cached replies belong to."""

import os
from pathlib import Path

from routekit.store.sql.database import storable, store_location

NO_PROJECT = ""
"""Of what was stored before there were projects, until a project claims it."""


def project_of(folder: str | Path) -> str:
    """The project of the tables in `folder`.

    One SQLite store serves all of a user's folders, so there the folder is the project. A
    PostgreSQL database is chosen for one deployment, whose replicas may lie at different paths.
    """
    if named := os.environ.get("ROUTEKIT_PROJECT", "").strip():
        return storable(named)
    return folder_name(folder) if store_is_local() else NO_PROJECT


def store_is_local() -> bool:
    return isinstance(store_location(), Path)


def folder_name(folder: str | Path) -> str:
    """Links are not followed: a release may swap their target."""
    return storable(os.path.normpath(Path(folder).absolute()))


def served_from(owner: str) -> str:
    """A server of version 0.1.0 filed its callers under `NAME@FOLDER`."""
    tails = (owner[at + 1 :] for at, character in enumerate(owner) if character == "@")
    return next((tail for tail in tails if Path(tail).is_absolute()), "")


def folder_of(table: str | None) -> str:
    return str(Path(table).parent) if table and Path(table).is_absolute() else ""
