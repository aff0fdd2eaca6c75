"""What all of a table's routes are measured by: the rarity of n-grams, and the dense space.

A large table's basis comes from a sample. That hardly changes its rankings, and most edits then
leave the basis as it was.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from routekit.matching.arrays import Floats
from routekit.matching.retrieval.corpus import Corpus
from routekit.matching.retrieval.fit.dense import fit_space
from routekit.matching.retrieval.fit.lexical import fit_rarity
from routekit.system.cache import cache_key

_SAMPLE = 4096
_FEWEST_A_ROUTE = 12
"""Enough to show how a sampled route's texts vary."""
_HALVED_ABOVE = 32_768
_OF_NO_ROUTE = ("counterexample", "out of scope", "background")
_ARRAYS = ("_ngrams", "_rarity", "centre", "axes", "everyday")


class Limits(NamedTuple):
    """In a huge table each route keeps fewer rivals and terms, as the fit has thousands."""

    rivals: int
    terms: int
    precision: str
    """Reading points is most of a huge table's start, and a request needs few of them."""

    @classmethod
    def of(cls, corpus: Corpus) -> "Limits":
        # In steps, so that one more route seldom changes them.
        rivals = min(max(100_000 // corpus.routes, 32), 288) // 8 * 8
        terms = min(max(2_000_000 // corpus.routes, 256), 1024) // 64 * 64
        return cls(rivals, terms, "f2" if len(corpus.documents) > _HALVED_ABOVE else "f4")


def basis_key(corpus: Corpus) -> str | None:
    """The same for corpora with the same basis and limits. None if any edit would change it."""
    if len(sample := _sample(corpus)) == len(corpus.documents):
        return None
    documents = [corpus.documents[at] for at in sample]
    names = [*corpus.ids, ""]
    return cache_key(repr([Limits.of(corpus), [(names[r], *rest) for *rest, r in documents]]))


def fit_basis(corpus: Corpus, vectors: Floats | None) -> dict[str, Any]:
    """`vectors` has a row for each document."""
    sample = _sample(corpus)
    documents = [corpus.documents[at] for at in sample]
    keys, rarity = fit_rarity([document.text for document in documents])
    basis = {"_ngrams": keys, "_rarity": rarity}
    if vectors is None:
        return basis
    owners = np.array([-1 if role in _OF_NO_ROUTE else route for _, role, route in documents])
    return basis | fit_space(vectors[sample], owners, vectors[corpus.background])


def basis_of(earlier: Mapping[str, Any]) -> dict[str, Any]:
    return {name: earlier[name] for name in _ARRAYS if name in earlier}


def _sample(corpus: Corpus) -> list[int]:
    """Routes and their texts are drawn by their hashes, which other edits do not change."""
    background = corpus.background
    if background[0] <= _SAMPLE:
        return list(range(len(corpus.documents)))
    spans = [*corpus.spans[:-1], range(corpus.spans[-1].start, background[0])]
    lots = [crc32(name.encode(errors="replace")) for name in (*corpus.ids, "")]
    most = max(_SAMPLE // corpus.routes, _FEWEST_A_ROUTE)
    sample: list[int] = []
    for route in sorted(range(len(spans)), key=lots.__getitem__):
        sample += sorted(spans[route], key=lambda at: crc32(corpus.documents[at].text.encode()))[
            :most
        ]
        if len(sample) >= _SAMPLE:
            break
    return sorted(sample) + background
