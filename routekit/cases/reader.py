"""Case files: JSON Lines, YAML, CSV and, for batches, plain lines."""

import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import IO, Any

from routekit.cases.fields import CASE_KEYS, decode_cells, to_case
from routekit.cases.labels import LABEL_COLUMNS
from routekit.cases.rows import (
    CSV_SUFFIXES,
    JSON_SUFFIXES,
    MAX_TITLE_LINES,
    Line,
    Row,
    csv_rows,
    file_lines,
    find_header,
    json_row,
    json_rows,
    named_row,
    or_raise,
    read_lines,
)
from routekit.core.cases import Case
from routekit.core.errors import Location, RoutekitError, TableError
from routekit.system.files import MAX_BYTES, find_files, read_file, too_large
from routekit.table.limits import MAX_FAULTS, too_many_faults
from routekit.table.source import TABLE_SUFFIXES

CASE_SUFFIXES = (*JSON_SUFFIXES, *TABLE_SUFFIXES, *CSV_SUFFIXES)

Lines = Iterable[Line | RoutekitError]
Rows = Iterator[Row | RoutekitError]

# An object, whole or cut short; but not a request that merely opens with a piece of JSON.
_JSON_CASE = re.compile(r"""\s*\{\s*["'“](?:.*\}\s*$|[^}]*$|.*text["'”]\s*[:：])""", re.IGNORECASE)
_YAML_CASE = re.compile(r'(?:- +\{?|\[\s*\{)\s*"?(?:text|route|history|tags|id)"?:', re.IGNORECASE)
_JSON_TEXTS = re.compile(r'\[\s*".*"\s*\]')
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
_OTHER_COLUMNS = CASE_KEYS.union(LABEL_COLUMNS) - {"text"}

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
        own: dict[object, RoutekitError] = {}
        for found in _strict_cases(file):
            if isinstance(found, Case):
                cases.append(found)
            elif len(own) == MAX_FAULTS:
                own[file] = too_many_faults(Location(str(file)))
                break
            else:
                # A misspelt column is one fault, however many rows it has.
                place = None if found.cause.startswith("unknown key") else found.location
                own.setdefault((place, found.cause), found)
        faults += own.values()
    if faults:
        raise TableError(faults)
    return cases


def stream_cases(source: str | os.PathLike[str] | IO[bytes]) -> Iterator[Case | RoutekitError]:
    """One case or fault for each row that is not blank, from a path or binary standard input.

    Unknown keys are ignored. A fault of the whole file is raised.
    """
    if isinstance(source, str | os.PathLike):
        files = find_files(Path(source), CASE_SUFFIXES)
        rows: Rows = chain.from_iterable(map(_file_rows, files))
    else:
        rows = _untyped_rows(read_lines(source, "<stdin>"), _plain_rows)
    for row in rows:
        found = to_case(row, strict=False) if isinstance(row, Row) else [row]
        yield found if isinstance(found, Case) else found[0]


def _strict_cases(path: Path) -> Iterator[Case | RoutekitError]:
    try:
        # One line that is not text is enough to say of a file: the rest would be the same.
        for row in _file_rows(path, or_raise):
            found = to_case(row, strict=True) if isinstance(row, Row) else [row]
            yield from [found] if isinstance(found, Case) else found
    except RoutekitError as fault:
        yield fault


def _file_rows(path: Path, screen: Callable[[Lines], Lines] = iter) -> Rows:
    suffix = path.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        return _yaml_rows(read_file(path).text(), str(path))
    lines = screen(file_lines(path))
    if suffix in CSV_SUFFIXES:
        return _csv_rows(lines)
    return _untyped_rows(lines, json_rows if suffix in (*JSON_SUFFIXES, ".json") else _plain_rows)


def _csv_rows(lines: Lines) -> Rows:
    for row in csv_rows(lines):
        if isinstance(row, Row) and len(row.fields) == 1 and _is_header(row.fields["text"]):
            cause = "a second header, below a title that reads as one"
            raise RoutekitError(cause, "remove the title", row.location)
        yield decode_cells(row) if isinstance(row, Row) else row


def _untyped_rows(lines: Lines, otherwise: Callable[[Lines], Rows]) -> Rows:
    """The first line tells the format. Looking further would stall a program that asks in turns."""
    lines = dropwhile(lambda line: isinstance(line, Line) and not line.text.strip(), lines)
    head = list(islice(lines, 1))
    lines = chain(head, lines)
    if head and isinstance(first := head[0], Line):
        text = first.text.strip()
        if text in ("[", "---") or _YAML_CASE.match(text) or _JSON_TEXTS.fullmatch(text):
            return _yaml_rows(_whole(lines, first.location), first.location.file)
        if text == "{" or _JSON_CASE.match(text):
            return json_rows(lines)
        if text.lower() == "text" or _is_header(text):
            return _csv_rows(lines)
    return otherwise(lines)


def _is_header(text: str) -> bool:
    header = find_header(text, ("text",))
    return header is not None and not _OTHER_COLUMNS.isdisjoint(header[0])


def _whole(lines: Lines, start: Location) -> str:
    text = io.StringIO()
    text.write("\n" * ((start.line or 1) - 1))
    for line in or_raise(lines):
        text.write(line.text)
        if text.tell() > MAX_BYTES:
            raise too_large(start)
    return text.getvalue()


def _plain_rows(lines: Lines) -> Rows:
    for number, line in enumerate(lines):
        if isinstance(line, RoutekitError):
            yield line
        elif _JSON_CASE.match(text := line.text.strip()):
            yield json_row(line)
        elif number < MAX_TITLE_LINES and (_YAML_CASE.match(text) or _is_header(text)):
            cause = "CSV or YAML starts here, but the lines above were read as requests"
            fix = "remove them, or pass a file named *.csv or *.yaml"
            raise RoutekitError(cause, fix, line.location)
        elif text:
            yield Row({"text": text}, line.location)


def _yaml_rows(text: str, file: str) -> Rows:
    from routekit.table.syntax.nodes import parse_yaml
    from routekit.table.syntax.values import to_value

    faults: list[RoutekitError] = []
    if text.lstrip().startswith("["):  # JSON escapes an emoji in a way that YAML does not read.
        text = _SURROGATE_PAIR.sub(lambda found: json.loads(f'"{found[0]}"'), text)
    root = parse_yaml(text, file, faults)
    if faults:
        raise faults[0]
    if root and not isinstance(root.value, list):
        where = Location(file, root.line)
        raise RoutekitError("not a list of cases", "start each case with `- text: …`", where)
    for node in root.value if root else ():
        where = Location(file, node.line)
        if isinstance(node.value, dict):
            row = named_row(node.value, where)
            if isinstance(row, Row):
                row = Row(
                    {k: to_value(v, _YAML_TYPES.get(k)) for k, v in row.fields.items()}, where
                )
            yield row
        elif not node.is_null:
            fix = "write `- text: …`, with an ASCII colon and a space"
            yield RoutekitError("the case is not a mapping", fix, where)
