"""What a table needs drafted."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from routekit.core.table import Route, Table
from routekit.evaluation.thinness import (
    ENOUGH_EXAMPLES,
    Counts,
    Language,
    count_by_language,
    thin_routes,
)

_AIM = ENOUGH_EXAMPLES + 2
"""Screening may take a few, and the route should not be thin again."""
_NEAR_MISSES_A_ROUTE = 2
_FEWEST_NEAR_MISSES, _MOST_NEAR_MISSES = 20, 200
_NEAR_MISSES_AT_ONCE = 40


@dataclass(frozen=True, slots=True)
class Examples:
    route: Route
    counts: Counts


@dataclass(frozen=True, slots=True)
class NearMisses:
    around: tuple[Route, ...]
    counts: Counts


Order = Examples | NearMisses
"""What one call to a model asks for."""


def plan(table: Table, languages: Collection[Language] = ()) -> list[Order]:
    """Routes with no drafts yet come first, group by group. Each order for near-misses follows
    the routes that it is about, so that any stretch of the plan makes a balanced prompt."""
    thin = thin_routes(table, languages)
    routes = sorted(
        (table.by_id[name] for name in thin) if thin else table.routes,
        key=lambda route: (bool(route.model_examples), route.group or "", route.id),
    )
    spoken = {language for counts in thin.values() for language in counts}
    spoken |= set(languages or count_by_language(t for r in routes for t in r.all_examples))
    lacking = _near_misses_lacking(table, sorted(spoken))
    calls = min(math.ceil(sum(lacking.values()) / _NEAR_MISSES_AT_ONCE), len(routes))
    size = math.ceil(len(routes) / max(calls, 1)) or 1
    orders: list[Order] = []
    for start in range(0, len(routes), size):
        part = routes[start : start + size]
        orders += [
            Examples(route, {language: _AIM - n for language, n in thin[route.id].items()})
            for route in part
            if route.id in thin
        ]
        if lacking:
            share = {name: math.ceil(n * len(part) / len(routes)) for name, n in lacking.items()}
            orders.append(NearMisses(tuple(part), share))
    return orders


def _near_misses_lacking(table: Table, languages: list[Language]) -> Counts:
    """More examples draw more requests that are only on the same subject, unless the table also
    knows such requests. Half of what is asked for will do, since keywords take many."""
    total = _NEAR_MISSES_A_ROUTE * len(table.routes)
    wanted = min(max(total, _FEWEST_NEAR_MISSES), _MOST_NEAR_MISSES) // max(len(languages), 1)
    has = count_by_language(table.out_of_scope)
    return {name: wanted - has[name] for name in languages if has[name] < wanted / 2}
