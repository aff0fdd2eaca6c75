"""One route's ridge models. Each is fitted to a few hundred documents, the route's `own` first.

The second result of each is the route's cohesion.
"""

from typing import Any

import numpy as np
from scipy import sparse

from routekit.matching.arrays import Floats, Integers
from routekit.matching.retrieval.dense import kernel

_DENSE_NOISE = 0.07
_NGRAM_NOISE = 0.5


def fit_dense_ridge(points: Floats, own: int) -> tuple[Floats, float]:
    """A coefficient for each document."""
    return _solved(kernel(points @ points.T), _DENSE_NOISE, own)


def fit_ngram_ridge(rows: Any, own: int, most_terms: int) -> tuple[tuple[Integers, Floats], float]:
    """The terms that weigh most, and their weights."""
    terms, columns = np.unique(rows.indices, return_inverse=True)
    grams = sparse.csr_array((rows.data, columns, rows.indptr), (rows.shape[0], len(terms)))
    coefficients, cohesion = _solved((grams @ grams.T).toarray(), _NGRAM_NOISE, own)
    weights = coefficients @ grams
    kept = np.abs(weights).argsort(kind="stable")[-most_terms:]
    return (terms[kept], weights[kept]), cohesion


def _solved(similarity: Floats, noise: float, own: int) -> tuple[Floats, float]:
    identity = np.eye(len(similarity))
    inverse = np.linalg.solve(similarity + noise * identity, identity[:, :own])
    coefficients = inverse.sum(axis=1)
    # Ridge regression's closed form for the score of a document that is left out.
    left_out = 1 - coefficients[:own] / inverse.diagonal()
    return coefficients, float(left_out.mean())
