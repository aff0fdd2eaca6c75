"""Which server or group a request names, and which route a call in a conversation was of."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from routekit.core.table import Route, Table
from routekit.language.normalise import normalise
from routekit.language.words import LETTER, has_han
from routekit.matching.retrieval.corpus import id_as_words

_WORD = re.compile(f"{LETTER}{{2,}}")
_SEPARATORS = re.compile(r"[\W_]+")
_SEVERAL = 3
_ITS_OWN = 0.7
"""Of the routes that use a word, this share must be a service's for the word to name it."""


class Services:
    def __init__(self, table: Table) -> None:
        self._size = len(table.routes)
        self._routes: dict[str | None, list[int]] = defaultdict(list)
        self._by_call: dict[str, str] = {}
        for number, route in enumerate(table.routes):
            if route.service:
                self._routes[route.service].append(number)
            self._by_call |= dict.fromkeys(map(_plain, _prefixed_names(route)), route.id)
        self._names = _names(table) if self._routes else {}
        self._in_chinese = {
            name: normalise(name) for name in self._routes if name and has_han(name)
        }

    def holding(self, services: Iterable[str | None]) -> Any:
        """For each route of the table, whether it belongs to one of these."""
        held = np.zeros(self._size, bool)
        for service in services:
            held[self._routes.get(service, [])] = True
        return held

    def named_in(self, normalised: str) -> set[str]:
        found = {name for word in _WORD.findall(normalised) for name in self._names.get(word, ())}
        return found | {name for name, spelt in self._in_chinese.items() if spelt in normalised}

    def route_called(self, name: str) -> str | None:
        """Clients put the server before a tool's name, as in mcp__github__create_issue."""
        return self._by_call.get(_plain(name)) or self._by_call.get(_plain(name.partition("__")[2]))


def _prefixed_names(route: Route) -> list[str]:
    imported = route.imported or {}
    tool = imported.get("name") or (route.handler or {}).get("mcp", {}).get("tool") or route.id
    return [f"{server}_{tool}" for server in (route.service, imported.get("from")) if server]


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _plain(name: str) -> str:
    return _SEPARATORS.sub("_", name)


def _names(table: Table) -> dict[str, set[str]]:
    """The words that name services: "brave" of brave-search, but not "search". A word that starts
    several ids counts too, as "jira" does in Atlassian's server."""
    claims: dict[str, set[str]] = defaultdict(set)
    starts = Counter(
        (route.service, start)
        for route in table.routes
        if route.service
        for start in _words(id_as_words(route.id))[:1] or [""]
    )
    for (service, start), count in starts.items():
        for word in _words(f"{service} {start}" if count >= _SEVERAL else service):
            claims[word].add(service)
    uses: Counter[tuple[str, bool]] = Counter()
    for route in table.routes:
        words = _words(f"{route.service} {id_as_words(route.id)} {route.description}")
        uses.update((word, route.service in claims[word]) for word in claims.keys() & words)
    return {
        word: services
        for word, services in claims.items()
        if uses[word, True] >= _ITS_OWN * (uses[word, True] + uses[word, False])
    }
