"""The lexical statistics of a corpus: TF-IDF over n-grams, and BM25 over words.

A row's columns are the keys of its terms, so it means the same whatever else the table holds.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from rank_bm25 import BM25Okapi
from scipy import sparse

from routekit.matching.arrays import Floats, Integers, Row, SparseRows, largest
from routekit.matching.retrieval.terms import ngram_keys


def fit_rarity(texts: Sequence[str]) -> Row:
    """Each n-gram's inverse document frequency, on a scale where one never seen has 1."""
    # scikit-learn's vectoriser gives the same, but its import alone takes 70 MB and 0.5 s.
    keys, frequencies = np.unique(_counts(list(map(ngram_keys, texts)))[1], return_counts=True)
    idf = 1 + np.log((1 + len(texts)) / (1 + frequencies))
    return keys, (idf / (1 + math.log(1 + len(texts)))).astype(np.float32)


def rarity_of(keys: Integers, rarity: Row) -> Floats:
    places = rarity[0][:-1].searchsorted(keys)
    return np.where(rarity[0].take(places) == keys, rarity[1].take(places), np.float32(1))


def tfidf_rows(texts: Sequence[str], rarity: Row) -> list[Row]:
    rows, keys, counts = _counts(list(map(ngram_keys, texts)))
    weights = (1 + np.log(counts)) * rarity_of(keys, rarity)
    weights = (weights / np.sqrt(np.bincount(rows, weights * weights))[rows]).astype(np.float32)
    starts = rows.searchsorted(np.arange(len(texts) + 1)).tolist()
    return [(keys[start:end], weights[start:end]) for start, end in pairwise(starts)]


def centroid(rows: Sequence[Row]) -> Row:
    joined = SparseRows.from_rows(rows)
    keys, columns = np.unique(joined.columns, return_inverse=True)
    sums = np.bincount(columns, joined.values)
    return keys, (sums / math.sqrt(np.square(sums).sum() + 1e-12)).astype(np.float32)


def strongest(row: Row, most: int) -> Row:
    kept = largest(np.abs(row[1]), most)
    return row[0][kept], row[1][kept].astype(np.float32)


def fit_bm25(documents: list[Integers]) -> tuple[tuple[Integers, Integers, Floats], Row]:
    """For each word of each document: its key, the document, and the part of the score that the
    request does not change, from 0 to 1. Then each word's rarity."""
    bm25 = _NeverNegativeBM25([keys.tolist() for keys in documents])
    rows, keys, counts = _counts(documents)
    # The last document, of off-topic texts, is far longer than any route's and would skew this.
    average = max(float(np.mean(bm25.doc_len[:-1])), 1)
    damping = bm25.k1 * (1 - bm25.b + bm25.b * np.array(bm25.doc_len) / average)
    idf = np.fromiter(bm25.idf.values(), float) / bm25.rarity(0)
    words = np.fromiter(bm25.idf, np.uint32)
    order = words.argsort()
    return (keys, rows, counts / (counts + damping[rows])), (words[order], idf[order])


def postings(
    keys: Integers, columns: Integers, values: Floats, terms: Integers, most: int
) -> SparseRows:
    """The entries by term. `terms` is sorted, and each keeps its `most` strongest entries."""
    # Sorting each key with its place beside it is several times quicker than an argsort.
    packed = np.left_shift(keys, 32, dtype=np.uint64)
    packed |= np.arange(len(keys), dtype=np.uint32)
    packed.sort()
    order = packed.astype(np.uint32)
    starts = np.r_[packed.searchsorted(terms.astype(np.uint64) << 32), len(keys)]
    kept = np.ones(len(keys), bool)
    lengths = np.diff(starts)
    for row in (lengths > most).nonzero()[0]:
        start, end = starts[row : row + 2]
        kept[start:end] = False
        kept[start + largest(np.abs(values.take(order[start:end])), most)] = True
    starts = np.r_[0, np.minimum(lengths, most).cumsum()]
    order = order[kept]
    return SparseRows(starts, columns[order], values[order])


def as_matrix(rows: SparseRows) -> tuple[Integers, Any]:
    """The terms that the rows hold, and the rows with a column for each of those."""
    terms, columns = np.unique(rows.columns, return_inverse=True)
    shape = (len(rows.starts) - 1, len(terms))
    return terms, sparse.csr_array((rows.values, columns, rows.starts), shape)


def cosines_with(rows: Sequence[Row]) -> Callable[[Sequence[Row]], Floats]:
    """What gives, for each of some other rows, its product with every one of these."""
    terms, matrix = as_matrix(SparseRows.from_rows(rows))
    by_term = matrix.T.tocsr()
    by_term.resize(len(terms) + 1, len(rows))  # An empty row, for the terms that these lack.
    terms = np.r_[terms, -1]

    def cosines(others: Sequence[Row]) -> Floats:
        asked = SparseRows.from_rows(others)
        columns = terms[:-1].searchsorted(asked.columns)
        columns[terms[columns] != asked.columns] = len(terms) - 1
        matrix = sparse.csr_array((asked.values, columns, asked.starts), (len(others), len(terms)))
        products: Floats = (matrix @ by_term).toarray()
        return products

    return cosines


class _NeverNegativeBM25(BM25Okapi):  # type: ignore[misc]
    def _calc_idf(self, nd: dict[int, int]) -> None:
        rarities = {documents: self.rarity(documents) for documents in set(nd.values())}
        self.idf = {term: rarities[documents] for term, documents in nd.items()}

    def rarity(self, documents: int) -> float:
        """Okapi's own is zero or less for a word in half the documents: common in a small table."""
        return math.log(1 + (self.corpus_size - documents + 0.5) / (documents + 0.5))


def _counts(documents: list[Integers]) -> tuple[Integers, Integers, Integers]:
    """For each distinct term of each document: the document, the key and the count."""
    rows = np.arange(len(documents)).repeat(list(map(len, documents)))
    packed, counts = np.unique(rows << 32 | np.concatenate(documents), return_counts=True)
    return packed >> 32, packed.astype(np.uint32), counts
