"""How a turn of a conversation is worded: as a fragment, an answer, a reference or a goodbye."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Literal

from routekit.language.clauses import Span, clauses
from routekit.language.cues import turns as cues
from routekit.language.inflection import stem
from routekit.language.words import STOP_WORDS
from routekit.matching.parts import is_request
from routekit.matching.stance import stances_in

Shape = Literal["time", "code", "name"]

_LONGEST_TURN = 200
"""A longer text stands on its own."""
_LONGEST_FRAGMENT = 6
_TOKEN = re.compile(r"[a-z]+|\d+|\w")
_NOT_A_VALUE = re.compile(r"(?:not|不是) ?[a-z]*\d\S*")
_FUNCTION_WORDS = STOP_WORDS | set(
    """what when where which who why how whats not no t now ok okay yes too instead same one check
    tell show give know get look see find like want need let up out any going take yet still again
    order number id well else
    什 么 怎 样 如 何 多 少 几 哪 里 儿 啥 不 没 一 下 查 看 问 询 告 诉 知 道 好 可 以 再 到 能 为
    大 概 需 话 发 号 单 订 麻 烦 谢 们 换 改 应 该 情 况 遍 次""".split()
)


@cache
def _cue(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE)


def _english_edges(source: str) -> re.Pattern[str]:
    """With \\b as the edge of an English word, also where Chinese touches it."""
    return _cue(f"(?a){source}")


def shape(value: object) -> Shape:
    text = str(value).lower()
    if _english_edges(cues.TIME).match(text):
        return "time"
    return "code" if any(map(str.isdigit, text)) else "name"


def content(text: str) -> set[str]:
    """The stems and Chinese characters that could name something."""
    for source in (cues.TIME, cues.DETAIL):
        text = _english_edges(source).sub(" ", text)
    return {stem(token) for token in _TOKEN.findall(text) if token not in _FUNCTION_WORDS}


def details(text: str) -> set[str]:
    """The words for what can be asked of nearly anything: its price, its address, how long."""
    return set(_english_edges(cues.DETAIL).findall(text))


def size(words: Iterable[str]) -> float:
    """In words, of which a Chinese character is half."""
    return sum(1 if word.isascii() else 0.5 for word in words)


def shapes(text: str, known: set[str]) -> set[Shape]:
    """The kinds of value that a text may hold, given the words that are known not to be any."""
    found: set[Shape] = {"time"} if _english_edges(cues.TIME).search(text) else set()
    return found | {"code" if word.isdigit() else "name" for word in content(text) - known}


class Wording:
    """One normalised turn."""

    def __init__(self, normalised: str) -> None:
        self.text = normalised
        self._brief = len(normalised) <= _LONGEST_TURN

    @cached_property
    def core(self) -> Span:
        """The turn without its "ok," and its "please"."""
        if not self._brief:
            return 0, len(self.text)
        start = 0
        trailer = _cue(cues.TRAILER).search(self.text)
        end = trailer.start() if trailer else len(self.text)
        while (lead := _cue(cues.LEAD_IN).match(self.text, start, end)) and lead.end() < end:
            start = lead.end()
        return start, end

    @cached_property
    def fragment(self) -> Span | None:
        """What "and in Paris?" or 那上海呢 puts in the place of something said before."""
        if not self._brief or self.closes:
            return None
        start, end = self.core
        if found := _cue(cues.ELLIPSIS).fullmatch(self.text, start, end):
            start, end = found.span(found.lastgroup or 0)
        elif not _english_edges(cues.TIME).fullmatch(self.text, start, end):
            # "Berlin?"
            short = size(_TOKEN.findall(self.text, start, end)) <= 2
            if not (short and self.text.endswith("?")):
                return None
        words = self.text[start:end]
        whole = is_request(words) or _cue(cues.SENTENCE).search(words.removeprefix("my "))
        return (
            (start, end) if size(_TOKEN.findall(words)) <= _LONGEST_FRAGMENT and not whole else None
        )

    @cached_property
    def bare(self) -> Span:
        """The value itself in "it's Paris", 单号是12345 or "what about Paris"."""
        start, end = self.fragment or self.core
        stated = _cue(cues.STATEMENT).match(self.text, start, end)
        return (stated.end() if stated and stated.end() < end else start), end

    @cached_property
    def asks(self) -> bool:
        pieces = (self.text[start:end] for start, end in clauses(self.text))
        return "?" in self.text or any(map(is_request, pieces))

    @cached_property
    def closes(self) -> bool:
        """Whether it is only thanks, a goodbye or a remark such as "I see"."""
        if not self._brief:
            return False
        if _cue(cues.REMARK).fullmatch(self.text) or self.withdraws:
            return True
        pieces = [self.text[start:end] for start, end in clauses(self.text)]
        rest = [piece for piece in pieces if not _cue(cues.CLOSING).search(piece)]
        return len(rest) < len(pieces) and all(map(_cue(cues.REMARK).fullmatch, rest))

    @property
    def enquires(self) -> bool:
        """Whether it asks where, when or why, as an answer does not."""
        return not self.fragment and self._has(cues.ENQUIRY)

    @property
    def is_a_question(self) -> bool:
        """As against an order, however politely it is put."""
        return self.enquires or self._has(cues.QUESTION)

    @property
    def withdraws(self) -> bool:
        return self._has(cues.WITHDRAWAL)

    @property
    def refuses(self) -> bool:
        """Whether it negates an action, and not only a value as "not A1001" does."""
        spans = stances_in(self.text).negated()
        return any(not _NOT_A_VALUE.fullmatch(self.text, *span) for span in spans)

    @property
    def refers_back(self) -> bool:
        meant = _english_edges(cues.NO_REFERENCE).sub(" ", self.text)
        return self._brief and bool(_english_edges(cues.REFERENCE).search(meant))

    @property
    def is_idiom(self) -> bool:
        return self._has(cues.NO_REFERENCE)

    @cached_property
    def details(self) -> set[str]:
        return details(self.text) if self._brief else set()

    @property
    def means_another(self) -> bool:
        return bool(_english_edges(cues.ANOTHER).search(self.text))

    @property
    def assents(self) -> bool:
        return bool(_cue(cues.ASSENT).fullmatch(self.text, *self.core))

    @cached_property
    def choice(self) -> int | None:
        """The place in a list that "the second one" names, from 0; -1 for the last."""
        found = _cue(cues.CHOICE).fullmatch(self.text, *self.core)
        return cues.PLACES.get(found["english"] or found["chinese"]) if found else None

    @property
    def is_a_name(self) -> bool:
        words = self.text[slice(*self.bare)]
        if is_request(words) or self.enquires:
            return False
        return (
            len(clauses(words)) == 1
            and not _cue(cues.SENTENCE).search(words)
            and " of " not in words
        )

    def _has(self, source: str) -> bool:
        return self._brief and bool(_english_edges(source).search(self.text))
