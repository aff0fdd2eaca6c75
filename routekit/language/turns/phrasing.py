"""How a turn of a conversation is worded: as a fragment, an answer, a reference or a goodbye."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from routekit.language.clauses import Span, clauses
from routekit.language.inflection import stem
from routekit.language.turns import en, zh
from routekit.language.turns.cues import cue, ellipses
from routekit.language.turns.replies import beside_no, beside_yes
from routekit.language.words import STOP_WORDS

Shape = Literal["time", "code", "name"]

_LONGEST_TURN = 200
"""A longer text stands on its own."""
_LONGEST_FRAGMENT = 6
_TOKEN = re.compile(r"[a-z]+|\d+|\w")
_FUNCTION_WORDS = STOP_WORDS | {*en.FUNCTION_WORDS, *zh.FUNCTION_WORDS}
_PLACES = en.PLACES | zh.PLACES | {str(place + 1): place for place in range(9)}
_REMARKS = r"(?:{}|[\W_])*+"


def shape(value: object) -> Shape:
    text = str(value).lower()
    if cue("TIME").match(text):
        return "time"
    return "code" if any(map(str.isdigit, text)) else "name"


def tokens(text: str) -> set[str]:
    """Its words and Chinese characters."""
    return set(_TOKEN.findall(text))


def words(text: str) -> set[str]:
    """The same, as stems."""
    return set(map(stem, tokens(text)))


def content(text: str) -> set[str]:
    """Those that could name something."""
    for name in ("TIME", "DETAIL"):
        text = cue(name).sub(" ", text)
    return {stem(token) for token in _TOKEN.findall(text) if token not in _FUNCTION_WORDS}


def substance(text: str) -> set[str]:
    """The same, without what pads an answer: "let's say", "would be better"."""
    return content(cue("PADDING").sub(" ", text))


def details(text: str) -> set[str]:
    """The words for what can be asked of nearly anything: its price, its address, how long."""
    return set(cue("DETAIL").findall(text))


def size(said: Iterable[str]) -> float:
    """In words, of which a Chinese character is half."""
    return sum(1 if token.isascii() else 0.5 for token in said)


def shapes(text: str, known: set[str]) -> set[Shape]:
    """The kinds of value that a text may hold, given the words that are known not to be any."""
    found: set[Shape] = {"time"} if cue("TIME").search(text) else set()
    return found | {"code" if word.isdigit() else "name" for word in substance(text) - known}


class Phrasing:
    """One normalised turn."""

    def __init__(self, normalised: str) -> None:
        self.text = normalised
        self._brief = len(normalised) <= _LONGEST_TURN

    @cached_property
    def core(self) -> Span:
        """The turn without its "ok," and its "please"."""
        if not self._brief:
            return 0, len(self.text)
        start, lead_in = 0, cue("LEAD_IN", "{}[,.!。 ]*")
        trailer = cue("TRAILER", "(?:[,.!?。~ ]|{})*$").search(self.text)
        end = trailer.start() if trailer else len(self.text)
        while (lead := lead_in.match(self.text, start, end)) and lead.end() < end:
            start = lead.end()
        return start, end

    @cached_property
    def fragment(self) -> Span | None:
        """What "and in Paris?" or 那上海呢 puts in the place of something said before."""
        if not self._brief or self.closes:
            return None
        start, end = self.core
        matches = (ellipsis.fullmatch(self.text, start, end) for ellipsis in ellipses())
        if found := next(filter(None, matches), None):
            start, end = found.span(1)
        elif not cue("TIME").fullmatch(self.text, start, end):
            # "Berlin?"
            short = size(_TOKEN.findall(self.text, start, end)) <= 2
            if not (short and self.text.endswith("?")):
                return None
        said = self.text[start:end]
        whole = cue("REQUEST").search(said) or cue("SENTENCE").search(said)
        short = size(_TOKEN.findall(said)) <= _LONGEST_FRAGMENT
        return (start, end) if short and not whole else None

    @cached_property
    def bare(self) -> Span:
        """The value itself in "it's Paris", 号码是12345 or "what about Paris"."""
        start, end = self.fragment or self.core
        stated = cue("STATEMENT").match(self.text, start, end)
        return (stated.end() if stated and stated.end() < end else start), end

    @cached_property
    def asks(self) -> bool:
        pieces = (self.text[start:end] for start, end in clauses(self.text))
        return "?" in self.text or any(map(cue("REQUEST").search, pieces))

    @cached_property
    def closes(self) -> bool:
        """Whether it is only thanks, a yes, a goodbye or a remark such as "I see"."""
        if not self._brief:
            return False
        remarks = cue("REMARK", _REMARKS)
        if remarks.fullmatch(self.text) or self.withdraws or self.assents:
            return True
        pieces = [self.text[start:end] for start, end in clauses(self.text)]
        rest = [piece for piece in pieces if not cue("CLOSING").search(piece)]
        return len(rest) < len(pieces) and all(map(remarks.fullmatch, rest))

    @property
    def enquires(self) -> bool:
        """Whether it asks where, when or why, as an answer does not."""
        return not self.fragment and self.has("ENQUIRY")

    @property
    def is_a_question(self) -> bool:
        """As against an order, however politely it is put."""
        return self.enquires or self.has("QUESTION")

    @cached_property
    def withdraws(self) -> bool:
        return self.has("WITHDRAWAL") or beside_no(self.text) == ""

    @property
    def refuses(self) -> bool:
        """Whether it negates an action, and not only a value as "not A1001" does."""
        rest = cue("NOT_THIS", r"{}[ ]?[a-z]*\d\S*").sub("", self.text[:_LONGEST_TURN])
        return bool(cue("NO").search(rest))

    @property
    def opens_with_no(self) -> bool:
        return beside_no(self._opening) == ""

    @property
    def opens_with_yes(self) -> bool:
        return bool(cue("YES").match(self._opening)) and beside_yes(self.text) is not None

    @property
    def _opening(self) -> str:
        """The first clause that is more than a "hmm"."""
        pieces = (self.text[start:end] for start, end in clauses(self.text[:_LONGEST_TURN]))
        hesitation = cue("HESITATION", "(?:{}|[ ])+")
        return next((piece for piece in pieces if not hesitation.fullmatch(piece)), "")

    @property
    def refers_back(self) -> bool:
        return self._brief and bool(cue("REFERENCE").search(self._meant))

    @property
    def points_at(self) -> set[str]:
        """The thing that it names as its own subject, as 这个电影好看吗 does."""
        found = cue("POINTED_AT").search(self.text)
        return noun if found and (noun := tokens(found[0])) <= content(self.text) else set()

    @property
    def has_pronoun(self) -> bool:
        """Whether it speaks of a thing that only an earlier turn can have named."""
        found = self._brief and cue("PRONOUN").search(cue("TIME").sub(" ", self._meant))
        return bool(found) and not self.has("SUBJECT")

    @property
    def amends(self) -> bool:
        return self.has("AMENDMENT") and not self.adds

    @property
    def renames(self) -> bool:
        """Whether it announces that its bare words take the place of an earlier value."""
        return self._brief and bool(cue("RENAMING").match(self.text, *self.core))

    @property
    def adds(self) -> bool:
        return self.has("ADDITION") or (
            self._brief and bool(cue("CONTINUATION").search(self.text[self.core[0] :]))
        )

    @property
    def is_idiom(self) -> bool:
        return self.has("NO_REFERENCE")

    @cached_property
    def details(self) -> set[str]:
        return details(self.text) if self._brief else set()

    @property
    def means_another(self) -> bool:
        return bool(cue("ANOTHER").search(self.text))

    @cached_property
    def assents(self) -> bool:
        return beside_yes(self.text) == ""

    @cached_property
    def choice(self) -> int | None:
        """The place in a list that "the second one" names, from 0; -1 for the last."""
        found = cue("CHOICE").fullmatch(self.text, *self.core)
        return _PLACES.get(found[1] or found[2]) if found else None

    @property
    def is_a_name(self) -> bool:
        said = self.text[slice(*self.bare)]
        if cue("REQUEST").search(said) or self.enquires:
            return False
        return len(clauses(said)) == 1 and not cue("SENTENCE").search(said) and " of " not in said

    def has(self, name: str) -> bool:
        """Whether it holds the cue of that name."""
        return self._brief and bool(cue(name).search(self.text))

    @property
    def _meant(self) -> str:
        return cue("NO_REFERENCE").sub(" ", self.text)
