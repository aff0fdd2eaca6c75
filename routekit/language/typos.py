"""Reads a mistyped word as the table's word that was meant: "deplyo" as "deploy", 括容 as 扩容.

A real word is left alone, however like one of the table's it is.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from string import ascii_lowercase
from typing import Any, NamedTuple

from routekit.language.grammar import has_negator, is_worded_as_request
from routekit.language.lexicons import Lexicon
from routekit.language.words import Segmenter, has_han

# Not a part of an id, an address or a contraction, nor of a word with accents.
_WORD = re.compile(r"(?<![!#-'+\-/-9=@_a-z\xc0-\u024f])[a-z]{3,24}(?![-'./@_]?[a-z0-9\xc0-\u024f])")
_SHORT = 4
"""In a word of so few letters, another letter makes another word."""
_HAN_SIZES = (4, 3, 2)
_AROUND = 3
_LIKELIER = 7_500
"""In the segmenter's costs: the table's word must make the text 1,800 times as likely."""
_OWN_COST = 9_000

Lexicons = Callable[[Lexicon], Any]


class Mended(NamedTuple):
    text: str
    growth: list[tuple[int, int]]
    """Where each word whose length changed now ends, and by how much it did."""

    def as_typed(self, places: list[int]) -> list[int]:
        if not self.growth:
            return places
        return [at - sum(by for end, by in self.growth if end <= at) for at in places]


def compile_typos(texts: Iterable[str], chinese: Collection[str], lexicons: Lexicons) -> Any:
    """The data of `Typos`, from a table's normalised texts and its Chinese words."""
    counts: Counter[str] = Counter()
    for run, count in Counter(" ".join(texts).split()).items():
        for word in _WORD.findall(run):
            counts[word] += count
    by_sound: dict[str, list[str]] = {}
    for word in sorted(chinese):
        if len(word) in _HAN_SIZES:
            by_sound.setdefault(word.translate(lexicons("sounds")), []).append(word)
    for name in ("english", "chinese") if by_sound else ("english",):
        lexicons(name)  # Now, so that no request waits for one.
    return {"counts": counts, "by_sound": by_sound}


class Typos:
    """Safe to share between threads."""

    def __init__(self, data: Mapping[str, Any], lexicons: Lexicons) -> None:
        self._counts: Mapping[str, int] = data["counts"]
        self._by_sound: Mapping[str, list[str]] = data["by_sound"]
        self._lexicons = lexicons
        self._meant = lru_cache(maxsize=16_384)(self._nearest)

    def mend(self, normalised: str) -> Mended:
        growth: list[tuple[int, int]] = []

        def replaced(typed: re.Match[str]) -> str:
            meant = self._meant(typed[0])
            if by := len(meant) - len(typed[0]):
                growth.append((typed.end() + by + sum(each for _, each in growth), by))
            return meant

        text = _WORD.sub(replaced, normalised)
        return Mended(self._without_homophones(text) if has_han(text) else text, growth)

    def _nearest(self, word: str) -> str:
        """The table's commonest word that is one slip away. People get the first letter right."""
        if word in self._counts or has_negator(word) or is_worded_as_request(word):
            return word
        if f" {word} " in self._lexicons("english").get(word[:2], ""):
            return word
        cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
        near = [a + b[1::-1] + b[2:] for a, b in cuts]
        near += [a + letter + b for a, b in cuts for letter in ascii_lowercase]
        if len(word) > _SHORT:
            near += [a + letter + b[1:] for a, b in cuts for letter in ("", *ascii_lowercase)]
        return max(filter(self._counts.get, near), key=self._counts.__getitem__, default=word)

    def _without_homophones(self, text: str) -> str:
        """Pinyin input offers the wrong character for a sound."""
        sounds = text.translate(self._lexicons("sounds")) if self._by_sound else ""
        for size in _HAN_SIZES:
            for at in range(len(sounds) - size + 1):
                words = self._by_sound.get(sounds[at : at + size])
                if words and (typed := text[at : at + size]) not in words:
                    before, after = text[max(at - _AROUND, 0) : at], text[at + size :][:_AROUND]
                    meant = self._likelier(before, typed, after, words)
                    text = text[:at] + meant + text[at + size :]
        return text

    def _likelier(self, before: str, typed: str, after: str, words: list[str]) -> str:
        cost = self._segmenter.cost
        alike = [word for word in words if any(map(str.__eq__, word, typed))]
        if not alike:
            return typed
        meant = min(alike, key=cost)
        mended = cost(before) + min(cost(meant), _OWN_COST) + cost(after)
        return meant if cost(before + typed + after) - mended > _LIKELIER else typed

    @cached_property
    def _segmenter(self) -> Segmenter:
        return Segmenter(self._lexicons("chinese"))
