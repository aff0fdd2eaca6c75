"""Words of a normalised text. The only module that uses jieba, and only while compiling."""

import math
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import Any

from routekit.language.inflection import stem
from routekit.language.normalise import HAN

__all__ = ["LETTER", "STOP_WORDS", "Segmenter", "has_han", "is_han", "stem", "words"]

STOP_WORDS = frozenset(
    """
    a an the this that these those i me my mine we us our you your he him his she her it its they
    them their am is are was were be been being do does did have has had will would shall should
    can could may might must to of in on at for from by with as about into and or but if so than
    then there here just also please s m d ll re ve
    的 地 得 了 着 过 吗 呢 吧 啊 呀 哦 嘛 啦 哈 我 你 您 他 她 它 我们 你们 他们 她们 它们 咱们
    这 那 这个 那个 这些 那些 是 在 有 和 与 及 或 或者 而 但 但是 就 都 也 还 又 把 被 给 对 从 向
    个 一个 一下 请 请问 帮 帮忙 麻烦 想 要 想要 能 可以 会
    """.split()
)

# Python's \w leaves out the vowel signs and accents that do not compose.
LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
"""A regular expression for one character of a word in a script other than Chinese."""

_RUN = re.compile(rf"([{HAN}]+)|({LETTER}+(?:'t\b)?)")
_HAN = re.compile(f"[{HAN}]")

# Costs are negative log probabilities, in thousandths so that sums compare exactly.
_SCALE = 1000
_UNKNOWN_COST = 17_912  # jieba counts an unknown character once in its 60 million words.
_KEYWORD_COST = 10_500  # A table's keyword is likelier in its requests than in the news.
# So are the 一下 or 下 that softens a verb, and what is commonly asked for after one.
_SPOKEN_COSTS = {"一下": 6_000, "单号": 10_000, "单价": 10_000, "单子": 10_000}
_COMMON = 10
_LONGEST_RIVAL = 4


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def is_han(character: str) -> bool:
    return _HAN.match(character) is not None


def words(normalised: str) -> list[str]:
    """The words, unstemmed and with stop words. Chinese text starts jieba, which is slow."""
    return _split(normalised, lambda run: _jieba().cut(run, HMM=False))


def _split(text: str, cut: Callable[[str], Iterable[str]]) -> list[str]:
    found: list[str] = []
    for han, other in _RUN.findall(text):
        found.extend(cut(han) if han else (other,))
    return found


@cache
def _jieba() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import jieba

    # `initialize` would log, and would trust a cache file in the shared temporary folder.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


class Segmenter:
    """jieba's likeliest-path segmentation over a part of its dictionary, without its start-up.

    The data is one string for each first character, unpacked when a request first has it.
    """

    def __init__(self, data: Mapping[str, str]) -> None:
        self._packed = data
        self._unpacked: dict[str, tuple[dict[str, int], int]] = {}

    @staticmethod
    def compile(texts: Iterable[str]) -> dict[str, str]:
        """Data that cuts these normalised texts as `words` does, and finds their words again."""
        found = {word for text in texts if has_han(text) for word in words(text) if is_han(word)}
        return _pack(found.union(*found), {})

    @staticmethod
    def compile_common() -> dict[str, str]:
        """Data for `cost`."""
        return _pack((word for word, count in _jieba().FREQ.items() if _is_common(word, count)), {})

    @staticmethod
    def compile_rivals(keywords: Collection[str]) -> dict[str, str]:
        """Data for `claimed`: the common words, and rare ones that may overlap a keyword's edge."""
        edges = {edge for keyword in keywords for edge in (keyword[0], keyword[-1]) if is_han(edge)}
        if not edges:
            return {}
        rivals = (
            word
            for word, count in _jieba().FREQ.items()
            if _is_common(word, count) or (count and len(word) == 2 and not edges.isdisjoint(word))
        )
        return _pack(rivals, dict.fromkeys(keywords, _KEYWORD_COST) | _SPOKEN_COSTS)

    def words(self, normalised: str) -> list[str]:
        return _split(normalised, self._cut)

    def cost(self, text: str) -> int:
        """How unlikely the text is as a row of words."""
        return self._likeliest(text)[0]

    def claimed(self, text: str, start: int, end: int) -> bool:
        """Whether other words own characters of this span, as 传统 and 计算 do those of 统计.

        A word that holds the whole span does not (开发票 has 发票), unless that is one character.
        """
        if not self._overlapped(text, start, end):
            return False
        before = text[max(0, start - _LONGEST_RIVAL) : start]
        span, after = text[start:end], text[end : end + _LONGEST_RIVAL]
        cost, path = self._likeliest(before + span + after)
        position = 0
        while path[position] <= len(before):
            position = path[position]
        if len(span) == 1:
            return path[position] - position > 1
        if path[position] >= len(before + span):
            return False
        own = min(_KEYWORD_COST, self._likeliest(span)[0])
        return cost < self._likeliest(before)[0] + own + self._likeliest(after)[0]

    def _overlapped(self, text: str, start: int, end: int) -> bool:
        for first in range(max(0, start - _LONGEST_RIVAL + 1), end):
            costs, longest = self._starting_with(text[first])
            edge = start if first < start else end
            for last in range(edge + 1, min(first + longest, len(text)) + 1):
                if text[first:last] in costs:
                    return True
        return False

    def _cut(self, run: str) -> Iterable[str]:
        _, path = self._likeliest(run)
        position = 0
        while position < len(run):
            yield run[position : path[position]]
            position = path[position]

    def _likeliest(self, run: str) -> tuple[int, list[int]]:
        """The least cost of the run, and for each position where its word then ends."""
        size = len(run)
        totals, path = [0] * (size + 1), [0] * size
        for start in range(size - 1, -1, -1):
            costs, longest = self._starting_with(run[start])
            best, best_end = costs.get(run[start], _UNKNOWN_COST) + totals[start + 1], start + 1
            for end in range(start + 2, min(start + longest, size) + 1):
                cost = costs.get(run[start:end])
                if cost is not None and cost + totals[end] <= best:
                    best, best_end = cost + totals[end], end
            totals[start], path[start] = best, best_end
        return totals[0], path

    def _starting_with(self, character: str) -> tuple[dict[str, int], int]:
        entry = self._unpacked.get(character)
        if entry is None:
            if character not in self._packed:
                return {}, 1
            fields = self._packed[character].split()
            costs = dict(zip(fields[::2], map(int, fields[1::2]), strict=True))
            entry = self._unpacked[character] = (costs, max(map(len, costs)))
        return entry


def _is_common(word: str, count: int) -> bool:
    return count >= _COMMON and len(word) <= _LONGEST_RIVAL


def _pack(vocabulary: Iterable[str], highest_costs: Mapping[str, int]) -> dict[str, str]:
    groups: dict[str, list[str]] = {}
    for word in sorted(vocabulary):
        if count := _jieba().FREQ.get(word):
            cost = round(_SCALE * math.log(_jieba().total / count))
            cost = min(cost, highest_costs.get(word, cost))
            groups.setdefault(word[0], []).append(f"{word} {cost}")
    return {first: " ".join(entries) for first, entries in groups.items()}
