"""The line of a table that made a decision."""

from collections.abc import Iterable

from routekit.core.decision import Hit
from routekit.core.errors import Location
from routekit.routing.compiling.compiled import CompiledTable


def deciding_hit(hits: Iterable[Hit], route: str) -> Hit | None:
    """The heaviest keyword or pattern of `route` that counted."""
    counted = (hit for hit in hits if hit.route == route and hit.kind != "id" and not hit.ignored)
    return max(counted, key=lambda hit: hit.weight, default=None)


def rule_location(compiled: CompiledTable, hit: Hit) -> Location:
    route = compiled.table.by_id[hit.route]
    listed = route.patterns if hit.kind == "pattern" else [word.text for word in route.keywords]
    return compiled.source_map.route(route.id, f"{hit.kind}s", listed.index(hit.text))
