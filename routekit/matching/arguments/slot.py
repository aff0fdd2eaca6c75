"""One parameter of a route: where a text mentions a value for it, and that value's type."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from routekit.language.normalise import HAN, normalise
from routekit.language.spelling import Spelling
from routekit.language.words import STOP_WORDS, is_han
from routekit.matching.arguments.numbers import number
from routekit.matching.keywords import Phrases, compile_phrases, phrase_key
from routekit.matching.patterns import for_normalised
from routekit.table.patterns import compile_pattern
from routekit.table.subschemas import applicable

_TRUTH = dict.fromkeys("true yes y on 1 是 是的 要 需要 对 开".split(), True) | dict.fromkeys(
    "false no n off 0 否 不 不是 不要 不需要 不用 关".split(), False
)
_CAPITALS = re.compile(r"(?<!\\)\[[^\[\]]*A-Z[^\[\]]*\]")
_BRACKET = re.compile(r"\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\((?:\?P?<\w+>|\?)?|\)")
# An edge that would cut a code, a word or a number in two. A unit may follow a number: 5kg.
_CUT = re.compile(
    r"(?<=[a-z])[a-z0-9]|(?<=\d)(?:\d|\.\d|,\d{3}(?!\d))|(?<=\d\.)\d|(?<=\d,)\d{3}(?!\d)", re.ASCII
)
_OTHER_DAY = re.compile(r"(?<=大)[前后]天|(?<=day after )tomorrow|(?<=day before )yesterday")
_CUT_CODE = re.compile(r"(?<=\d)[a-z]", re.ASCII)
# 高 is a value in 优先级设为高 and 高优先级, but not in 提高 or 高铁.
_ALONE = re.compile(
    rf"(?:(?<![{HAN}])|(?<=[为成是要选级个到用杯那])).(?![^\x00-\u2e7f\u3000-\u303f的杯号码级档等吧呢优])"
)


class Mention(NamedTuple):
    start: int
    end: int
    wording: tuple[int, int]
    """The span with the context that a pattern asks for."""
    value: Any
    """None if it is not of the parameter's type."""


class Slot:
    def __init__(self, name: str, root: Mapping[str, Any], pattern: str | None = None) -> None:
        self.name = name
        declared = [part.get("properties", {}).get(name) for part in applicable(root, [root])]
        parts = applicable(root, declared)
        self.default = next((part["default"] for part in parts if "default" in part), None)
        self.many = _types(parts) == {"array"}
        if self.many:
            parts = applicable(root, [part.get("items") for part in parts])
        self.types = _types(parts)
        self.choices = {
            _key(choice): choice
            for part in parts
            for choice in part.get("enum", [part.get("const")])
            if isinstance(choice, str | int | float)
        }
        named = {key: value for key, value in self.choices.items() if isinstance(value, str)}
        self._phrases = Phrases(compile_phrases(named)) if named else None
        self.pattern = pattern and for_normalised(pattern)
        self._cased = self.pattern and _CAPITALS.sub(r"(?-i:\g<0>)", self.pattern)

    def convert(self, typed: str) -> Any:
        """One value of the parameter's type, or None."""
        if self.types == {"string"} and not self.choices:
            return typed
        text = normalise(typed)
        if (key := _key(text)) in self.choices:
            return self.choices[key]
        if self.types & {"integer", "number"} and (value := number(text)) is not None:
            if "number" in self.types:
                return value
            if value == int(value):
                return int(value)
        if "boolean" in self.types and text in _TRUTH:
            return _TRUTH[text]
        return typed if "string" in self.types or not self.types else None

    def mentions(self, text: str, spelling: Spelling) -> list[Mention]:
        """In order of appearance, negated ones included."""
        found = list(self._matches(self.pattern, text, spelling)) if self.pattern else []
        if not found and self._phrases:
            found = _longest(list(self._named_choices(self._phrases, text, spelling)))
        return found and [each for each in found if not _OTHER_DAY.match(text, each.start)]

    def fits(self, normalised: str) -> bool:
        """Whether this is the value that the pattern captures, given without its context."""
        if not self.pattern:
            return False
        return bool(compile_pattern(_first_group(self.pattern)).fullmatch(normalised))

    def _matches(self, pattern: str, text: str, spelling: Spelling) -> Iterator[Mention]:
        matches = list(compile_pattern(pattern).finditer(text))
        if matches and self._cased != pattern:
            # [A-Z]{3} means LHR, not "the". A code with digits is one in either case.
            exact = list(compile_pattern(self._cased).finditer(spelling.with_capitals()))
            starts = {match.start() for match in exact}
            codes = [m for m in matches if m.start() not in starts and re.search(r"\d", m[0])]
            matches = sorted(exact + codes, key=lambda match: match.start())
        for match in matches:
            start, end = wording = match.span()
            if match.re.groups:
                groups = (n for n, found in enumerate(match.groups(), 1) if found is not None)
                start, end = match.span(next(groups, 0))
            if (value := text[start:end].strip()) and not _cuts_a_word(text, *wording):
                start = text.index(value, start)
                end = start + len(value)
                yield Mention(start, end, wording, self.convert(spelling.value(start, end)))

    def _named_choices(self, phrases: Phrases, text: str, spelling: Spelling) -> Iterator[Mention]:
        for start, end, choice in phrases.find(text):
            word = text[start:end]
            if len(word) == 1 and is_han(word):
                meant = bool(_ALONE.match(text, start))
            elif word.isascii() and (word in STOP_WORDS or word == "no"):
                # IT and US are values where "it" and "us" are not.
                capitals = spelling.typed(start, end).isupper() and word not in ("i", "a")
                meant = capitals or (word == "on" and "off" in self.choices)
            else:
                meant = True
            if meant:
                yield Mention(start, end, (start, end), choice)


def _key(choice: Any) -> str:
    return phrase_key(normalise(str(choice).replace("_", " ")))


def _types(parts: list[Mapping[str, Any]]) -> set[str]:
    given = [part.get("type", []) for part in parts]
    return {name for each in given for name in ([each] if isinstance(each, str) else each)} - {
        "null"
    }


def _cuts_a_word(text: str, start: int, end: int) -> bool:
    if _CUT.match(text, start) or _CUT.match(text, end) or _CUT_CODE.match(text, start):
        return True
    return bool(_CUT_CODE.match(text, end)) and number(text[start:end]) is None


def _longest(mentions: list[Mention]) -> list[Mention]:
    """Where two overlap, as New York and York do."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda found: (found.start, -found.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def _first_group(pattern: str) -> str:
    """The source of the first capture group, or else the whole pattern."""
    start = depth = 0
    for bracket in _BRACKET.finditer(pattern):
        if depth:
            depth += bracket[0].startswith("(") - (bracket[0] == ")")
            if not depth:
                return pattern[start : bracket.start()]
        elif bracket[0].startswith("(") and bracket[0] != "(?":
            start, depth = bracket.end(), 1
    return pattern
