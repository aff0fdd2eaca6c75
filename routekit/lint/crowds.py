"""Keywords and patterns that many routes share.

A request with such a keyword hits every one of them, so trying each route's texts would take time
in the square of their number. Here one stand-in route takes the hit for them all.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from functools import cache

from routekit.core.decision import Hit
from routekit.core.request import MAX_REQUEST_CHARACTERS
from routekit.core.table import Keyword, Route
from routekit.language.normalise import normalise
from routekit.language.reading import read
from routekit.lint.entries import Entry, entries
from routekit.matching.keywords import phrase_key
from routekit.matching.rules import Rules, compile_rules
from routekit.routing.compiling.compiled import CompiledTable
from routekit.routing.proposing.rules import leaders

_CROWD = 10
_MOST_ROUTED = 25


class Crowds:
    def __init__(self, compiled: CompiledTable) -> None:
        table, self._scores = compiled.table, compiled.rules.scores
        owners: dict[tuple[object, ...], dict[str, Entry]] = {}
        for route in table.routes:
            # The heaviest spelling of a keyword is the one that hits.
            for entry in sorted(entries(route, "keywords", "patterns"), key=lambda e: -e.weight):
                owners.setdefault(_key(entry), {}).setdefault(route.id, entry)
        crowded = {key: found for key, found in owners.items() if len(found) >= _CROWD}
        # No route's id has a line break.
        self._members = {f"\n{number}": found for number, found in enumerate(crowded.values())}
        self._rules = compiled.rules
        if crowded:
            thinned = [_without(route, crowded) for route in table.routes]
            stand_ins = [_stand_in(name, found.values()) for name, found in self._members.items()]
            table = replace(table, routes=(*thinned, *stand_ins))
            self._rules = Rules(table, compile_rules(table))
        self._strongest = cache(self._strongest_member)

    def leaders(self, text: str, route: str) -> dict[str, Hit]:
        """The routes with the highest rule score for the text, each with a hit that counted. Of
        those that only tie within a crowd, this has the first, and `route` if it is one."""
        hits = [hit for hit in self._hits(text) if not hit.ignored]
        shared = frozenset(hit.route for hit in hits if hit.route in self._members)
        hits = [hit for hit in hits if hit.route not in shared]
        if shared:
            rivals = {route, self._strongest(shared), *(hit.route for hit in hits)}
            hits = self._shared_hits(shared, rivals) + hits
        leading = set(leaders(self._scores(hits)))
        return {hit.route: hit for hit in hits if hit.route in leading}

    def sample(self, items: Sequence[Entry]) -> list[Entry]:
        """The items, less all but an even spread of those that hold each shared keyword."""
        holding: dict[str, list[int]] = {}
        for at, item in enumerate(items if self._members else ()):
            for name in {hit.route for hit in self._hits(item.text)} & self._members.keys():
                holding.setdefault(name, []).append(at)
        dropped = {at for places in holding.values() for at in places}
        for places in holding.values():
            dropped.difference_update(places[:: -(-len(places) // _MOST_ROUTED)])
        return [item for at, item in enumerate(items) if at not in dropped]

    def _hits(self, text: str) -> list[Hit]:
        hits = self._rules.hits(read(text[:MAX_REQUEST_CHARACTERS]))
        return [hit for hit in hits if hit.kind != "id"]

    def _strongest_member(self, shared: frozenset[str]) -> str:
        members = {route for name in shared for route in self._members[name]}
        return leaders(self._scores(self._shared_hits(shared, members)))[0]

    def _shared_hits(self, shared: frozenset[str], routes: set[str]) -> list[Hit]:
        return [
            Hit(route, "keyword" if e.path[0] == "keywords" else "pattern", e.text, e.weight, 0, 0)
            for name in sorted(shared)
            for route in routes
            if (e := self._members[name].get(route))
        ]


def _key(entry: Entry) -> tuple[object, ...]:
    """Wording can rule a hit out for a risky route alone, so those are a crowd of their own."""
    field = entry.path[0]
    text = phrase_key(normalise(entry.text)) if field == "keywords" else entry.text
    return field, text, entry.route.risky


def _without(route: Route, crowded: Container[tuple[object, ...]]) -> Route:
    kept = {
        field: tuple(
            item
            for item, entry in zip(getattr(route, field), entries(route, field), strict=True)
            if _key(entry) not in crowded
        )
        for field in ("keywords", "patterns")
    }
    return replace(route, keywords=kept["keywords"], patterns=kept["patterns"])


def _stand_in(name: str, members: Iterable[Entry]) -> Route:
    first, *_ = members = list(members)
    examples = tuple(text for member in members for text in member.route.all_examples)
    route = Route(name, risk=first.route.risk, examples=examples)
    if first.path[0] == "keywords":
        return replace(route, keywords=(Keyword(first.text),))
    return replace(route, patterns=(first.text,))
