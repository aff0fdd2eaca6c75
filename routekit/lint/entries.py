"""A route's examples, keywords and patterns, each with the way to where it was written."""

from collections.abc import Iterable
from dataclasses import dataclass

from routekit.core.table import Route
from routekit.language.normalise import normalise


@dataclass(frozen=True, slots=True)
class Entry:
    """An example, keyword or pattern, and the way to it within its route."""

    route: Route
    text: str
    path: tuple[str | int, ...]

    @property
    def weight(self) -> float:
        """What a hit of this keyword or pattern adds to its route's score."""
        field, index = self.path
        return self.route.keywords[int(index)].weight if field == "keywords" else 1


def entries(route: Route, *fields: str) -> list[Entry]:
    return [
        Entry(route, item if isinstance(item, str) else item.text, (field, index))
        for field in fields
        for index, item in enumerate(getattr(route, field))
    ]


def examples(route: Route) -> list[Entry]:
    return entries(route, "examples", "model_examples")


def request_patterns(route: Route) -> list[Entry]:
    """Those that run on a request: its `patterns`, and what `extract` finds arguments with."""
    extracting = [Entry(route, text, ("extract", name)) for name, text in route.extract.items()]
    return entries(route, "patterns") + extracting


def repeated(keyed: Iterable[tuple[str, Entry]]) -> dict[str, list[Entry]]:
    """The keys that occur under several routes, with each route's first entry."""
    owners: dict[str, dict[str, Entry]] = {}
    for key, entry in keyed:
        owners.setdefault(key, {}).setdefault(entry.route.id, entry)
    return {key: list(found.values()) for key, found in owners.items() if len(found) > 1}


def repeated_examples(routes: Iterable[Route]) -> dict[str, list[Entry]]:
    return repeated((example_key(entry.text), entry) for r in routes for entry in examples(r))


def example_key(text: str) -> str:
    """What two copies of one example share. Inner punctuation counts: `2+2` is not `2*2`."""
    return normalise(text).strip(" .,!?。、~")
