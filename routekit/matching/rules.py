"""The rule stage: which keywords, patterns and ids a request holds, and what they score."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from routekit.core.decision import Hit, Stance
from routekit.core.table import Route, Table
from routekit.language.normalise import normalise
from routekit.language.words import Segmenter
from routekit.matching.keywords import Phrases, compile_phrases, phrase_key
from routekit.matching.stance import Stances, stances_in

if TYPE_CHECKING:
    from routekit.matching.patterns import Patterns

_ID = -1
"""In a compiled entry, in place of a keyword's number."""
_NEGATOR = re.compile(r"[不别没勿无]|n'\??t|\b(?:no|not|dont|never|without)\b", re.IGNORECASE)
_JOINED_BEFORE = re.compile(r"(?<=[a-z0-9][-./])")
_JOINED_AFTER = re.compile(r"[-./][a-z0-9]")


def compile_rules(table: Table) -> dict[str, Any]:
    """The data of `Rules`, as plain JSON."""
    entries: dict[str, list[int]] = {}  # Flat pairs: a route's number, and a keyword's.
    spellings = []
    for number, route in enumerate(table.routes):
        heaviest: dict[str, int] = {}
        for index, keyword in sorted(enumerate(route.keywords), key=lambda k: -k[1].weight):
            if spelling := normalise(keyword.text):
                spellings.append(spelling)
                # Two spellings of one keyword are one hit.
                heaviest.setdefault(phrase_key(spelling), index)
        for key, index in [*heaviest.items(), (phrase_key(normalise(route.id)), _ID)]:
            entries.setdefault(key, []).extend((number, index))
    return {"phrases": compile_phrases(entries), "rivals": Segmenter.compile_rivals(spellings)}


class Rules:
    """A table's compiled rules. Safe to share between threads."""

    def __init__(self, table: Table, compiled: Mapping[str, Any]) -> None:
        self._table = table
        self._phrases = Phrases(compiled["phrases"])
        self._segmenter = Segmenter(compiled["rivals"])
        self._pattern_owners = [(route, text) for route in table.routes for text in route.patterns]
        self._remarked = cache(self._remarked_in_examples)
        self._patterns = None
        if self._pattern_owners:
            from routekit.matching.patterns import Patterns

            self._patterns = Patterns([text for _, text in self._pattern_owners])

    def hits(self, normalised: str) -> tuple[Hit, ...]:
        """Every occurrence, in order, those that do not count included."""
        hits = list(self._phrase_hits(normalised))
        if self._patterns and (matched := list(self._pattern_hits(self._patterns, normalised))):
            return tuple(sorted(hits + matched, key=lambda hit: hit.start))
        return tuple(hits)

    def scores(self, hits: Iterable[Hit]) -> dict[str, float]:
        """By route, its priority times the summed weights of its distinct counted hits."""
        weights: dict[str, dict[tuple[str, str], float]] = {}
        for hit in hits:
            if hit.ignored is None and hit.kind != "id":
                weights.setdefault(hit.route, {})[hit.kind, hit.text] = hit.weight
        routes = self._table.by_id
        # Rounded, so that 0.1 + 0.2 ties with 0.3.
        return {
            route: float(f"{routes[route].priority * math.fsum(found.values()):.12g}")
            for route, found in weights.items()
        }

    def _phrase_hits(self, text: str) -> Iterator[Hit]:
        for start, end, entry in self._phrases.find(text):
            inside = self._inside_a_word(text, start, end)
            for number, index in zip(entry[::2], entry[1::2], strict=True):
                route = self._table.routes[number]
                if index != _ID:
                    keyword = route.keywords[index]
                    ignored = "inside a word" if inside else self._stance(route, text, start, end)
                    yield Hit(
                        route.id, "keyword", keyword.text, keyword.weight, start, end, ignored
                    )
                elif not inside and _names(route.id, text, start, end):
                    stance = stances_in(text).of(start, end, what_if=route.risky)
                    yield Hit(route.id, "id", route.id, 0, start, end, stance)

    def _pattern_hits(self, patterns: "Patterns", text: str) -> Iterator[Hit]:
        for start, end, number in patterns.find(text):
            route, source = self._pattern_owners[number]
            stances = stances_in(text)
            stance = stances.of(start, end, what_if=route.risky)
            if not stance and not _NEGATOR.search(source):
                # A wildcard can step over a cue, as 我.*退款 does in 我不想退款.
                stance = stances.crossed(start, end, what_if=route.risky)
            yield Hit(route.id, "pattern", source, 1, start, end, stance)

    def _stance(self, route: Route, text: str, start: int, end: int) -> Stance | None:
        """Why a keyword here does not ask for its route, if it does not."""
        stances = stances_in(text)
        if (stance := stances.of(start, end, what_if=route.risky)) or not route.risky:
            return stance
        if not stances.remark_around(start, end):
            return None
        return None if phrase_key(text[start:end]) in self._remarked(route.id) else "only mentioned"

    def _remarked_in_examples(self, route: str) -> set[str]:
        """The phrases that the route's own examples use in remarks, which therefore ask for it."""
        return {
            phrase_key(example[start:end])
            for example in map(normalise, self._table.by_id[route].all_examples)
            for start, end, _ in self._phrases.find(example)
            if Stances(example).remark_around(start, end)
        }

    def _inside_a_word(self, text: str, start: int, end: int) -> bool:
        span = text[start:end]
        if not span.isascii():
            return self._segmenter.claimed(text, start, end)
        # ".net" is not in "asp.net" or "the end. net income", nor "/help" in "example.com/help".
        if len(span) > 1 and not span[0].isalnum():
            before = text[start - 1 : start]
            return span[1].isspace() or (before.isascii() and before.isalnum())
        return False


def _names(route_id: str, text: str, start: int, end: int) -> bool:
    """Whether the span is the id itself: not an inflection of it, nor a part of a longer id."""
    return (
        text[start:end] == normalise(route_id)
        and not _JOINED_BEFORE.match(text, start)
        and not _JOINED_AFTER.match(text, end)
    )
