"""Rows of JSON Lines and CSV, streamed. A row that cannot be read is a fault in its place."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from routekit.core.errors import Location, RoutekitError
from routekit.system.files import MAX_BYTES, reading, too_large
from routekit.table.limits import MAX_LINE_CHARACTERS
from routekit.table.syntax.json_text import parse_json

MAX_TITLE_LINES = 20
JSON_SUFFIXES = (".jsonl", ".ndjson")
CSV_SUFFIXES = (".csv", ".tsv")
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")

_DELIMITERS = ",;\t|，；"
_NO_DELIMITER = "\x1f"
_FENCE = re.compile(r"```\w*")
_NO_CONTENT = re.compile(r"|```|:?-{3,}:?")
_INCHES = re.compile(r'(?<![0-9A-Za-z.:/#-])[0-9]{1,2}(?:\.[0-9]{1,2})?"\s*$')
_NOT_UTF8 = re.compile(r"[\0\udc80-\udcff]")

Item = TypeVar("Item")


class Line(NamedTuple):
    text: str
    """With its line end."""
    location: Location


class Row(NamedTuple):
    fields: dict[str, Any]
    """By `column_name`. From CSV, every value is text and every column is present."""
    location: Location


def file_lines(path: Path) -> Iterator[Line | RoutekitError]:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        raise RoutekitError("this is a workbook", 'save it as "CSV UTF-8"', Location(str(path)))
    with reading(path), path.open("rb") as stream:
        yield from read_lines(stream, str(path))


def or_raise(items: Iterable[Item | RoutekitError]) -> Iterator[Item]:
    """The items up to the first fault, which is raised."""
    for item in items:
        if isinstance(item, RoutekitError):
            raise item
        yield item


def read_lines(stream: IO[bytes], name: str) -> Iterator[Line | RoutekitError]:
    reader = io.TextIOWrapper(stream, "utf-8-sig", errors="surrogateescape", newline="")
    try:
        for number, text in enumerate(iter(lambda: reader.readline(MAX_LINE_CHARACTERS), ""), 1):
            where = Location(name, number)
            if _is_cut(text):
                cause = f"the line is longer than {MAX_LINE_CHARACTERS:,} characters"
                yield RoutekitError(cause, "shorten it", where)
                rest = range(MAX_BYTES // MAX_LINE_CHARACTERS)
                if all(_is_cut(reader.readline(MAX_LINE_CHARACTERS)) for _ in rest):
                    raise too_large(where)
            elif _NOT_UTF8.search(text):
                yield RoutekitError(
                    "the text is not UTF-8, or holds a NUL", "save it as UTF-8", where
                )
            else:
                # Joining files leaves their byte order marks at the start of a line.
                yield Line(text.lstrip("\ufeff"), where)
    finally:
        if not stream.closed:
            reader.detach()  # The stream is the caller's to close.


@lru_cache(maxsize=256)
def column_name(name: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def named_row(given: dict[str, Any], where: Location) -> Row | RoutekitError:
    fields = {column_name(key): item for key, item in given.items()}
    if len(fields) < len(given):
        return RoutekitError("two keys differ only in spelling", "remove one", where)
    return Row(fields, where)


def json_row(line: Line) -> Row | RoutekitError:
    try:
        value = parse_json(line.text, line.location)
    except RoutekitError as fault:
        return fault
    if not isinstance(value, dict):
        return RoutekitError("not a JSON object", 'write one {"text": "…"} a line', line.location)
    return named_row(value, line.location)


def json_rows(lines: Iterable[Line | RoutekitError]) -> Iterator[Row | RoutekitError]:
    for line in lines:
        if isinstance(line, RoutekitError):
            yield line
        elif (text := line.text.strip()) and not _FENCE.fullmatch(text):
            yield json_row(line)


def find_header(text: str, wanted: Collection[str]) -> tuple[list[str], str] | None:
    """The columns and the delimiter, if this line is a header with one of the `wanted` columns."""
    line = re.split("[\r\n]", text[:10_000], maxsplit=1)[0]  # A cell may hold several.
    for delimiter in _DELIMITERS:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        columns = list(map(column_name, cells))
        if len(columns) > 1 and any(column in wanted for column in columns):
            return columns, delimiter
    alone = column_name(text.strip().strip('"'))
    return ([alone], _NO_DELIMITER) if alone in wanted else None


def csv_rows(
    lines: Iterable[Line | RoutekitError], wanted: Collection[str] = ("text",)
) -> Iterator[Row | RoutekitError]:
    """The rows below the header, which is the first line with one of the `wanted` columns."""
    lines = iter(lines)
    first = None
    for line in or_raise(islice(lines, MAX_TITLE_LINES)):
        if header := find_header(line.text, wanted):
            columns = [column for column in header[0] if column]
            if len(set(columns)) < len(columns):
                raise RoutekitError("a column's name is repeated", "rename one", line.location)
            yield from _records(_Feed(lines), *header)
            return
        first = first or (line.location if line.text.strip() else None)
    if first:
        cause = f"no header with a `{next(iter(wanted))}` column"
        raise RoutekitError(cause, "add a first row that names the columns", first)


class _Feed:
    """Hands lines to `csv.reader`, noting where each record began and what could not be read."""

    def __init__(self, lines: Iterator[Line | RoutekitError]) -> None:
        self.lines = lines
        self.start: Location | None = None
        self.taken: list[str] = []

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = next(self.lines)
        if isinstance(line, RoutekitError):
            raise line
        self.start = self.start or line.location
        self.taken.append(line.text)
        return line.text


def _records(feed: _Feed, columns: list[str], delimiter: str) -> Iterator[Row | RoutekitError]:
    reader = csv.reader(feed, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        feed.start, feed.taken = None, []
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except RoutekitError as fault:
            yield fault
        except csv.Error as error:
            fix = 'close each quoted cell, and write a quote inside one as ""'
            yield RoutekitError(f"invalid CSV ({error})", fix, feed.start)
        else:
            if feed.start and _are_rows(feed.taken, len(columns), delimiter):
                yield _stray_quote(feed.start, len(feed.taken))
            elif feed.start and _is_data(cells, columns):
                yield _row(cells, columns, delimiter, feed.start)


def _are_rows(lines: list[str], width: int, delimiter: str) -> bool:
    """Whether the lines of one record would each be a row, if its quotes were not there."""
    if len(lines) < 2:
        return False
    if width == 1:  # Any line is a row, so only an inch mark gives the slip away.
        return bool(_INCHES.search(lines[-1]))
    # Prose has a space after its commas. The separators beside the quotes show if the file does.
    spaced = f'"{delimiter} ' in lines[-1] or f'{delimiter} "' in lines[0]
    separator = re.compile(re.escape(delimiter) + ("" if spaced else "(?! )"))
    *above, last = [separator.split(line.strip()) for line in lines if line.strip()]
    filled = sum(sum(map(bool, cells)) > 1 for cells in above)
    return all(1 < len(cells) <= width for cells in (*above, last)) and 2 * filled >= len(above)


def _stray_quote(start: Location, lines: int) -> RoutekitError:
    last = (start.line or 1) + lines - 1
    cause = f"a quote here is closed on line {last}, which makes one cell of what read as rows"
    fix = "remove it, or double it inside a quoted cell; if they are one text, use JSON Lines"
    return RoutekitError(cause, fix, start)


def _is_data(cells: list[str], columns: list[str]) -> bool:
    """Not a blank row, the header again, or the fence or rule of a pasted Markdown table."""
    header = len(columns) > 1 and list(map(column_name, cells)) == columns
    return not header and not all(map(_NO_CONTENT.fullmatch, cells))


def _row(
    cells: list[str], columns: list[str], delimiter: str, where: Location
) -> Row | RoutekitError:
    if len(cells) == 1 < len(columns):
        for other in (other for other in _DELIMITERS if other != delimiter and other in cells[0]):
            cause = f"the row has {other!r} but not the header's separator {delimiter!r}"
            return RoutekitError(cause, f"part the cells with {delimiter!r}, empty ones too", where)
    named = dict(zip(columns, cells + [""] * len(columns), strict=False))
    named.pop("", None)
    if sum(map(bool, named.values())) < sum(map(bool, cells)):
        fix = "name its column, or put text that holds the separator in double quotes"
        return RoutekitError("a cell has no column in the header", fix, where)
    return Row(named, where)


def _is_cut(text: str) -> bool:
    return len(text) == MAX_LINE_CHARACTERS and not text.endswith(("\n", "\r"))
