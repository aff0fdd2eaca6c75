"""What the wording of requests says of each route. `fit_lexical.py` makes the arrays."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from routekit.language.words import Segmenter
from routekit.matching.arrays import Floats, Integers, SparseRows
from routekit.matching.retrieval.terms import HASH_MASK, WORD_BIT, bm25_terms, hashes, ngram_hashes

LEXICAL_SCORES = ("ngram_centroid", "ngram_ridge", "bm25")


class LexicalIndex:
    def __init__(self, arrays: Mapping[str, Any], segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self._keys, self._rarity = arrays["term_keys"], arrays["rarity"]
        self._postings = SparseRows.from_arrays(arrays, "postings")
        self._columns = len(LEXICAL_SCORES) * len(arrays["examples"])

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
        columns, values, lengths = self._postings.take(rows)
        cells = (bags // 2 * self._columns).repeat(lengths) + columns
        scores = np.bincount(cells, values * weights.repeat(lengths), len(texts) * self._columns)
        return scores.astype(np.float32).reshape(len(texts), len(LEXICAL_SCORES), -1)

    def _terms(self, texts: Sequence[str]) -> tuple[Integers, Integers, Integers]:
        """Each distinct term's bag, key and count. A text has two bags: n-grams, then words."""
        packed: list[bytes] = []
        for text in texts:
            packed += ngram_hashes(text), hashes(bm25_terms(self._segmenter.words(text)))
        # The bag's number goes above the hash, so that one sort counts the terms of every text.
        bags = np.arange(len(packed)).repeat([len(bag) // 4 for bag in packed])
        hashed = np.frombuffer(b"".join(packed), np.uint32) & HASH_MASK
        terms, counts = np.unique(bags << WORD_BIT | hashed, return_counts=True)
        return terms >> WORD_BIT, terms.astype(np.uint32), counts
