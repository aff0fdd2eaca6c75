"""The lexical statistics of a corpus: TF-IDF over n-grams, and BM25 over words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from rank_bm25 import BM25Okapi
from scipy import sparse

from routekit.matching.arrays import Floats, Integers, SparseRows
from routekit.matching.retrieval.terms import ngram_keys, word_keys


@dataclass(frozen=True)
class Weighted:
    keys: Integers
    """The terms' keys, sorted."""
    rarity: Floats
    """Each term's inverse document frequency, where a term that was never seen has 1."""
    matrix: Any
    """A sparse row for each document, with a column for each term."""


def fit_tfidf(texts: Sequence[str]) -> Weighted:
    # scikit-learn's vectoriser gives the same matrix, but its import alone takes 70 MB and 0.5 s.
    keys, matrix = _counts([ngram_keys(text) for text in texts])
    frequencies = np.bincount(matrix.indices, minlength=len(keys))
    idf = 1 + np.log((1 + len(texts)) / (1 + frequencies))
    rarity = (idf / (1 + math.log(1 + len(texts)))).astype(np.float32)
    matrix.data = (1 + np.log(matrix.data)) * rarity[matrix.indices]
    return Weighted(keys, rarity, unit_rows(matrix))


def fit_bm25(documents: list[list[str]]) -> Weighted:
    """The matrix holds the part of each score that the request does not change, from 0 to 1."""
    hashed = [word_keys(terms) for terms in documents]
    bm25 = _NeverNegativeBM25([keys.tolist() for keys in hashed])
    keys, matrix = _counts(hashed)
    # The last document, of off-topic texts, is far longer than any route's and would skew this.
    average = max(float(np.mean(bm25.doc_len[:-1])), 1)
    damping = bm25.k1 * (1 - bm25.b + bm25.b * np.array(bm25.doc_len) / average)
    matrix.data /= matrix.data + damping.repeat(np.diff(matrix.indptr))
    rarity = np.array([bm25.idf[key] / bm25.rarity(0) for key in keys.tolist()], np.float32)
    return Weighted(keys, rarity, matrix)


def unit_rows(matrix: Any) -> Any:
    lengths = np.sqrt(matrix.power(2).sum(axis=1) + 1e-12)
    matrix.data /= lengths.repeat(np.diff(matrix.indptr))
    return matrix


def strongest(matrix: Any, most: int) -> Any:
    """The matrix with each row's largest weights only."""
    kept = matrix.copy()
    for row in (np.diff(kept.indptr) > most).nonzero()[0]:
        weights = kept.data[slice(*kept.indptr[row : row + 2])]
        weights[np.abs(weights).argsort(kind="stable")[:-most]] = 0
    kept.eliminate_zeros()
    return kept


def as_scipy(rows: SparseRows, width: int) -> Any:
    parts = (rows.values, rows.columns, rows.starts.astype(np.int32))
    return sparse.csr_array(parts, shape=(len(rows.starts) - 1, width))


class _NeverNegativeBM25(BM25Okapi):  # type: ignore[misc]
    def _calc_idf(self, nd: dict[int, int]) -> None:
        self.idf = {term: self.rarity(documents) for term, documents in nd.items()}

    def rarity(self, documents: int) -> float:
        """Okapi's own is zero or less for a word in half the documents: common in a small table."""
        return math.log(1 + (self.corpus_size - documents + 0.5) / (documents + 0.5))


def _counts(documents: list[Integers]) -> tuple[Integers, Any]:
    every = np.concatenate(documents)
    keys, starts = np.unique(every), np.cumsum([0, *map(len, documents)])
    rows = SparseRows(starts, keys.searchsorted(every).astype(np.int32), np.ones(len(every), "f"))
    matrix = as_scipy(rows, len(keys))
    matrix.sum_duplicates()
    return keys, matrix
