"""General word lists, as JSON. Each takes up to a second to make, so callers keep them."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal

from routekit.language.words import Segmenter

Lexicon = Literal["english", "chinese", "sounds"]

_COMMON_HAN = range(0x4E00, 0x9FA6)


def english_words() -> dict[str, str]:
    """By their first two letters, with a space on both sides of each: this loads at once."""
    from spellchecker import SpellChecker

    groups = defaultdict(list)
    for word in SpellChecker().word_frequency.keys():  # noqa: SIM118
        groups[word[:2]].append(word)
    return {start: f" {' '.join(words)} " for start, words in groups.items()}


def han_sounds() -> str:
    """A table for `str.translate`, after which characters with the same pinyin are the same."""
    from pypinyin import lazy_pinyin

    first: dict[str, str] = {}
    han = (first.setdefault(lazy_pinyin(each)[0], each) for each in map(chr, _COMMON_HAN))
    return "".join([*map(chr, range(_COMMON_HAN.start)), *han])


LEXICONS: dict[Lexicon, Callable[[], Any]] = {
    "english": english_words,
    "chinese": Segmenter.compile_common,
    "sounds": han_sounds,
}
