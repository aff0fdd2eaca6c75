"""The lexical statistics of a corpus: TF-IDF over n-grams, and BM25 over words."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from rank_bm25 import BM25Okapi
from scipy import sparse

from routekit.matching.arrays import Floats, SparseRows
from routekit.matching.retrieval.terms import ngrams


@dataclass(frozen=True)
class Weighted:
    terms: list[str]
    rarity: Floats
    """Each term's inverse document frequency, where a term that was never seen has 1."""
    matrix: Any
    """A sparse row for each document, with a column for each term."""


def fit_tfidf(texts: Sequence[str]) -> Weighted:
    # scikit-learn's vectoriser gives the same matrix, but its import alone takes 70 MB and 0.5 s.
    terms, matrix = _counts(Counter(ngrams(text)) for text in texts)
    frequencies = np.bincount(matrix.indices, minlength=len(terms))
    idf = 1 + np.log((1 + len(texts)) / (1 + frequencies))
    rarity = (idf / (1 + math.log(1 + len(texts)))).astype(np.float32)
    matrix.data = (1 + np.log(matrix.data)) * rarity[matrix.indices]
    return Weighted(terms, rarity, unit_rows(matrix))


def fit_bm25(documents: list[list[str]]) -> Weighted:
    """The matrix holds the part of each score that the request does not change, from 0 to 1."""
    bm25 = _NeverNegativeBM25(documents)
    terms, matrix = _counts(bm25.doc_freqs)
    # The last document, of off-topic texts, is far longer than any route's and would skew this.
    average = max(float(np.mean(bm25.doc_len[:-1])), 1)
    damping = bm25.k1 * (1 - bm25.b + bm25.b * np.array(bm25.doc_len) / average)
    matrix.data /= matrix.data + damping.repeat(np.diff(matrix.indptr))
    rarity = np.array([bm25.idf[term] / bm25.rarity(0) for term in terms], np.float32)
    return Weighted(terms, rarity, matrix)


def unit_rows(matrix: Any) -> Any:
    lengths = np.sqrt(matrix.power(2).sum(axis=1) + 1e-12)
    matrix.data /= lengths.repeat(np.diff(matrix.indptr))
    return matrix


def strongest(matrix: Any, most: int) -> Any:
    """Each row's largest weights only, so that a common term does not list every route."""
    rows = []
    for start, end in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        kept = start + np.abs(matrix.data[start:end]).argsort(kind="stable")[-most:]
        rows.append((matrix.indices[kept], matrix.data[kept]))
    return as_scipy(SparseRows.from_rows(rows), matrix.shape[1])


def as_scipy(rows: SparseRows, width: int) -> Any:
    parts = (rows.values, rows.columns, rows.starts.astype(np.int32))
    return sparse.csr_array(parts, shape=(len(rows.starts) - 1, width))


class _NeverNegativeBM25(BM25Okapi):  # type: ignore[misc]
    def _calc_idf(self, nd: dict[str, int]) -> None:
        self.idf = {term: self.rarity(documents) for term, documents in nd.items()}

    def rarity(self, documents: int) -> float:
        """Okapi's own is zero or less for a word in half the documents: common in a small table."""
        return math.log(1 + (self.corpus_size - documents + 0.5) / (documents + 0.5))


def _counts(documents: Iterable[dict[str, int]]) -> tuple[list[str], Any]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    starts, columns, values = array("i", [0]), array("i"), array("f")
    for counts in documents:
        columns.extend(map(numbers.__getitem__, counts))
        values.extend(counts.values())
        starts.append(len(columns))
    rows = SparseRows(np.asarray(starts), np.asarray(columns), np.asarray(values))
    return list(numbers), as_scipy(rows, len(numbers))
