"""What the encoder's vectors of requests say of each route. `fit_dense.py` makes the arrays.

Products are taken with `vecdot`, not `@`: BLAS would wake its threads, which takes longer than
the product, and would round differently for a batch.
"""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from routekit.matching.arrays import Floats, Integers, SparseRows, unit

DENSE_SCORES = ("dense_profile", "dense_ridge", "dense_nearest", "dense_name", "dense_description")
_LAYER_WEIGHTS = np.array([1, 0.9, 0.5], dtype=np.float32)


class Embedded(NamedTuple):
    """A row for each text."""

    sentences: Floats
    """The encoder's own vectors: best for comparing a request with a description."""
    points: Floats
    """All layers, in the table's own axes: best for comparing it with examples."""


def kernel(cosines: Floats) -> Floats:
    """Squaring lets near examples outvote far ones, where a linear model only averages them."""
    return np.square(cosines)


def sentence_vectors(vectors: Floats, everyday: Floats) -> Floats:
    return unit(unit(vectors[..., 0, :]) - everyday)


def join_layers(vectors: Floats, centre: Floats) -> Floats:
    """One unit vector for each text's layers, measured from the centre of the table's texts."""
    joined = unit(unit(vectors) - centre) * _layer_weights(len(centre))
    return joined.reshape(*vectors.shape[:-2], -1)


@cache
def _layer_weights(layers: int) -> Floats:
    return unit(_LAYER_WEIGHTS[:layers])[:, None]


class DenseIndex:
    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._arrays = arrays
        self._supports = SparseRows.from_arrays(arrays, "supports")

    def embed(self, vectors: Floats) -> Embedded:
        arrays = self._arrays
        points = np.vecdot(arrays["axes"], join_layers(vectors, arrays["centre"])[:, None])
        return Embedded(sentence_vectors(vectors, arrays["everyday"]), points)

    def profile_cosines(self, sentences: Floats) -> Floats:
        """With every route: the one dense score that is cheap enough for that."""
        cosines: Floats = np.vecdot(self._arrays["profiles"], sentences[:, None])
        return cosines

    def scores(self, embedded: Embedded, routes: Integers) -> tuple[list[Floats], Any]:
        """The other DENSE_SCORES, for each text's own routes. Also whether a counterexample or an
        out-of-scope request is nearer than all of a route's own documents."""
        supports, coefficients, lengths = self._supports.take(routes.ravel())
        ends = lengths.cumsum()
        starts = ends - lengths
        spans = pairwise([0, *ends.reshape(routes.shape)[:, -1].tolist()])
        by_text = (supports[start:end] for start, end in spans)
        cosines = np.concatenate(list(map(self._cosines, embedded.points, by_text)))
        ridge = np.add.reduceat(kernel(cosines) * coefficients, starts).reshape(routes.shape)
        # Each route's supports come in three parts: its own, those against it, and its rivals.
        parts = self._arrays["support_parts"].take(routes, axis=0)
        edges = starts.reshape(*routes.shape, 1) + parts
        nearest = np.maximum.reduceat(cosines, edges.ravel()).reshape(edges.shape)
        vetoed = (nearest[..., 1] > nearest[..., 0]) & (parts[..., 1] < parts[..., 2])
        anchors = self._arrays["anchors"].take(routes, axis=0)
        named = np.vecdot(anchors, embedded.sentences[:, None, None])
        description = np.maximum(named[..., 1], named[..., 2])
        return [ridge, nearest[..., 0], named[..., 0], description], vetoed

    def example_cosines(self, point: Floats, route: int) -> Floats:
        first = self._first_document(route)
        count = int(sum(self._arrays["examples"][route].tolist()))
        cosines: Floats = np.vecdot(self._arrays["documents"][first : first + count], point)
        return cosines

    def example_stances(self, route: int, example: int) -> list[float]:
        document = self._first_document(route) + example
        return list(self._arrays["document_stances"][document].tolist())

    def _first_document(self, route: int) -> int:
        return int(self._supports.columns.item(self._supports.starts.item(route)))

    def _cosines(self, point: Floats, supports: Integers) -> Floats:
        documents = self._arrays["documents"]
        few = len(documents) < 2 * len(supports)  # Then most are wanted, some several times.
        cosines: Floats = np.vecdot(documents if few else documents.take(supports, axis=0), point)
        return cosines.take(supports) if few else cosines
