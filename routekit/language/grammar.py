"""What the grammar words alone say of a normalised text: what it refuses, and whether it asks.

This is deliberately short. A taught encoder reads the many other ways of not asking.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from routekit.core.decision import Stance
from routekit.language import chinese, english
from routekit.language.clauses import Span, clauses
from routekit.language.words import STOP_WORDS, has_han

# An apostrophe or an inch mark follows a letter or digit; an opening quotation mark does not.
_QUOTATION = re.compile(
    r"""(?<![a-z0-9])"[^"“”]*["”]|[“„”][^"“”„]*["”“]|「[^「」]*」|『[^『』]*』|《[^《》]*》|«[^«»]*»"""
    r"|(?<![a-z0-9])`[^`]+`"
    r"|(?<![a-z0-9])'(?!\s|\d0s|(?:em|til|cause|n)\b)(?:[^'\n]|(?<=[a-z])'(?=[a-z]))+'(?![a-z0-9])"
)
_QUOTE_MARK = re.compile("[\"'`“”„「『《«]")
# Most requests hold none of these, and are spared the expressions.
_GRAMMAR_WORD = re.compile(
    r"n'?t\b|\b(?:no|nev|nvm|instead|rather|scratch|forget|ignore|just|if|suppos|when|wheth|before"
    r"|should|already|told|advised|thank)|[不别勿甭唔无没算玩如假万经才早说让叫🚫❌⛔🙅]|要是"
)
# "Don't, whatever happens, delete it" and "don't refund, cancel or delete anything".
_ASIDE = re.compile(r",(?: \w+){1,3},|[ \n:]|\.{2,}")
_LIST = re.compile(r"(?:, (?!just|please|i )[a-z]+(?: [a-z]+){0,2}){1,4}?,? n?or ")
# 不用换了退款吧 and 不要换货要退款 turn to a new wish with no punctuation.
_TURN = re.compile(r"(?<![为除])了|(?<![不需想只主重说我是])(?=要)")
_WORD = re.compile(r"[a-z0-9]+|\w")
_EMPTY = STOP_WORDS | {*english.EMPTY_WORDS.split(), *chinese.EMPTY_WORDS.split()}
_NEGATOR = re.compile(r"[不别没勿无]|n'\??t|\b(?:no|not|dont|never|without)\b", re.IGNORECASE)
_CORRECTING = re.compile(r"wait|sorry|oops|scratch|correction|my [bm]|mean|make|[不错等误说意]")
_NUMBERED = re.compile(r"[a-z#$-]*\d[\w.:-]*", re.ASCII)
_MOST_REFUSALS = 8
_FURTHEST = 200


class Mark(NamedTuple):
    """A part of a text that does not ask."""

    start: int
    end: int
    stance: Stance
    anchor: int
    """Where its grammar word begins. A keyword that holds that word means it, and is not marked."""


def marks_in(text: str) -> list[Mark]:
    """In order."""
    marks = [Mark(start, end, "quoted", start) for start, end in quotations(text)]
    if marks:
        # Words and punctuation inside a quotation say nothing about the text around it.
        text = _QUOTATION.sub(lambda quote: "_" * len(quote[0]), text)
    if corrections := _corrections(text):
        for start, end in slips(text):
            text = text[:start] + " " * (end - start) + text[end:]
        corrections = _corrections(text)
    if _GRAMMAR_WORD.search(text):
        spans = clauses(text) or [(0, len(text))]
        found = list(_by_grammar(text, spans))
        marks += found + list(_taken_back(text, spans, found))
    for words in corrections:
        # "Refund A1, I mean track it" keeps the thing, and takes the action back.
        if _is_a_new_action(text[: words.start()], text[words.end() :]):
            marks.append(Mark(0, words.end(), "negated", words.start()))
    return sorted(marks)


def quotations(text: str) -> list[Span]:
    return [each.span() for each in _QUOTATION.finditer(text)] if _QUOTE_MARK.search(text) else []


def slips(text: str) -> list[Span]:
    """The words by which a last value is corrected: the "sorry, I mean" of "refund A1, sorry, I
    mean A2". They read as a doubt about the request, which they are not."""
    return [
        m.span() for m in _corrections(text) if _is_a_new_value(text[: m.start()], text[m.end() :])
    ]


def is_order(clause: str) -> bool:
    """Whether the clause is a plain imperative or a wish."""
    return _has("WISH", clause) or not (_has("QUESTION", clause) or _has("STATEMENT", clause))


def is_request(clause: str) -> bool:
    """Whether the clause is an order, a wish or a question."""
    return is_worded_as_request(clause) or not _has("STATEMENT", clause)


def is_worded_as_request(clause: str) -> bool:
    """Whether it is a wish or a question. A bare imperative looks much like a fragment."""
    return _has("WISH", clause) or _has("QUESTION", clause)


def orders_at(before: str, keyword: str, after: str) -> bool:
    """Whether a keyword, with the rest of its clause on each side, is plainly ordered."""
    negated = has_negator(_expression("WISH", before.isascii()).sub("", before))
    is_noun = before.endswith("的") and not is_wish(before) and "把" not in before
    return is_order(before + keyword + after) and not negated and not is_noun


def opens_with_refusal(text: str) -> bool:
    return _expression("REFUSAL", text.isascii()).match(text) is not None


def is_wish(text: str) -> bool:
    return _has("WISH", text)


def is_enquiry(text: str) -> bool:
    return _has("ENQUIRY", text)


def has_negator(text: str) -> bool:
    return _NEGATOR.search(text) is not None


def content_words(text: str) -> list[str]:
    """The words that could name a route. A Chinese character counts as one."""
    return [word for word in _WORD.findall(text) if word not in _EMPTY]


def _by_grammar(text: str, spans: list[Span]) -> Iterator[Mark]:
    def clause_at(position: int) -> Span:
        return spans[min(bisect_left(spans, position, key=itemgetter(1)), len(spans) - 1)]

    for word in _found("REFUSAL", text):
        aside = _ASIDE.match(text, word.end())
        _, end = clause_at(aside.end() + 1 if aside else word.end())
        if listed := _LIST.match(text, end):
            _, end = clause_at(listed.end())
        turn = _TURN.search(text, word.end() + 1, min(end, word.end() + 20))
        # Chinese puts what is refused first, as in 门禁不用收回.
        start = min(clause_at(word.start() + 1)[0], word.start())
        before = text[start : word.start()][-_FURTHEST:]
        if is_wish(before) if has_han(word[0]) else content_words(before):
            start = word.start()
        yield Mark(start, turn.end() if turn else end, "negated", word.start())
    for word in _found("REFUSAL_AFTER", text):
        yield Mark(clause_at(word.start() + 1)[0], word.end(), "negated", word.start())
    for word in _found("RETRACTION", text):
        yield Mark(0, word.end(), "negated", word.start())
    for word in _found("SUPPOSITION", text):
        yield Mark(*clause_at(word.end()), "hypothetical", word.start())
    for word in _found("REPORT", text):
        start, end = clause_at(word.end())
        if not _has("WISH", text[start:end][:_FURTHEST]):
            yield Mark(start, end, "only mentioned", word.start())


def _taken_back(text: str, spans: list[Span], marks: list[Mark]) -> Iterator[Mark]:
    """A clause whose action a later refusal repeats, naming nothing new: "close my account. No,
    don't close it", but not "refund A, don't refund B"."""
    for refusal in [mark for mark in marks if mark.stance == "negated"][-_MOST_REFUSALS:]:
        refused = set(content_words(text[refusal.start : refusal.end]))
        if refused and refused <= set(_WORD.findall(text, 0, refusal.start)):
            for start, end in spans[: bisect_left(spans, refusal.start + 1, key=itemgetter(1))]:
                if refused.intersection(content_words(text[start:end])[:1]):
                    yield Mark(start, end, "negated", end)


def _corrections(text: str) -> list[re.Match[str]]:
    """Near the end of the text, and after something that was said."""
    if not _CORRECTING.search(text, len(text) - _FURTHEST):
        return []
    pattern = _expression("CORRECTION", text.isascii())
    return list(pattern.finditer(text, max(1, len(text) - _FURTHEST)))


def _is_a_new_value(said: str, meant: str) -> bool:
    """Whether what was meant is only a time or a code, of a kind that was said."""
    from routekit.language.turns.cues import cue

    rest = meant
    for kind in (cue("TIME"), _NUMBERED):
        rest = kind.sub("", rest) if kind.search(said) else rest
    return rest != meant and not content_words(rest)


def _is_a_new_action(said: str, meant: str) -> bool:
    """Whether it is another verb for the same thing, which is named again or is "it"."""
    code = _NUMBERED.search(meant)
    if code and code[0] in _NUMBERED.findall(said) and not meant[code.end() :].strip(" .!。"):
        meant = meant[: code.start()]
    elif code or not _has("ANOTHER_ACTION", meant):
        return False
    verb = [word for word in _WORD.findall(meant) if word not in STOP_WORDS][:1]
    return bool(verb) and verb[0] not in _WORD.findall(said)


def _found(name: str, text: str) -> Iterator[re.Match[str]]:
    return _expression(name, text.isascii()).finditer(text)


@lru_cache(maxsize=64)  # A clause is asked about once for each keyword in it.
def _has(name: str, clause: str) -> bool:
    return _expression(name, not has_han(clause)).search(clause) is not None


@cache
def _expression(name: str, only_english: bool) -> re.Pattern[str]:
    languages = [english] if only_english else [english, chinese]
    source = "|".join(getattr(language, name) for language in languages)
    return re.compile(source, re.VERBOSE | re.ASCII)
