"""Case files: JSON Lines, YAML, CSV and, for batches, plain lines."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import IO, Any

from routekit.core.cases import Case
from routekit.core.errors import Location, RoutekitError, TableError
from routekit.table.case_fields import CASE_KEYS, decode_cells, parse_history, to_case
from routekit.table.rows import (
    Line,
    Row,
    column_name,
    csv_rows,
    find_header,
    json_row,
    json_rows,
    read_lines,
)
from routekit.table.source import SourceFile, find_files, read_file, reading

__all__ = ["CASE_SUFFIXES", "parse_history", "read_cases", "stream_cases"]

CASE_SUFFIXES = (".jsonl", ".yaml", ".yml", ".csv", ".tsv")

Rows = Iterator[Row | RoutekitError]

# An object, whole or cut short; but not a request that merely opens with a piece of JSON.
_JSON_CASE = re.compile(r"""\s*\{\s*["'“](?:.*\}\s*$|[^}]*$|.*text["'”]\s*[:：])""", re.IGNORECASE)
_LIST_OF_CASES = re.compile(r'\s*(?:- +\{?|\[\s*\{)\s*"?text"?:|\[\s*$')

_TEXT = {"type": "string"}
_ID = {"type": ["string", "null"]}
_TURN = {"properties": {"text": _TEXT, "route": _ID}} | _TEXT
_YAML_TYPES: dict[str, Any] = {
    "text": _TEXT,
    "history": {"items": _TURN},
    "route": _ID,
    "known_failure": {"type": "boolean"},
    **{key: {"items": _ID} | _ID for key in ("routes", "any_of", "not", "tags")},
}


def read_cases(path: str | os.PathLike[str]) -> list[Case]:
    """The cases of a file, or of the case files below a folder. Raises all faults at once."""
    cases: list[Case] = []
    faults: list[RoutekitError] = []
    for file in find_files(Path(path), CASE_SUFFIXES):
        try:
            for row in _file_rows(file):
                found = to_case(row, strict=True) if isinstance(row, Row) else [row]
                if isinstance(found, Case):
                    cases.append(found)
                else:
                    faults += found
        except RoutekitError as fault:
            faults.append(fault)
    if faults:
        raise TableError(_without_repeats(faults))
    return cases


def stream_cases(source: str | os.PathLike[str] | IO[bytes]) -> Iterator[Case | RoutekitError]:
    """One case or fault for each row that is not blank, from a path or binary standard input.

    Unknown keys are ignored. A fault of the whole file is raised.
    """
    if isinstance(source, str | os.PathLike):
        files = find_files(Path(source), CASE_SUFFIXES)
        rows: Rows = chain.from_iterable(map(_file_rows, files))
    else:
        rows = _untyped_rows(read_lines(source, "<stdin>"))
    for row in rows:
        found = to_case(row, strict=False) if isinstance(row, Row) else [row]
        yield found if isinstance(found, Case) else found[0]


def _without_repeats(faults: list[RoutekitError]) -> list[RoutekitError]:
    """A misspelt column is one fault, however many rows it has."""
    distinct: dict[object, RoutekitError] = {}
    for fault in faults:
        same = fault.location and fault.cause.startswith("unknown key") and fault.location.file
        distinct.setdefault((same or fault.location, fault.cause), fault)
    return list(distinct.values())


def _file_rows(path: Path) -> Rows:
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        yield from _yaml_rows(read_file(path))
        return
    with reading(path), path.open("rb") as stream:
        by_suffix = {".jsonl": json_rows, ".csv": _csv_rows, ".tsv": _csv_rows}
        yield from by_suffix.get(suffix, _untyped_rows)(read_lines(stream, str(path)))


def _csv_rows(lines: Iterable[Line | RoutekitError]) -> Rows:
    return (decode_cells(row) if isinstance(row, Row) else row for row in csv_rows(lines))


def _untyped_rows(lines: Iterable[Line | RoutekitError]) -> Rows:
    """With no suffix to go by, the first line tells the format."""
    lines = dropwhile(lambda line: isinstance(line, Line) and not line.text.strip(), lines)
    head = list(islice(lines, 1))
    lines = chain(head, lines)
    if head and isinstance(first := head[0], Line):
        if _LIST_OF_CASES.match(first.text):
            fix = "write one JSON object a line, or pass the list as a file named *.yaml"
            raise RoutekitError("this is a JSON or YAML list, not lines", fix, first.location)
        if _JSON_CASE.match(first.text):
            return json_rows(lines)
        header = find_header(first.text, ("text",))
        if header and len(CASE_KEYS.intersection(header[0])) > 1:
            return _csv_rows(lines)
    return _plain_rows(lines)


def _plain_rows(lines: Iterable[Line | RoutekitError]) -> Rows:
    for line in lines:
        if isinstance(line, RoutekitError):
            yield line
        elif _JSON_CASE.match(line.text):
            yield json_row(line)
        elif text := line.text.strip():
            yield Row({"text": text}, line.location)


def _yaml_rows(file: SourceFile) -> Rows:
    from routekit.table.nodes import parse_yaml
    from routekit.table.values import to_value

    faults: list[RoutekitError] = []
    root = parse_yaml(file.text(), file.name, faults)
    if faults:
        raise faults[0]
    if root and not isinstance(root.value, list):
        where = Location(file.name, root.line)
        raise RoutekitError("not a list of cases", "start each case with `- text: …`", where)
    for node in root.value if root else ():
        where = Location(file.name, node.line)
        if isinstance(node.value, dict):
            named = {column_name(key): child for key, child in node.value.items()}
            yield Row({key: to_value(named[key], _YAML_TYPES.get(key)) for key in named}, where)
        elif not node.is_null:
            fix = "write `- text: …`, with an ASCII colon and a space"
            yield RoutekitError("the case is not a mapping", fix, where)
