"""Writes cases as JSON Lines."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from routekit.core.errors import Location, RoutekitError
from routekit.table.cases.fields import parse_history
from routekit.table.cases.reader import read_cases
from routekit.table.source import SourceFile, read_file, writing


def save_case(path: Path, case: Mapping[str, Any]) -> Location:
    """Appends `case` unless the file has it, and says where it is. The file is never rewritten."""
    if path.suffix.lower() != ".jsonl":
        raise RoutekitError(
            "cases are saved as JSON Lines", "name a .jsonl file", Location(str(path))
        )
    present = read_file(path) if path.exists() else SourceFile(str(path), b"")
    text = present.text()
    history = parse_history(case.get("history"))
    for saved in read_cases(path) if text.strip() else ():
        if (saved.text, saved.history) == (case["text"], history) and not saved.fuzzy:
            answer = saved.routes or ((saved.route,) if saved.has_route else ())
            if set(answer) != set(case.get("routes") or [case["route"]]):
                cause = "this request has another answer"
                raise RoutekitError(cause, "edit that line", saved.location)
            return saved.location
    start = "\n" if text and not text.endswith("\n") else ""
    with writing(path), path.open("a", encoding="utf-8", newline=present.line_end) as file:
        file.write(start + json.dumps(case, ensure_ascii=False) + "\n")
    return Location(str(path), (text + start).count("\n") + 1)


@contextmanager
def private_file(path: Path, replace: bool) -> Iterator[TextIO]:
    """A file for real traffic, which only its owner can read."""
    if path.exists() and not replace:
        raise RoutekitError("the file exists", "name another, or give --force", Location(str(path)))
    private = partial(os.open, mode=0o600)
    with writing(path), open(path, "w", encoding="utf-8", opener=private) as file:
        yield file
