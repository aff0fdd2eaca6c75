"""The top-level `risks`, which set the risk of many imported routes at once."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.core.table import RISK_ORDER
from routekit.table.suggestions import suggest
from routekit.table.syntax.source_map import Place

Entry = dict[str, Any]


def apply_risks(rules: Sequence[Entry], routes: Sequence[Entry]) -> None:
    """The most exact rule decides, and the gravest of equals, so their order never matters."""
    for route in routes if rules else ():
        matches = [
            (exactness, RISK_ORDER[rule["risk"]], rule["risk"])
            for rule in rules
            for exactness in _matches(rule, route)
        ]
        if matches:
            _, level, risk = max(matches)
            # `dangerous` is what an import writes when it does not know. Any other is a finding.
            if route.get("risk") == "dangerous" or level > RISK_ORDER[route.get("risk", "read")]:
                route["risk"] = risk


def risk_faults(rule: Entry, place: Place, routes: Sequence[Entry]) -> Iterator[RoutekitError]:
    """A misspelt name would leave a tool at the risk that a wider rule gives it."""
    origins = [origin for route in routes if (origin := _origin(route))]
    if not (tools := {tool for server, tool in origins if _fits(server, rule["server"])}):
        fix = suggest(rule["server"], {server for server, _ in origins}, "import it first")
        cause = f"no route was imported from `{rule['server']}`"
        yield RoutekitError(cause, fix, place.locate("server"))
        return
    for index, name in enumerate(rule.get("tools", ())):
        if "*" not in name and name not in tools:
            fix = suggest(name, tools, "remove it, or write a pattern with `*`")
            cause = f"`{rule['server']}` has no tool `{name}`"
            yield RoutekitError(cause, fix, place.locate("tools", index))


def _matches(rule: Entry, route: Entry) -> Iterator[int]:
    """How exactly the rule names the route: by its name, by a pattern, or by its server."""
    if (origin := _origin(route)) and _fits(origin[0], rule["server"]):
        for pattern in rule.get("tools", ["*"]):
            if _fits(origin[1], pattern):
                yield 2 if "*" not in pattern else 1 if pattern != "*" else 0


def _origin(route: Entry) -> tuple[str, str] | None:
    imported = route.get("imported", {})
    return (str(imported["from"]), str(imported.get("name"))) if "from" in imported else None


def _fits(name: str, pattern: str) -> bool:
    return name == pattern or ("*" in pattern and fnmatchcase(name, pattern))
