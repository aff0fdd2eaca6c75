"""From a caller's loose arguments to a checked `Request`."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, get_args

from routekit.core.clock import parse_now
from routekit.core.errors import RequestError
from routekit.core.request import EVERY_ROUTE, Request, Scope, Turn
from routekit.core.table import RISK_ORDER, Kind, Risk, Table

Names = str | Iterable[str]
History = Iterable[Turn | Mapping[str, Any]]


def make_request(
    text: str,
    history: History | None = None,
    scope: Scope = EVERY_ROUTE,
    now: datetime | str | None = None,
) -> Request:
    if not isinstance(text, str):
        raise RequestError(f"the request is {type(text).__name__}, not text", "pass a str")
    moment = None if now is None else parse_now(now)
    if not history:
        return Request(text, (), scope, now=moment)
    from routekit.cases import parse_history

    return Request(text, parse_history(history), scope, now=moment)


def make_scope(
    table: Table,
    allow: Names | None = None,
    groups: Names | None = None,
    kinds: Names | None = None,
    max_risk: Risk = "dangerous",
) -> Scope:
    """Refuses a name that the table lacks: a misspelt limit would silently match nothing."""
    if allow is None and groups is None and kinds is None and max_risk == "dangerous":
        return EVERY_ROUTE
    known_names("risk", str(max_risk), RISK_ORDER)
    return Scope(
        known_names("route", allow, table.by_id),
        known_names("group", groups, {r.group for r in table.routes if r.group} if groups else ()),
        known_names("kind", kinds, get_args(Kind)),
        max_risk,
    )


def known_names(what: str, given: Names | None, known: Collection[str]) -> frozenset[str] | None:
    if given is None:
        return None
    names = frozenset(
        given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    )
    if unknown := sorted(str(name) for name in names if name not in known):
        from routekit.table.suggestions import suggest

        listed = f"use one of {', '.join(sorted(known))}" if 0 < len(known) <= 8 else ""
        fix = suggest(unknown[0], known, listed or "check it against the table")
        raise RequestError(f"unknown {what} `{unknown[0]}`", fix)
    return names
