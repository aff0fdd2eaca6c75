"""One reading of a request, which every stage shares. Places are in the normalised text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from routekit.core.decision import Stance
from routekit.language.clauses import Span, clauses
from routekit.language.grammar import Mark, content_words, marks_in, opens_with_refusal, slips
from routekit.language.normalise import normalise
from routekit.language.surroundings import Surrounding, surroundings_in

REFUSED: tuple[Stance, ...] = ("negated", "quoted")
UNASKED: tuple[Stance, ...] = (*REFUSED, "hypothetical", "only mentioned")

_SENTENCE = re.compile(
    r"\S(?:[^!?。;\n.]|\.(?![ \n])|(?<=\b[a-z])\.|(?<=\b[md]r)\.){0,400}[!?。;.]*"
)
_SENTENCE_BREAK = re.compile(r"[!?。;\n] ?(?=\w)|(?<=\w\w)\. ")
_LONGEST_CLAUSE = 200
_SHORT_BYTES = 90
"""About 18 English words, or 30 Chinese characters."""


class Passage(NamedTuple):
    """Some of a request, as the encoder gets it."""

    text: str
    pieces: tuple[tuple[int, int, int], ...]
    """The spans of the request that it is made of, each with its start in `text`."""

    def place_of(self, start: int, end: int) -> Span | None:
        """Where a span of the request begins and ends here, if it is here."""
        for first, last, at in self.pieces:
            if first <= start < last:
                return at + start - first, at + min(end, last) - first
        return None


class Reading:
    def __init__(self, normalised: str, surroundings: list[Surrounding] | None = None) -> None:
        self.text = self.own = normalised
        """`own` has spaces in place of the surroundings."""
        self.surroundings = surroundings_in(normalised) if surroundings is None else surroundings
        if self.surroundings:
            letters = list(normalised)
            for start, end, kind in self.surroundings:
                letters[start:end] = ("\n" if kind in ("tag", "mail") else " ") * (end - start)
            self.own = "".join(letters)

    @cached_property
    def marks(self) -> list[Mark]:
        """The user's own words that grammar shows not to ask."""
        return marks_in(self.own)

    @cached_property
    def _slips(self) -> list[Span]:
        return slips(self.own)

    @cached_property
    def sentences(self) -> list[Span]:
        return [found.span() for found in _SENTENCE.finditer(self.own)]

    @cached_property
    def clauses(self) -> list[Span]:
        return clauses(self.own)

    @property
    def is_short(self) -> bool:
        """Whether the user's own words are one short sentence."""
        words = " ".join(self.own.split()) if self.surroundings else self.own
        if len(words.encode()) > _SHORT_BYTES:
            return False
        # A greeting or "can you help?" is no second sentence.
        others = _SENTENCE_BREAK.split(words)
        return len(others) == 1 or sum(bool(content_words(each)) for each in others) <= 1

    def part(self, start: int, end: int) -> "Reading":
        """One of several requests. What the rest of the text says of it still holds."""
        inside = (each for each in self.surroundings if start <= each.start and each.end <= end)
        around = [Surrounding(first - start, last - start, kind) for first, last, kind in inside]
        part, size = Reading(self.text[start:end], around), end - start
        if not content_words(self.unrefused[start:end]):
            part.marks = [Mark(0, size, "negated", size)]
            return part

        def moved(place: int, least: int = 0) -> int:
            return min(max(place - start, least), size)

        marks = {
            Mark(moved(first), moved(last), stance, moved(anchor, -1))
            for first, last, stance, anchor in self.marks
            if first < end and start < last
        }
        # A bare "no" or "never" refuses only where a request begins.
        opening = marks_in(part.own) if opens_with_refusal(part.own) else []
        part.marks = sorted(marks.union(opening))
        return part

    def marked(self, stances: Collection[Stance]) -> list[Span]:
        return [(mark.start, mark.end) for mark in self.marks if mark.stance in stances]

    def stance_at(self, start: int, end: int, among: Collection[Stance] = UNASKED) -> Stance | None:
        """A refusal counts before anything else."""
        for stance in among if self.marks else ():
            if (cover := self._covers.get(stance)) and (cover[0][start] or cover[1][end]):
                return stance
        return None

    @cached_property
    def _covers(self) -> dict[Stance, tuple[bytearray, bytearray]]:
        """By stance, the starts governed after a grammar word and the ends governed before one."""
        size = len(self.text) + 1
        covers = {s: (bytearray(size), bytearray(size)) for s in {m.stance for m in self.marks}}
        for start, end, stance, anchor in self.marks:
            following, preceding = covers[stance]
            following[anchor + 1 : end] = b"\1" * (end - anchor - 1)
            preceding[start + 1 : anchor + 1] = b"\1" * (anchor - start)
        return covers

    @cached_property
    def unrefused(self) -> str:
        """`own`, with spaces in place of what is negated or quoted."""
        letters = list(self.own)
        for start, end in self.marked(REFUSED):
            letters[start:end] = " " * (end - start)
        return "".join(letters)

    def surrounding_at(self, position: int) -> Surrounding | None:
        place = bisect_right(self.surroundings, (position + 1,))
        found = self.surroundings[place - 1] if place else None
        return found if found and position < found.end else None

    def clause_at(self, position: int) -> str:
        place = bisect_left(self.clauses, (position + 1,))
        start, end = self.clauses[max(place - 1, 0)] if self.clauses else (0, 0)
        return self.own[start : min(end, start + _LONGEST_CLAUSE)]

    def passage(self, within: Span | None = None, without: Collection[Span] = ()) -> Passage:
        """The user's own words, with a word in place of each paste or link."""
        if not (within or without or self.surroundings or self._slips):
            return Passage(self.text, ((0, len(self.text), 0),) if self.text else ())
        position, last = within or (0, len(self.text))
        gaps = [(each.start, each.end, each.stand_in) for each in self.surroundings]
        gaps += [(start, end, "") for start, end in (*without, *self._slips)]
        text, pieces, said = "", [], ""
        for start, end, stand_in in [*sorted(gaps), (last, last, "")]:
            if end < position or start > last:
                continue
            piece = self.text[position:start]
            if words := piece.lstrip(" \n,.;:。、" if gaps else "").rstrip():
                first = position + piece.index(words)
                pieces.append((first, first + len(words), len(text)))
                text, said = f"{text}{words} ", ""
            if stand_in not in ("", said):
                text, said = f"{text}{stand_in} ", stand_in
            position = max(position, end)
        return Passage(text[:-1], tuple(pieces))

    def asserted(self, cut: Collection[Stance] = UNASKED) -> Passage | None:
        """What is left without the parts so marked, if that names anything."""
        rest = self.passage(without=self.marked(cut))
        return rest if any(content_words(self.text[a:b]) for a, b, _ in rest.pieces) else None


def read(typed: str) -> Reading:
    return Reading(normalise(typed))
