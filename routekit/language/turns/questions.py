"""The sentences that are put to a user, in each language."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from routekit.language.normalise import HAN


@dataclass(frozen=True, slots=True)
class Questions:
    code: str
    confirm: str
    confirm_with: str
    value: str
    value_among: str
    yes_or_no: str
    again: str
    """Asks for a secret that was given before."""
    one_route: str
    which_route: str
    numbered: str
    pair: str
    between_pairs: str
    comma: str
    alternative: str
    yes: str
    no: str

    def one_of(self, options: Sequence[str]) -> str:
        return self.alternative.join(filter(None, [self.comma.join(options[:-1]), options[-1]]))


ENGLISH = Questions(
    code="en",
    confirm="Shall I go ahead with “{action}”?",
    confirm_with="Shall I go ahead with “{action}” ({values})?",
    value="What should I use for “{name}”?",
    value_among="What should I use for “{name}”: {options}?",
    yes_or_no="“{name}”: yes or no?",
    again="I do not keep “{name}”. To go ahead, could you say yes together with it?",
    one_route="Do you mean “{action}”?",
    which_route="Which do you mean: {options}?",
    numbered="({number}) “{action}”",
    pair="{name}: {value}",
    between_pairs="; ",
    comma=", ",
    alternative=" or ",
    yes="yes",
    no="no",
)
CHINESE = Questions(
    code="zh",
    confirm="确认要执行“{action}”吗？",
    confirm_with="确认要执行“{action}”（{values}）吗？",
    value="请问“{name}”是什么？",
    value_among="请问“{name}”是{options}？",
    yes_or_no="“{name}”：是还是否？",
    again="我不会保存“{name}”。如要继续，可以回复“确认”并再提供一次吗？",
    one_route="您是想“{action}”吗？",
    which_route="您指的是哪一项：{options}？",
    numbered="（{number}）“{action}”",
    pair="{name}：{value}",
    between_pairs="；",
    comma="、",
    alternative="还是",
    yes="是",
    no="否",
)

EXAMPLES = re.compile(r",? \(?(?:such as|e\.g\b|for example)|[，,（(] ?[例比]?如")
"""Where a parameter's description stops naming it."""

_HAN = re.compile(f"[{HAN}]")
_WORD = re.compile(r"(?<![\w.@/-])[a-z']+(?![\w@/-]|\.\w)", re.IGNORECASE | re.ASCII)
_WORDS_OF_A_SENTENCE = 3


def language_of(text: str) -> Questions:
    """Chinese speakers use English names far more often than the other way round."""
    characters = len(_HAN.findall(text))
    if not characters:
        return ENGLISH
    words = len(_WORD.findall(text))
    return ENGLISH if words > max(characters, _WORDS_OF_A_SENTENCE) else CHINESE


def language_among(texts: Iterable[str]) -> Questions:
    """Of the first text that shows one. "staging", "ok" and "42" are typed in either."""
    for text in texts:
        if _HAN.search(text) or len(_WORD.findall(text)) >= _WORDS_OF_A_SENTENCE:
            return language_of(text)
    return ENGLISH
