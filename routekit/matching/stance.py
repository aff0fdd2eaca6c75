"""The parts of a request that it does not assert: negated, quoted, supposed or only mentioned."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from routekit.core.decision import Stance
from routekit.matching.clauses import Span, clauses
from routekit.matching.cues import Cue, chinese, english, mentions
from routekit.matching.words import STOP_WORDS

_CUES = english.CUES + chinese.CUES + mentions.CUES
_CUES_BY_TRIGGER: dict[str, list[int]] = {}
for _number, _cue in enumerate(_CUES):
    for _trigger in _cue.triggers.split():
        _CUES_BY_TRIGGER.setdefault(_trigger, []).append(_number)

_TRIGGER = re.compile(r"[a-z]+|[^\x00-\x7f]")
_QUOTE_MARK = re.compile("[\"'`“”„「『《«]")
# An apostrophe or an inch mark follows a letter or digit; an opening quotation mark does not.
_QUOTATION = re.compile(
    r"""(?<![a-z0-9])"[^"“”]*["”]|[“„”][^"“”„]*["”“]|「[^「」]*」|『[^『』]*』|《[^《》]*》|«[^«»]*»"""
    r"|(?<![a-z0-9])`[^`]+`"
    r"|(?<![a-z0-9])'(?!\s|\d0s|(?:em|til|cause|n)\b)(?:[^'\n]|(?<=[a-z])'(?=[a-z]))+'(?![a-z0-9])"
)
# "Don't, whatever happens, delete it" and "don't refund, cancel or delete anything".
_ASIDE = re.compile(
    r",? ?(?:under any circumstances|ever|i repeat|please|for any reason|whatever \w+(?: do)?),"
    r"|, ever |[ \n:]|\.{2,}"
)
_LIST = re.compile(r"(?:, (?!just|please|i )[a-z]+(?: [a-z]+){0,2}){1,4}?,? n?or ")
# 不换了退款吧 and 不要换货要退款 turn to a new wish with no punctuation.
_TURN = re.compile(
    r"(?<![为除])了(?=[退换改查帮给想要开看再删]|注销|取消)|(?<![不需想只主重说我是])(?=要[退换改查开]|只[查看退换改]|是[要想退换])"
)
# "What if it rains and I cancel" supposes both.
_FURTHER = re.compile(r" and (?:then )?(?:i|we) (?!want|need|would)")
_SENTENCE_END = re.compile(r"[!?。]|\.(?= )")
_WORD = re.compile(r"[a-z]+|\w")
_FILLER = STOP_WORDS | {"now", "yet", "ok", "actually", "先", "千", "万", "暂", "时", "并", "可"}
_TOKEN = re.compile(r"[a-z0-9]+|\w")
_RETRACTING = _FILLER | set(
    """don dont t not never no want need like wait all after anymore
    不 别 用 需 必 算 办 理 掉 们 申 再 个""".split()
)
_DENIALS = ("negated", "quoted")
_MOST_DENIALS = 8


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    """The request without the parts that it does not assert."""
    stances: tuple[Stance, ...] = ()
    """The kinds of part that were cut, in order of appearance."""


class _Part(NamedTuple):
    start: int
    end: int
    stance: Stance
    anchor: int
    """Where the cue begins. A keyword that holds the cue means it, and is not governed by it."""


def asserted(normalised: str) -> Reading:
    """What the request itself asks for."""
    return Stances(normalised).reading()


class Stances:
    """The stances taken in one normalised request."""

    def __init__(self, normalised: str) -> None:
        self._text = normalised
        self._parts: list[_Part] = []
        unquoted = normalised
        if _QUOTE_MARK.search(normalised):
            self._parts += [
                _Part(*quote.span(), "quoted", quote.start())
                for quote in _QUOTATION.finditer(normalised)
            ]
            # Cues and punctuation inside a quotation say nothing about the text around it.
            unquoted = _QUOTATION.sub(lambda quote: "_" * len(quote[0]), normalised)
        self._unquoted = unquoted
        triggers = _CUES_BY_TRIGGER.keys() & _TRIGGER.findall(unquoted)
        for number in {number for trigger in triggers for number in _CUES_BY_TRIGGER[trigger]}:
            self._parts += self._governed_by(_CUES[number])
        self._parts.sort()

    def __bool__(self) -> bool:
        return bool(self._parts)

    def of(self, start: int, end: int, *, what_if: bool) -> Stance | None:
        """The stance toward a span. Suppositions and mentions count only with `what_if`."""
        for stance, (following, preceding) in self._masks.items():
            if (following[start] or preceding[end]) and (what_if or stance in _DENIALS):
                return stance
        return None

    def crossed(self, start: int, end: int, *, what_if: bool) -> Stance | None:
        """The stance of a cue inside the span that governs its first or last character."""
        last = max(start, end - 1)
        stance = self.of(last, min(start + 1, end), what_if=what_if)
        # A quotation at the end of a span is the argument of what the span asks for.
        return None if stance == "quoted" else stance

    def crosses(self, start: int, end: int) -> bool:
        """Whether one cue governs the text on both sides of this gap."""
        return any(part.start < start and end < part.end for part in self._parts)

    def takes_back(self, start: int) -> bool:
        """Whether a later clause negates the first action from `start` on, and names nothing
        new: "close my account. No, don't close it", but not "refund A, don't refund B"."""
        denials = [(first, end) for first, end in self.spans("negated") if first > start]
        for first, end in denials[-_MOST_DENIALS:]:
            said = (w for w in _TOKEN.findall(self._text, start, first) if w not in _RETRACTING)
            denied = set(_TOKEN.findall(self._text, first, end)) - _RETRACTING
            if next(said, None) in denied and denied <= set(_TOKEN.findall(self._text, 0, first)):
                return True
        return False

    def spans(self, *stances: Stance) -> list[Span]:
        """The parts with one of these stances, each with its cue."""
        return [(part.start, part.end) for part in self._parts if part.stance in stances]

    def reading(self, *, sparing: Stance | None = None) -> Reading:
        if not (parts := [part for part in self._parts if part.stance != sparing]):
            return Reading(self._text)
        kept, position = [], 0
        for part in parts:
            kept.append(self._text[position : part.start])
            position = max(position, part.end)
        kept.append(self._text[position:])
        pieces = (piece.strip(" \n,.;:!?。、") for piece in kept)
        text = " ".join(piece for piece in pieces if not _FILLER.issuperset(_WORD.findall(piece)))
        return Reading(text, tuple(dict.fromkeys(part.stance for part in parts)))

    @cached_property
    def _masks(self) -> dict[Stance, tuple[bytearray, bytearray]]:
        """By stance, the governed starts after a cue and the governed ends before one."""
        size = len(self._text) + 1
        masks: dict[Stance, tuple[bytearray, bytearray]] = {}
        for start, end, stance, anchor in self._parts:
            if stance not in masks:
                masks[stance] = (bytearray(size), bytearray(size))
            following, preceding = masks[stance]
            following[anchor + 1 : end] = b"\1" * (end - anchor - 1)
            preceding[start + 1 : anchor + 1] = b"\1" * (anchor - start)
        return masks

    def _governed_by(self, cue: Cue) -> Iterator[_Part]:
        for match in cue.expression.finditer(self._unquoted):
            if match["cue"] is not None:
                anchor = match.start("cue")
                start, end = self._reach(cue, match)
                yield _Part(min(start, anchor), end, cue.stance, anchor)

    def _reach(self, cue: Cue, match: re.Match[str]) -> Span:
        anchor, end = match.span("cue")
        if cue.reach == "after":
            end = self._end_of_scope(end)
            if cue.stance == "hypothetical" and (more := _FURTHER.match(self._unquoted, end)):
                end = self._end_of_clause(more.end())
            elif cue.stance == "only mentioned" and " and " in self._unquoted[anchor:end]:
                end = self._unquoted.index(" and ", anchor)
            return anchor, end
        if cue.reach == "itself":
            return anchor, end
        if cue.reach == "context":
            return match.start(), end
        if cue.reach == "earlier":
            return 0, end
        if cue.reach == "sentence":
            ends = self._sentence_ends
            number = bisect_right(ends, anchor)
            return ends[number - 1], ends[number]
        starts, _ = self._clauses
        number = max(0, bisect_right(starts, match.start()) - 1)
        if cue.reach == "clause":
            return starts[number], self._end_of_clause(end)
        alone = _FILLER.issuperset(
            _WORD.findall(self._text, max(starts[number], anchor - 12), anchor)
        )
        return starts[max(0, number - alone)], end

    def _end_of_scope(self, cue_end: int) -> int:
        text = self._unquoted
        aside = _ASIDE.match(text, cue_end)
        end = self._end_of_clause(aside.end() + 1 if aside else cue_end)
        if listed := _LIST.match(text, end):
            end = self._end_of_clause(listed.end())
        turn = _TURN.search(text, cue_end + 1, min(end, cue_end + 20))
        return turn.end() if turn else end

    def _end_of_clause(self, position: int) -> int:
        _, ends = self._clauses
        number = bisect_left(ends, position)
        return ends[number] if number < len(ends) else len(self._text)

    @cached_property
    def _clauses(self) -> tuple[list[int], list[int]]:
        spans = clauses(self._unquoted) or [(0, len(self._text))]
        return [start for start, _ in spans], [end for _, end in spans]

    @cached_property
    def _sentence_ends(self) -> list[int]:
        return [0, *(end.end() for end in _SENTENCE_END.finditer(self._unquoted)), len(self._text)]
