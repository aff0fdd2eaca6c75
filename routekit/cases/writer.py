"""Writes cases as JSON Lines."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from routekit.cases.fields import parse_history
from routekit.cases.reader import read_cases
from routekit.core.errors import Location, RoutekitError
from routekit.system.files import SourceFile, append_whole, read_file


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
    line = start + json.dumps(case, ensure_ascii=False) + "\n"
    append_whole(path, line.replace("\n", present.line_end).encode())
    return Location(str(path), (text + start).count("\n") + 1)
