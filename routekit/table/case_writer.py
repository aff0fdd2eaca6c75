"""Writes cases as JSON Lines."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from routekit.core.errors import Location, RoutekitError
from routekit.table.source import read_file

_EXPECTATIONS = ("route", "routes")


def save_case(path: Path, case: Mapping[str, Any]) -> int:
    """Appends `case` unless the file has it, and returns its line. The file is never rewritten."""
    if path.suffix.lower() != ".jsonl":
        raise RoutekitError(
            "cases are saved as JSON Lines", "name a .jsonl file", Location(str(path))
        )
    text = read_file(path).text() if path.exists() else ""
    for number, line in enumerate(text.split("\n"), 1):
        where = Location(str(path), number)
        saved = _parse(line, where) if line.strip() else {}
        if all(saved.get(key) == case.get(key) for key in ("text", "history")):
            if all(saved.get(key, "") == case.get(key, "") for key in _EXPECTATIONS):
                return number
            if any(key in saved for key in _EXPECTATIONS):
                raise RoutekitError("this request has another answer", "edit that line", where)
    start = "\n" if text and not text.endswith("\n") else ""
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", newline="\r\n" if "\r\n" in text else "\n") as file:
            file.write(start + json.dumps(case, ensure_ascii=False) + "\n")
    return (text + start).count("\n") + 1


@contextmanager
def private_file(path: Path, replace: bool) -> Iterator[TextIO]:
    """A file for real traffic, which only its owner can read."""
    if path.exists() and not replace:
        raise RoutekitError("the file exists", "name another, or give --force", Location(str(path)))
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "w", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
            yield file


def _parse(line: str, where: Location) -> dict[str, Any]:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError):
        case = None
    if not isinstance(case, dict):
        raise RoutekitError("the line is not a JSON object", "mend it, or name another file", where)
    return case


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = Location(str(path))
        raise RoutekitError(
            f"cannot be written ({error.strerror})", "check the path", where
        ) from None
