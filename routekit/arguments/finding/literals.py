"""Mentions that the table spells out: by `extract`, by a schema's `pattern`, or in an `enum`."""

import re
from collections.abc import Iterator
from functools import cached_property

from routekit.arguments.finding.mention import Mention
from routekit.arguments.slot import Slot
from routekit.language.normalise import HAN
from routekit.language.spelling import Spelling
from routekit.language.values.neighbours import Neighbours
from routekit.language.words import STOP_WORDS, is_han
from routekit.matching.keywords import Phrases, compile_phrases
from routekit.matching.patterns import for_normalised
from routekit.table.fields.patterns import compile_pattern

_CAPITALS = re.compile(r"(?<!\\)\[[^\[\]]*A-Z[^\[\]]*\]")
_ANCHOR = re.compile(r"(\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\])|[$^]")
# An edge that would cut a code or a word in two. Numerals are checked once they are read.
_CUT = re.compile(r"(?<=[a-z])[a-z0-9]|(?<=\d)\d", re.ASCII)
_CUT_CODE = re.compile(r"(?<=\d)[a-z]", re.ASCII)
_JOINED = re.compile(r"(?<=[a-z0-9])[-_.@/][a-z0-9]|(?<=[a-z0-9][-_.@/])[a-z0-9]", re.ASCII)
_TOKEN = re.compile(r"[#+]?[a-z0-9]+(?:[-_.:/@+]+[a-z0-9]+)*", re.ASCII)
_GROUPED_DIGITS = re.compile(
    r"(?<![\w.-])(?:\+?\d{2,6}[ -]|\(\d{2,4}\) ?)\d{2,8}(?:[ -]\d{2,8}){0,4}(?![\w-])", re.ASCII
)
_OTHER_DAY = re.compile(r"(?<=大)[前后]天|(?<=day after )tomorrow|(?<=day before )yesterday")
# 高 is a value in 优先级设为高 and 高优先级, but not in 提高 or 高铁.
_ALONE = re.compile(
    rf"""(?:(?<![{HAN}])|(?<=[为成是要选级个到用杯那只条瓶份张件台盒袋的给]))
    .(?![^\x00-\u2e7f\u3000-\u303f的杯号码级档等吧呢优])""",
    re.VERBOSE,
)
_PREFIX = re.compile(r"\^([A-Za-z]{2,})([-_]?)(?=\\d|\[0-9\])")
_ORDINARY = ("hello", "Hello", "you", "to", "hello world", "你好")


class Literals:
    """Of one parameter."""

    def __init__(self, slot: Slot) -> None:
        self._slot = slot
        named = {key: v for key, v in slot.choices.items() if isinstance(v, str)} | slot.synonyms
        self._phrases = Phrases(compile_phrases(named)) if named else None
        self._shaped = bool(slot.shape) and slot.kind == "other" and not slot.choices
        self.possible = bool(slot.pattern or self._phrases or self._shaped)

    def mentions(self, text: str, spelling: Spelling) -> list[Mention]:
        """In order of appearance, negated ones included."""
        found: list[Mention] = []
        if self._slot.pattern:
            found = list(self._extracted(self._slot.pattern, text, spelling))
        elif self._shaped:
            found = longest(list(self._of_shape(text, spelling)))
        if not found and self._phrases:
            found = longest(list(self._named(self._phrases, text, spelling)))
        return found and [each for each in found if not _OTHER_DAY.match(text, each.start)]

    def _extracted(self, pattern: str, text: str, spelling: Spelling) -> Iterator[Mention]:
        for match in _matches(pattern, text, spelling):
            start, end = matched = match.span()
            if match.re.groups:
                groups = (n for n, found in enumerate(match.groups(), 1) if found is not None)
                start, end = match.span(next(groups, 0))
            if (value := text[start:end].strip()) and not _cuts_a_word(text, *matched):
                start = text.index(value, start)
                end = start + len(value)
                context = None if matched == (start, end) else matched
                yield Mention(start, end, self._slot.convert(spelling.value(start, end)), context)

    @cached_property
    def _search(self) -> str | None:
        """The schema's pattern without its anchors. None if it would find ordinary words."""
        if any(map(self._slot.allows, _ORDINARY)):
            return None
        return for_normalised(_ANCHOR.sub(r"\1", self._slot.shape or ""))

    def _of_shape(self, text: str, spelling: Spelling) -> Iterator[Mention]:
        spans = (
            {m.span() for m in _matches(self._search, text, spelling)} if self._search else set()
        )
        spans = {s for s in spans if s[0] < s[1] and not _cuts_a_token(text, *s)}
        # A pattern may describe only part of its value, or a value that is typed in groups.
        for token in (*_TOKEN.finditer(text), *_GROUPED_DIGITS.finditer(text)):
            if not token[0].isalpha() and (self._search or not token[0].isdigit()):
                spans.add(token.span())
        for start, end in spans:
            typed = spelling.value(start, end)
            if typed in ("I", "A"):
                continue
            spellings = [typed, typed.upper(), typed.lower()]
            if _GROUPED_DIGITS.fullmatch(typed):
                spellings = [typed] * (" " not in typed) + [re.sub("[ ()-]", "", typed)]
            if value := next(filter(self._slot.allows, spellings), None):
                yield Mention(start, end, value)
        # "ap 3310" for AP-3310, where the pattern itself spells the letters.
        if prefix := _PREFIX.match(self._slot.shape or ""):
            for match in re.finditer(rf"(?a)(?<![\w-]){prefix[1].lower()}[ -]?(\d+)", text):
                value = prefix[1] + prefix[2] + match[1]
                if self._slot.allows(value) and not _cuts_a_token(text, *match.span()):
                    yield Mention(*match.span(), value)

    def _named(self, phrases: Phrases, text: str, spelling: Spelling) -> Iterator[Mention]:
        for start, end, choice in phrases.find(text):
            word = text[start:end]
            if len(word) == 1 and is_han(word):
                meant = bool(_ALONE.match(text, start))
            elif word.isascii() and (word in STOP_WORDS or word == "no"):
                # IT and US are values where "it" and "us" are not.
                capitals = spelling.typed(start, end).isupper() and word not in ("i", "a")
                switched = word == "on" and "off" in self._slot.choices and " off" not in text
                meant = capitals or switched or word == text
            else:
                meant = not Neighbours(text).after("QUANTIFIES", start)
            if meant:
                yield Mention(start, end, choice)


def _matches(pattern: str, text: str, spelling: Spelling) -> list[re.Match[str]]:
    matches = list(compile_pattern(pattern).finditer(text))
    if (
        matches
        and "A-Z" in pattern
        and (cased := _CAPITALS.sub(r"(?-i:\g<0>)", pattern)) != pattern
    ):
        # [A-Z]{3} means LHR, not "the". A code with digits is one in either case.
        exact = list(compile_pattern(cased).finditer(spelling.with_capitals()))
        starts = {match.start() for match in exact}
        codes = [m for m in matches if m.start() not in starts and re.search(r"\d", m[0])]
        matches = sorted(exact + codes, key=lambda match: match.start())
    return matches


def _cuts_a_word(text: str, start: int, end: int) -> bool:
    if _CUT.match(text, start) or _CUT.match(text, end) or _CUT_CODE.match(text, start):
        return True
    # A unit may follow a number: 5kg.
    return bool(_CUT_CODE.match(text, end)) and any(map(str.isalpha, text[start:end]))


def _cuts_a_token(text: str, start: int, end: int) -> bool:
    edges = (cut.match(text, edge) for cut in (_CUT, _CUT_CODE, _JOINED) for edge in (start, end))
    return any(edges)


def longest(mentions: list[Mention]) -> list[Mention]:
    """Where two overlap, as New York and York do."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda found: (found.start, -found.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept
