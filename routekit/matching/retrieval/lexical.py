"""What the wording of requests says of each route. `fit_lexical.py` makes the arrays."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count, pairwise
from typing import Any

import numpy as np

from routekit.language.words import Segmenter
from routekit.matching.arrays import Floats, Integers, SparseRows
from routekit.matching.retrieval.terms import HASH_MASK, WORD_BIT, bm25_terms, hashes, ngram_hashes

LEXICAL_SCORES = ("ngram_centroid", "ngram_ridge", "bm25")
_MANY_COLUMNS = 3000
_CALLS_BEFORE_SCIPY = 20


class LexicalIndex:
    def __init__(self, arrays: Mapping[str, Any], segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self._keys, self._rarity = arrays["term_keys"], arrays["rarity"]
        self._postings = SparseRows.from_arrays(arrays, "postings")
        self._columns = len(LEXICAL_SCORES) * len(arrays["examples"])
        self._calls = count()

    def scores(self, texts: Sequence[str]) -> Floats:
        """Shape (texts, LEXICAL_SCORES, routes)."""
        bags, keys, counts = self._terms(texts)
        rows = self._keys[:-1].searchsorted(keys)
        # Unknown terms share the last row, which is empty. They count toward the request's length,
        # or a request with one known word would match that word perfectly.
        rows[self._keys.take(rows) != keys] = len(self._keys)
        is_ngram = keys <= HASH_MASK
        weights = self._rarity.take(rows) * (1 + np.log(counts) * is_ngram)
        # A text's n-grams have a length of 1, and its words a sum of 1.
        sizes = np.bincount(bags, np.where(is_ngram, weights * weights, weights)).take(bags)
        weights /= np.where(is_ngram, np.sqrt(sizes), sizes)
        # For a large table scipy takes a third of the time, but its import takes many requests'.
        large = self._columns > _MANY_COLUMNS and next(self._calls) >= _CALLS_BEFORE_SCIPY
        sums = self._sums_by_scipy if large else self._sums
        scores: Floats = sums(bags, rows, weights, len(texts))
        return scores.astype(np.float32).reshape(len(texts), len(LEXICAL_SCORES), -1)

    def _sums(self, bags: Integers, rows: Integers, weights: Floats, texts: int) -> Any:
        cells, values, lengths = self._postings.take(rows)
        if texts > 1:
            cells = (bags // 2 * self._columns).repeat(lengths) + cells
        return np.bincount(cells, values * weights.repeat(lengths), texts * self._columns)

    def _sums_by_scipy(self, bags: Integers, rows: Integers, weights: Floats, texts: int) -> Any:
        """The same terms, added in the same order."""
        spans = pairwise(bags.searchsorted(range(0, 2 * texts + 1, 2)).tolist())
        return np.array([weights[a:b] @ self._matrix[rows[a:b]] for a, b in spans])

    @cached_property
    def _matrix(self) -> Any:
        from scipy.sparse import csr_array

        postings = self._postings
        parts = postings.values, postings.columns, postings.starts.astype(np.int32)
        return csr_array(parts, shape=(len(postings.starts) - 1, self._columns))

    def _terms(self, texts: Sequence[str]) -> tuple[Integers, Integers, Integers]:
        """Each distinct term's bag, key and count. A text has two bags: n-grams, then words."""
        packed: list[bytes] = []
        for text in texts:
            packed += ngram_hashes(text), hashes(bm25_terms(self._segmenter.words(text)))
        # The bag's number goes above the hash, so that one sort counts the terms of every text.
        bags = np.arange(len(packed)).repeat([len(bag) // 4 for bag in packed])
        hashed = np.frombuffer(b"".join(packed), np.uint32) & HASH_MASK
        # `np.unique` takes several times as long on so few.
        terms = np.concatenate(([-1], bags << WORD_BIT | hashed, [len(packed) << WORD_BIT]))
        terms.sort()
        (edges,) = (terms[1:] != terms[:-1]).nonzero()
        distinct = terms.take(edges[1:])
        return distinct >> WORD_BIT, distinct.astype(np.uint32), edges[1:] - edges[:-1]
