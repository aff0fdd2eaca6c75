"""The lexical terms of a normalised text, the same at compile time and for a request."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from routekit.matching.arrays import Integers
from routekit.matching.normalise import HAN
from routekit.matching.words import LETTER, STOP_WORDS, stem

FIRST_WORD_KEY = np.uint32(2**31)
"""Terms are known by their hashes, n-grams first: sorted, they load at once, unlike a dict."""

_RUN = re.compile(rf"([{HAN}]+)|({LETTER}{{1,40}})")


def ngrams(normalised: str) -> list[str]:
    """Chinese characters and their pairs; otherwise 2- to 5-grams, words and word pairs."""
    found: list[str] = []
    words = []
    for han, word in _RUN.findall(normalised):
        if han:
            found += han
            found += map(str.__add__, han, han[1:])
        else:
            found += _word_ngrams(word)
            words.append(word)
    found += [f"{first} {second}" for first, second in pairwise(words)]
    return found


def bm25_terms(words: Iterable[str]) -> list[str]:
    return [stem(word) for word in words if word not in STOP_WORDS]


def ngram_keys(normalised: str) -> Integers:
    return _hashes(ngrams(normalised)) & ~FIRST_WORD_KEY


def word_keys(terms: list[str]) -> Integers:
    return _hashes(terms) | FIRST_WORD_KEY


def _hashes(terms: list[str]) -> Integers:
    return np.fromiter(map(crc32, map(str.encode, terms)), np.uint32, len(terms))


@lru_cache(maxsize=4096)
def _word_ngrams(word: str) -> list[str]:
    padded = f" {word} "
    slices = [
        padded[start : start + size]
        for size in range(2, 6)
        for start in range(len(padded) - size + 1)
    ]
    return [*slices, f"={word}"]
