"""From an HTTP request to what the router is called with."""

from typing import TypeVar

from fastapi import Request

from routekit.core.request import Scope
from routekit.core.table import RISK_ORDER
from routekit.routing.recording import Origin
from routekit.routing.requests import known_names
from routekit.server.callers import caller_of
from routekit.server.http.endpoints.bodies import Limits
from routekit.server.service import Service

Name = TypeVar("Name", bound=str)


def service_of(http: Request) -> Service:
    service: Service = http.app.state.service
    return service


def origin_of(http: Request, session: str | None) -> Origin:
    parent = http.headers.get("traceparent", "")
    state = ",".join(http.headers.getlist("tracestate")) if parent else ""
    return Origin(caller_of(http).owner, session or "", parent, state)


def scope_of(http: Request, asked: Limits) -> Scope:
    """What both the token and the request permit. A name outside the token's limits is refused
    in the same words as one that does not exist."""
    held = caller_of(http).scope
    if (asked.allow, asked.groups, asked.kinds, asked.max_risk) == (None, None, None, "dangerous"):
        return held
    # Of either table, so that a request is not refused by the luck of a roll-out.
    known = [served.names(held) for served in service_of(http).tables()]
    for what, names in (("route", asked.allow), ("group", asked.groups)):
        if unknown := [name for name in names or () if not any(name in k[what] for k in known)]:
            known_names(what, unknown, known[0][what])
    return Scope(
        _both(held.allow, asked.allow),
        _both(held.groups, asked.groups),
        _both(held.kinds, asked.kinds),
        min(held.max_risk, asked.max_risk, key=RISK_ORDER.__getitem__),
    )


def _both(held: frozenset[str] | None, asked: list[Name] | None) -> frozenset[str] | None:
    if asked is None:
        return held
    return frozenset(asked) if held is None else held.intersection(asked)
