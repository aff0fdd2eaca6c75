"""The lexical terms of a normalised text, the same at compile time and for a request."""

import re
from array import array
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


def ngram_keys(normalised: str) -> Integers:
    """Chinese characters and their pairs; otherwise 2- to 5-grams, words and word pairs."""
    packed, grams, words = [], [], []
    for han, word in _RUN.findall(normalised):
        if han:
            grams += [*han, *map(str.__add__, han, han[1:])]
        else:
            packed.append(_packed_ngrams(word))
            words.append(word)
    packed.append(_packed([*grams, *map(" ".join, pairwise(words))]))
    return np.frombuffer(b"".join(packed), np.uint32) & ~FIRST_WORD_KEY


def bm25_terms(words: Iterable[str]) -> list[str]:
    return [stem(word) for word in words if word not in STOP_WORDS]


def word_keys(terms: list[str]) -> Integers:
    return np.frombuffer(_packed(terms), np.uint32) | FIRST_WORD_KEY


@lru_cache(maxsize=16_384)
def _packed_ngrams(word: str) -> bytes:
    padded = f" {word} "
    sizes = range(2, 6)
    slices = [padded[at : at + size] for size in sizes for at in range(len(padded) - size + 1)]
    return _packed([*slices, f"={word}"])


def _packed(terms: list[str]) -> bytes:
    return array("I", map(crc32, map(str.encode, terms))).tobytes()
