"""Who is calling, and what their token lets them do."""

import hashlib
import hmac
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.core.request import EVERY_ROUTE, Scope
from routekit.core.table import RISK_ORDER, Kind
from routekit.server.files.documents import read_document
from routekit.server.options import Options

Role = Literal["route", "run", "approve"]

_TOKEN = re.compile(r"[!-~]{16,}")
_MAKE_ONE = 'make one with: python -c "import secrets; print(secrets.token_urlsafe())"'
_VARIABLES: Mapping[str, Mapping[str, str]] = {
    "ROUTEKIT_TOKEN": {"name": "default", "role": "run"},
    "ROUTEKIT_APPROVER_TOKEN": {"name": "approver", "role": "approve"},
}
_NAMES = {"type": "array", "items": {"type": "string"}}
_ENTRY = {
    "type": "object",
    "required": ["name"],
    "additionalProperties": False,
    "properties": {
        "name": {"type": "string", "minLength": 1, "maxLength": 100},
        "token": {"type": "string"},
        "env": {"type": "string"},
        "role": {"type": "string", "enum": list(get_args(Role))},
        "allow": _NAMES,
        "groups": _NAMES,
        "kinds": {"type": "array", "items": {"type": "string", "enum": list(get_args(Kind))}},
        "max_risk": {"type": "string", "enum": list(RISK_ORDER)},
        "approves_for": _NAMES,
    },
}
_FILE = {
    "type": "object",
    "required": ["tokens"],
    "additionalProperties": False,
    "properties": {"tokens": {"type": "array", "items": _ENTRY}},
}


@dataclass(frozen=True, slots=True)
class Caller:
    name: str
    owner: str
    """What the store files its sessions, runs and traces under."""
    role: Role = "route"
    scope: Scope = EVERY_ROUTE
    overseen: tuple[str, ...] = ()
    """For an approver, the owners whose runs it may read and settle."""


def caller_of(asgi_scope: Mapping[str, Any]) -> Caller:
    caller: Caller = asgi_scope["user"]
    return caller


class Callers:
    """The tokens of the environment and of the tokens file."""

    def __init__(self, options: Options) -> None:
        self._options = options
        entries = list(_entries(options.tokens))
        runners = [entry["name"] for entry, _ in entries if entry.get("role") == "run"]
        self._by_digest: dict[bytes, Caller] = {}
        for entry, where in entries:
            digest = hashlib.sha256(_token(entry, where).encode()).digest()
            if digest in self._by_digest:
                raise RoutekitError("this token is given twice", _MAKE_ONE, where)
            self._by_digest[digest] = self._caller(entry, runners)
        is_open = not entries and options.tokens is None
        self._anyone = Caller("", self._owner("")) if is_open else None
        if is_open and (options.is_exposed or options.allow_run):
            what = "running handlers" if options.allow_run else "serving beyond loopback"
            fix = f"set ROUTEKIT_TOKEN or pass --tokens FILE; {_MAKE_ONE}"
            raise RoutekitError(f"{what} needs a token", fix)

    def __iter__(self) -> Iterator[Caller]:
        return iter(self._by_digest.values())

    def identify(self, authorization: bytes) -> Caller | None:
        """Takes as long for one token as for another, and for a near miss as for a far one."""
        if self._anyone:
            return self._anyone
        scheme, _, token = authorization.partition(b" ")
        given = hashlib.sha256(token.strip()).digest()
        found = [c for digest, c in self._by_digest.items() if hmac.compare_digest(digest, given)]
        return found[0] if found and scheme.lower() == b"bearer" else None

    def _caller(self, entry: Mapping[str, Any], runners: list[str]) -> Caller:
        limits = {k: frozenset(entry[k]) for k in ("allow", "groups", "kinds") if k in entry}
        scope = Scope(**limits, max_risk=entry.get("max_risk", "dangerous"))
        name, role = entry["name"], entry.get("role", "route")
        overseen = entry.get("approves_for", runners) if role == "approve" else ()
        owners = tuple(dict.fromkeys(map(self._owner, overseen)))
        return Caller(name, self._owner(name), role, scope, owners)

    def _owner(self, name: str) -> str:
        """Two projects' callers are strangers, even if their names are the same."""
        return f"{name}@{self._options.project}"


def _entries(file: Path | None) -> Iterator[tuple[Mapping[str, Any], Location]]:
    for variable, entry in _VARIABLES.items():
        if variable in os.environ:
            yield {**entry, "env": variable}, Location(variable)
    if file is None:
        return
    try:
        document, place = read_document(file, _FILE)
    except RoutekitError as error:
        faults = error.faults if isinstance(error, TableError) else [error]
        raise TableError([_without_tokens(fault) for fault in faults]) from None
    for number, entry in enumerate(document["tokens"]):
        yield entry, place.locate("tokens", number)


def _without_tokens(fault: RoutekitError) -> RoutekitError:
    """A fault may quote the line that it is about."""
    return RoutekitError(_TOKEN.sub("…", fault.cause), _TOKEN.sub("…", fault.fix), fault.location)


def _token(entry: Mapping[str, Any], where: Location) -> str:
    if ("token" in entry) == ("env" in entry):
        raise RoutekitError("an entry takes `token` or `env`", "give exactly one of them", where)
    token: str = entry.get("token", os.environ.get(entry.get("env", ""), "")).strip()
    if not token and "env" in entry:
        raise RoutekitError("the token's variable is empty or not set", _MAKE_ONE, where)
    if not _TOKEN.fullmatch(token):
        cause = "a token is at least 16 ASCII characters, with no spaces"
        raise RoutekitError(cause, _MAKE_ONE, where)
    return token
