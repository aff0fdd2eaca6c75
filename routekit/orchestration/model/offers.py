"""Which routes a model is shown: all of a small table, and the best matches of a large one."""

from collections.abc import Collection

from routekit.core.request import MAX_REQUEST_CHARACTERS, Scope
from routekit.core.table import Route
from routekit.language.reading import read
from routekit.orchestration.context import Context

MOST_ON_OFFER = 16


def callable_routes(context: Context) -> dict[str, Route]:
    return {route.id: route for route in context.table.routes if context.can_call(route)}


def offer(
    context: Context, routes: dict[str, Route], need: str, withheld: Collection[str] = ()
) -> dict[str, Route]:
    names = list(routes) if len(routes) <= MOST_ON_OFFER else _best(context, routes, need)
    kept = [name for name in dict.fromkeys(names) if name in routes and name not in withheld]
    return {name: routes[name] for name in kept[:MOST_ON_OFFER]}


def _best(context: Context, routes: dict[str, Route], need: str) -> list[str]:
    reading, router = read(need[:MAX_REQUEST_CHARACTERS]), context.router
    hit = [hit.route for hit in router.compiled.rules.hits(reading) if not hit.ignored]
    scope = Scope(allow=frozenset(routes))
    ranked = router.cascade.retrieval.retrieve(reading.text, (), scope).ranking.candidates
    return [*hit[: MOST_ON_OFFER // 2], *(candidate.route for candidate in ranked)]
