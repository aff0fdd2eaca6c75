"""From the fields of one row to a `Case`. Batches pay for this on each line, so it is direct."""

import re
from collections.abc import Callable, Mapping
from typing import Any, get_args

from routekit.cases.rows import Row
from routekit.core.cases import Case
from routekit.core.clock import parse_now
from routekit.core.decision import Outcome
from routekit.core.errors import RequestError, RoutekitError
from routekit.core.request import Turn
from routekit.table.suggestions import suggest_one_of
from routekit.table.syntax.json_text import parse_json

Reader = Callable[[Any], Any]

_REMARKS = ("id", "note", "notes", "comment", "remarks", "备注")
_SEPARATOR = re.compile(r"[|,;，；、\n]")
_CELL_BOOLEANS = dict.fromkeys(("true", "yes", "y", "1", "x", "是"), True) | dict.fromkeys(
    ("false", "no", "n", "0", "否"), False
)


def parse_history(value: Any) -> tuple[Turn, ...]:
    """Earlier turns, oldest first: each a `Turn`, a mapping of its fields, or just its text."""
    if not isinstance(value, list | tuple | None):
        raise RequestError("`history` is not a list", 'write [{"text": "…", "route": "…"}]')
    return tuple(map(_turn, value or ()))


def to_case(row: Row, *, strict: bool) -> Case | list[RoutekitError]:
    """The case, or its faults. Only a `strict` reading refuses unknown keys."""
    fields, faults = _read(row.fields, _CASE_KEYS, strict)
    if faults:
        return [RoutekitError(cause, fix, row.location) for cause, fix in faults]
    for remark in _REMARKS:
        fields.pop(remark, None)
    forbidden = fields.pop("not", ())
    return Case(
        **fields, forbidden=forbidden, has_route="route" in row.fields, location=row.location
    )


def decode_cells(row: Row) -> Row | RoutekitError:
    """A CSV row with the values that JSON would have."""
    fields = {}
    for key, cell in row.fields.items():
        try:
            if cell or key == "text":
                fields[key] = _cell(key, cell)
        except RoutekitError as fault:
            return RoutekitError(f"`{key}` holds {fault.cause}", fault.fix, row.location)
    expectations = ("route", "routes", "any_of", "not", "outcome", "arguments", "run")
    if "route" in row.fields and not any(key in fields for key in expectations):
        fields["route"] = None
    return Row(fields, row.location)


def _cell(key: str, cell: str) -> Any:
    if key in ("history", "arguments", "run"):
        return parse_json(cell)
    if key in ("routes", "any_of", "not", "tags"):
        if cell.startswith("["):
            return parse_json(cell)
        return [_cell("route", name) if key == "any_of" else name for name in _split(cell)]
    if key in ("known_failure", "confirmed"):
        return _CELL_BOOLEANS.get(cell.lower(), cell)
    return None if key == "route" and cell.lower() == "null" else cell


def _split(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _SEPARATOR.split(text))))


def _read(
    given: Mapping[Any, Any], readers: Mapping[str, Reader], strict: bool
) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    fields, faults = {}, []
    for key, value in given.items():
        if key not in readers:
            if strict:
                faults.append((f"unknown key `{key}`", suggest_one_of(str(key), readers)))
        elif value is not None:
            try:
                fields[key] = readers[key](value)
            except RoutekitError as fault:
                named = key in ("history", "now")
                faults.append((fault.cause if named else f"`{key}` {fault.cause}", fault.fix))
    if given.get("text") is None:
        faults.append(("there is no `text`", "add the request under that key"))
    return fields, faults


def _turn(value: Any) -> Turn:
    if isinstance(value, Turn | str):
        return Turn(value) if isinstance(value, str) else value
    if not isinstance(value, Mapping):
        raise RequestError("a turn of `history` is not a mapping", "give it `text` and `route`")
    fields, faults = _read(value, _TURN_KEYS, strict=True)
    for cause, fix in faults:
        raise RequestError(f"in `history`, {cause}", fix)
    return Turn(**fields)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise RoutekitError("is not text", "give one value, in quotes")
    return value


def _names_or_null(value: Any) -> tuple[str | None, ...]:
    names = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(name, str | None) for name in names):
        raise RoutekitError("is not a list of names", 'write ["a", "b"]')
    return tuple(names)


def _names(value: Any) -> tuple[str | None, ...]:
    if None in (names := _names_or_null(value)):
        raise RoutekitError("holds null", "remove it; only `route` and `any_of` take null")
    return names


def _tags(value: Any) -> tuple[str, ...]:
    """Unlike a route's id, a tag cannot be checked, so `a, b` would quietly be one."""
    return tuple(tag for written in _names(value) for tag in _split(str(written)))


def _mapping(value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise RoutekitError("is not a mapping", 'write {"name": "value"}')
    return dict(value)


def _outcome(value: Any) -> str:
    if (outcome := _text(value).lower()) not in get_args(Outcome):
        raise RoutekitError(f"is `{value}`", suggest_one_of(value, get_args(Outcome)))
    return outcome


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise RoutekitError("is not true or false", "write one of the two")
    return value


def _count(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise RoutekitError("is not a count", "write a whole number, 0 or more")
    return value


_TURN_KEYS: dict[str, Reader] = {
    "text": _text,
    "route": _text,
    "arguments": _mapping,
    "missing": _names,
    "offered": _names,
    "named": _count,
    "confirmed": _flag,
    "further": _flag,
}
_CASE_KEYS: dict[str, Reader] = {
    "text": _text,
    "history": parse_history,
    "now": parse_now,
    "route": _text,
    "routes": _names,
    "any_of": _names_or_null,
    "not": _names,
    "outcome": _outcome,
    "arguments": _mapping,
    "confirmed": _flag,
    "tags": _tags,
    "known_failure": _flag,
    "run": _mapping,
    **dict.fromkeys(_REMARKS, str),
}
CASE_KEYS = frozenset(_CASE_KEYS)
