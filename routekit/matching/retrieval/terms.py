"""The lexical terms of a normalised text, the same at compile time and for a request."""

import re
from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from routekit.language.normalise import HAN
from routekit.language.words import LETTER, STOP_WORDS, stem
from routekit.matching.arrays import Integers

WORD_BIT = 31
"""Terms are known by their hashes, which load at once when sorted, unlike a dict. This bit of a
hash is set for a BM25 word, and clear for an n-gram."""
HASH_MASK = 2**WORD_BIT - 1

_RUN = re.compile(rf"([{HAN}]+)|({LETTER}{{1,40}})")


def ngram_keys(normalised: str) -> Integers:
    return np.frombuffer(ngram_hashes(normalised), np.uint32) & np.uint32(HASH_MASK)


def word_keys(terms: list[str]) -> Integers:
    return np.frombuffer(hashes(terms), np.uint32) | (1 << WORD_BIT)


def ngram_hashes(normalised: str) -> bytes:
    """Chinese characters and their pairs; otherwise 2- to 5-grams, words and word pairs."""
    packed, grams, words = [], [], []
    for han, word in _RUN.findall(normalised):
        if han:
            grams += [*han, *map(str.__add__, han, han[1:])]
        else:
            packed.append(_hashes_of_word(word))
            words.append(word)
    packed.append(hashes([*grams, *map(" ".join, pairwise(words))]))
    return b"".join(packed)


def bm25_terms(words: Iterable[str]) -> list[str]:
    return [stem(word) for word in words if word not in STOP_WORDS]


@lru_cache(maxsize=16_384)
def _hashes_of_word(word: str) -> bytes:
    padded = f" {word} "
    sizes = range(2, 6)
    slices = [padded[at : at + size] for size in sizes for at in range(len(padded) - size + 1)]
    return hashes([*slices, f"={word}"])


def hashes(terms: list[str]) -> bytes:
    """Four bytes each: many short lists are joined faster as bytes than as arrays."""
    return array("I", map(crc32, map(str.encode, terms))).tobytes()
