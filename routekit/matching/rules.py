"""The rule stage: which keywords, patterns and ids a request holds, and what they score."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from routekit.core.decision import Hit, Ignored
from routekit.core.table import Table
from routekit.language.grammar import has_negator
from routekit.language.normalise import normalise
from routekit.language.reading import REFUSED, UNASKED, Reading
from routekit.language.words import Segmenter, stem
from routekit.matching.keywords import Phrases, compile_phrases, phrase_key

if TYPE_CHECKING:
    from routekit.matching.patterns import Patterns

_ID = -1
"""In a compiled entry, in place of a keyword's number."""
_ADDRESSES = ("link", "email", "file")
_ADDRESS_SIGN = re.compile("[./@:]")
"""A keyword with one of these, such as github.com, is meant for addresses."""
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
    risky = (
        f"{route.id} {route.description} {' '.join(k.text for k in route.keywords)}"
        for route in table.routes
        if route.risky
    )
    return {
        "phrases": compile_phrases(entries),
        "rivals": Segmenter.compile_rivals(spellings),
        "risky_stems": dict.fromkeys(sorted(map(stem, _english(" ".join(risky))))),
    }


class Rules:
    """A table's compiled rules. Safe to share between threads."""

    def __init__(self, table: Table, compiled: Mapping[str, Any]) -> None:
        self._table = table
        self._phrases = Phrases(compiled["phrases"])
        self._segmenter = Segmenter(compiled["rivals"])
        self._risky_stems = compiled["risky_stems"]
        self._pattern_owners = [(route, text) for route in table.routes for text in route.patterns]
        self._patterns = None
        if self._pattern_owners:
            from routekit.matching.patterns import Patterns

            self._patterns = Patterns([text for _, text in self._pattern_owners])

    def hits(self, reading: Reading) -> tuple[Hit, ...]:
        """Every occurrence, in order, those that grammar rules out included."""
        hits = list(self._phrase_hits(reading))
        if self._patterns and (matched := list(self._pattern_hits(self._patterns, reading))):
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

    def _phrase_hits(self, reading: Reading) -> Iterator[Hit]:
        text = reading.text
        for start, end, entry in self._phrases.find(text):
            ignored: Ignored | None
            if self._inside_a_word(text, start, end):
                ignored = "inside a word"
            elif reading.surroundings and _is_borrowed(reading, start, end):
                ignored = "not the user's words"
            else:
                ignored = reading.stance_at(start, end, REFUSED)
            for at in range(0, len(entry), 2):
                route, index = self._table.routes[entry[at]], entry[at + 1]
                if index != _ID:
                    word = route.keywords[index]
                    shared = self._is_shared(text[start:end], word.text)
                    yield Hit(
                        route.id, "keyword", word.text, word.weight, start, end, ignored, shared
                    )
                elif ignored != "inside a word" and _names(route.id, text, start, end):
                    yield Hit(route.id, "id", route.id, 0, start, end, ignored)

    def _is_shared(self, typed: str, keyword: str) -> bool:
        if typed == keyword:
            return False
        inflected = _english(typed) - _english(normalise(keyword))
        return any(stem(word) in self._risky_stems for word in inflected)

    def _pattern_hits(self, patterns: "Patterns", reading: Reading) -> Iterator[Hit]:
        for start, end, number in patterns.find(reading.text):
            route, source = self._pattern_owners[number]
            among = UNASKED if route.risky else REFUSED
            ignored: Ignored | None = reading.stance_at(start, end, among)
            if not ignored and not has_negator(source):
                # A wildcard can step over a refusal, as 我.*退款 does in 我不想退款.
                ignored = reading.stance_at(max(start, end - 1), start + 1, ["negated"])
            around = reading.surrounding_at(start)
            # A pattern may well be written for a link or a log, but those order nothing.
            if around and (around.kind in ("tag", "mail") or route.risky):
                ignored = "not the user's words"
            yield Hit(route.id, "pattern", source, 1, start, end, ignored)

    def _inside_a_word(self, text: str, start: int, end: int) -> bool:
        span = text[start:end]
        if not span.isascii():
            return self._segmenter.claimed(text, start, end)
        # ".net" is not in "asp.net" or "the end. net income", nor "/help" in "example.com/help".
        if len(span) > 1 and not span[0].isalnum():
            before = text[start - 1 : start]
            return span[1].isspace() or (before.isascii() and before.isalnum())
        return False


def _english(text: str) -> set[str]:
    return set(re.findall("[a-z]+", text.lower()))


def _is_borrowed(reading: Reading, start: int, end: int) -> bool:
    around = reading.surrounding_at(start)
    return around is not None and not (
        around.kind in _ADDRESSES and _ADDRESS_SIGN.search(reading.text, start, end)
    )


def _names(route_id: str, text: str, start: int, end: int) -> bool:
    """Whether the span is the id itself: not an inflection of it, nor a part of a longer id."""
    return (
        text[start:end] == normalise(route_id)
        and not _JOINED_BEFORE.match(text, start)
        and not _JOINED_AFTER.match(text, end)
    )
