"""Finding the cues in a request, and how far each one reaches."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from routekit.core.decision import Stance
from routekit.language.clauses import Span, clauses
from routekit.language.cues import Cue
from routekit.language.words import STOP_WORDS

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
FILLER = STOP_WORDS | {"now", "yet", "ok", "actually", "先", "千", "万", "暂", "时", "并", "可"}


class Governed(NamedTuple):
    start: int
    end: int
    stance: Stance
    anchor: int
    """Where the cue begins. A keyword that holds the cue means it, and is not governed by it."""


Index = dict[str, list[Cue]]


def by_trigger(cues: Iterable[Cue]) -> Index:
    index: Index = {}
    for cue in cues:
        for trigger in cue.triggers.split():
            index.setdefault(trigger, []).append(cue)
    return index


def is_filler(text: str) -> bool:
    return FILLER.issuperset(_WORD.findall(text))


class Scanner:
    """Of one normalised request."""

    def __init__(self, normalised: str) -> None:
        self._text = self._unquoted = normalised
        self.quotations: list[Governed] = []
        if _QUOTE_MARK.search(normalised):
            quotes = _QUOTATION.finditer(normalised)
            self.quotations = [Governed(*each.span(), "quoted", each.start()) for each in quotes]
        if self.quotations:
            # Cues and punctuation inside a quotation say nothing about the text around it.
            self._unquoted = _QUOTATION.sub(lambda quote: "_" * len(quote[0]), normalised)
        self._triggers = _TRIGGER.findall(self._unquoted)
        self._clauses: list[Span] = []
        self._sentence_ends: list[int] = []

    def governed(self, index: Index) -> list[Governed]:
        if index.keys().isdisjoint(self._triggers):
            return []
        cues = {cue for trigger in index.keys() & self._triggers for cue in index[trigger]}
        return [
            self._governed_by(cue, match)
            for cue in cues
            for match in cue.expression.finditer(self._unquoted)
            if match["cue"] is not None
        ]

    def clause_around(self, start: int, end: int) -> Span:
        return min(start, self._start_of_clause(start)), self._end_of_clause(end)

    def _governed_by(self, cue: Cue, match: re.Match[str]) -> Governed:
        anchor = match.start("cue")
        start, end = self._reach(cue, match)
        return Governed(min(start, anchor), end, cue.stance, anchor)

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
            return self._sentence_around(anchor)
        start = self._start_of_clause(match.start())
        if cue.reach == "clause":
            return start, self._end_of_clause(end)
        alone = is_filler(self._text[max(start, anchor - 12) : anchor])
        return self._start_of_clause(start - 1) if alone else start, end

    def _end_of_scope(self, cue_end: int) -> int:
        text = self._unquoted
        aside = _ASIDE.match(text, cue_end)
        end = self._end_of_clause(aside.end() + 1 if aside else cue_end)
        if listed := _LIST.match(text, end):
            end = self._end_of_clause(listed.end())
        turn = _TURN.search(text, cue_end + 1, min(end, cue_end + 20))
        return turn.end() if turn else end

    def _start_of_clause(self, position: int) -> int:
        spans = self._clause_spans()
        return spans[max(0, bisect_left(spans, (position + 1,)) - 1)][0]

    def _end_of_clause(self, position: int) -> int:
        spans = self._clause_spans()
        number = bisect_left(spans, position, key=itemgetter(1))
        return spans[number][1] if number < len(spans) else len(self._text)

    def _clause_spans(self) -> list[Span]:
        self._clauses = self._clauses or clauses(self._unquoted) or [(0, len(self._text))]
        return self._clauses

    def _sentence_around(self, position: int) -> Span:
        if not self._sentence_ends:
            found = (end.end() for end in _SENTENCE_END.finditer(self._unquoted))
            self._sentence_ends = [0, *found, len(self._text)]
        number = bisect_right(self._sentence_ends, position)
        return self._sentence_ends[number - 1], self._sentence_ends[number]
