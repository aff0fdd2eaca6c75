"""From a span of a normalised text back to what the user typed."""

import re
import unicodedata
from functools import cached_property, lru_cache

from routekit.language.normalise import fold, join_spaced_out, normalise

# A colour code, or a character with its accents.
_CHARACTER = re.compile(r"\x1b\[[\d;]*m|.[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)
_WIDE_LETTERS = re.compile("[０-９Ａ-Ｚａ-ｚ]+")
_folded = lru_cache(maxsize=8192)(fold)


class Spelling:
    def __init__(self, typed: str, normalised: str) -> None:
        self._typed = typed
        self._normalised = normalised
        self._aligned = len(typed) == len(normalised) and typed.lower() == normalised

    def typed(self, start: int, end: int) -> str:
        """The user's own characters. Where they cannot be traced, the normalised ones."""
        if self._aligned:
            return self._typed[start:end]
        wanted = self._normalised[start:end]
        if len(self._sources) == len(self._normalised) and start < end:
            found = self._typed[self._sources[start][0] : self._sources[end - 1][1]]
            if normalise(found) == wanted.strip():
                return found
        return wanted

    def value(self, start: int, end: int) -> str:
        """In the user's case and script, but with letters and digits that a program can read."""
        typed = self.typed(start, end)
        if typed.isascii() and typed.isprintable():
            return typed
        seen = join_spaced_out("".join(filter(_folded, _CHARACTER.findall(typed))))
        narrow = unicodedata.normalize("NFKC", seen)
        if narrow.isascii():
            return narrow
        return _WIDE_LETTERS.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), seen)

    def with_capitals(self) -> str:
        """The normalised text, with A to Z where the user typed capitals."""
        if len(self._sources) != len(self._normalised):
            return self._normalised
        return "".join(
            letter.upper() if letter.isascii() and self._typed[start].isupper() else letter
            for letter, (start, _) in zip(self._normalised, self._sources, strict=True)
        )

    @cached_property
    def _sources(self) -> list[tuple[int, int]]:
        """For each normalised character, the typed span that it came from."""
        sources: list[tuple[int, int]] = []
        for typed in _CHARACTER.finditer(self._typed):
            for character in _folded(typed[0]):
                # Of white space, only some is kept.
                place = len(sources)
                if not character.isspace() or self._normalised[place : place + 1].isspace():
                    sources.append(typed.span())
        return sources
