"""Rows of a request and its label, in CSV or JSON Lines, under the names that people use."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from routekit.cases.rows import JSON_SUFFIXES, Row, csv_rows, file_lines, json_rows, or_raise
from routekit.core.errors import Location, RoutekitError

TEXT_COLUMNS = (
    "text",
    "utterance",
    "query",
    "request",
    "sentence",
    "question",
    "文本",
    "问题",
    "句子",
)
# A data set with both `label_text` and `label` has the name in one and a number in the other.
LABEL_COLUMNS = ("route", "label_text", "intent", "label", "category", "意图", "标签", "类别")


class Labelled(NamedTuple):
    text: str
    label: str | None
    """Empty if the row has none, and None if it is null: the request belongs to no route."""
    fields: dict[str, Any]
    location: Location


def read_labelled_rows(path: Path) -> Iterator[Labelled]:
    any_label, first = False, None
    lines, is_json = file_lines(path), path.suffix.lower() in JSON_SUFFIXES
    for row in or_raise(json_rows(lines) if is_json else csv_rows(lines, TEXT_COLUMNS)):
        if not row.fields.keys() & TEXT_COLUMNS:
            raise RoutekitError("there is no `text`", "add it", row.location)
        any_label = any_label or bool(row.fields.keys() & LABEL_COLUMNS)
        first = first or row.location
        label = _cell(row, LABEL_COLUMNS)
        label = None if not is_json and str(label).lower() == "null" else label
        yield Labelled(_cell(row, TEXT_COLUMNS) or "", label, row.fields, row.location)
    if first and not any_label:
        raise RoutekitError("no row has a label", "name that column `label` or `route`", first)


def _cell(row: Row, names: tuple[str, ...]) -> str | None:
    name = next((name for name in names if name in row.fields), "")
    value = row.fields.get(name, "")
    if isinstance(value, dict | list):
        raise RoutekitError(f"`{name}` is not text", "give one value", row.location)
    return None if value is None else str(value).strip()
