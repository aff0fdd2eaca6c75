"""One route's ridge models. Each is fitted to a few hundred documents, the route's `own` first.

The second result of each is the route's cohesion.
"""

import numpy as np

from routekit.matching.arrays import Floats, Row, SparseRows
from routekit.matching.retrieval.dense import kernel
from routekit.matching.retrieval.fit.lexical import as_matrix, strongest

_DENSE_NOISE = 0.07
_NGRAM_NOISE = 0.5
_ROWS_AT_ONCE = 256


def fit_dense_ridge(points: Floats, own: int) -> tuple[Floats, float]:
    """A coefficient for each document."""
    return _solved(kernel(points @ points.T), _DENSE_NOISE, own)


def fit_ngram_ridge(rows: SparseRows, own: int, most_terms: int) -> tuple[Row, float]:
    """The terms that weigh most, and their weights."""
    terms, grams = as_matrix(rows)
    # The product is dense, and comes three times sooner with one side dense too.
    parts = (grams[at : at + _ROWS_AT_ONCE] for at in range(0, grams.shape[0], _ROWS_AT_ONCE))
    similarity = np.hstack([grams @ part.T.toarray("C") for part in parts])
    coefficients, cohesion = _solved(similarity, _NGRAM_NOISE, own)
    return strongest((terms, coefficients @ grams), most_terms), cohesion


def _solved(similarity: Floats, noise: float, own: int) -> tuple[Floats, float]:
    identity = np.eye(len(similarity))
    inverse = np.linalg.solve(similarity + noise * identity, identity[:, :own])
    coefficients = inverse.sum(axis=1)
    # Ridge regression's closed form for the score of a document that is left out.
    left_out = 1 - coefficients[:own] / inverse.diagonal()
    return coefficients, float(left_out.mean())
