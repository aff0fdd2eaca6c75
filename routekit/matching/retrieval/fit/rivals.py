"""A route's two ridge models, over dense vectors and over n-grams, which tell its own documents
from the nearest others. Far documents would hardly change them, and leaving those out keeps the
fit from being cubic in the table."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from routekit.matching.arrays import Floats, Integers, SparseRows, largest
from routekit.matching.retrieval.corpus import Corpus
from routekit.matching.retrieval.fit.basis import Limits
from routekit.matching.retrieval.fit.lexical import cosines_with, strongest
from routekit.matching.retrieval.fit.portraits import Portraits
from routekit.matching.retrieval.fit.ridge import fit_dense_ridge, fit_ngram_ridge
from routekit.matching.retrieval.fit.shares import Share

_RIVALS = 160
_MOST_OWN_SUPPORTS = 1024
_ROUTES_AT_ONCE = 128
_TERMS_COMPARED = 96
_GRID = 1024
"""Points are compared as whole numbers, whose products are exact in a batch of any size."""


class Rivals:
    def __init__(
        self, corpus: Corpus, portraits: Portraits, shares: list[Share], unowned: Integers
    ) -> None:
        """`unowned` lists the documents that are no route's rivals."""
        self._corpus, self._portraits, self._shares = corpus, portraits, shares
        self._unowned, self._limits = unowned, Limits.of(corpus)
        dense = "documents" in shares[0]
        self.points = np.concatenate([share["documents"] for share in shares]) if dense else None

    def within_reach(self, routes: list[int], documents: list[int]) -> list[int]:
        """Those of the fitted routes to which one of the documents is as near as a rival."""
        each = zip(routes, self._nearness(routes, documents), strict=True)
        return [route for route, near in each if near.max() >= self._shares[route]["_reach"][0]]

    def models(self, owned: dict[int, Integers]) -> Iterator[Share]:
        """For each of these routes, given with its own documents."""
        each = self._nearness(list(owned), range(len(self._corpus.documents)))
        for (route, own), nearness in zip(owned.items(), each, strict=True):
            yield self._fitted(*self._supports(route, own, nearness))

    def _nearness(self, routes: list[int], documents: Sequence[int]) -> Iterator[Floats]:
        """For each route in turn, how near each of the documents is to it."""
        shares = [self._shares[route] for route in routes]
        parts = [shares[at : at + _ROUTES_AT_ONCE] for at in range(0, len(shares), _ROUTES_AT_ONCE)]
        if self.points is None:
            cosines = cosines_with(self._portraits.rows(documents))
            for part in parts:
                rows = [(share["_centroid_terms"], share["_centroid_weights"]) for share in part]
                yield from cosines([strongest(row, _TERMS_COMPARED) for row in rows])
        else:
            whole = len(documents) == len(self.points)
            points = self.points if whole else self.points.take(documents, axis=0)
            blocks: Iterable[Floats] = map(_on_grid, np.array_split(points, 1 + len(points) // 512))
            if len(parts) > 1:  # Otherwise each block is used once, and need not be kept.
                blocks = [np.concatenate(list(blocks))]
            for part in parts:
                middles = _on_grid(np.concatenate([share["_middle"] for share in part]))
                yield from np.hstack([middles @ block.T for block in blocks])

    def _supports(
        self, route: int, own: Integers, nearness: Floats
    ) -> tuple[Integers, Integers, Integers, float]:
        """The route's own documents, those that the table sets against it, its rivals, and how
        near the farthest of those is."""
        documents, span = self._corpus.documents, self._corpus.spans[route]
        more = 0 if route == self._corpus.routes else min(len(own), 128)
        set_against = [at for at in span if documents[at].role == "counterexample"]
        nearness[self._unowned] = -np.inf
        nearness[set_against] = np.inf
        nearness[own] = -np.inf
        # Counterexamples come on top, or many of them would leave no room for rivals.
        count = min(self._limits.rivals, _RIVALS + more) + min(len(set_against), _MOST_OWN_SUPPORTS)
        nearest = largest(nearness, count)
        reach = float(nearness[nearest].min())
        nearest = nearest[nearness[nearest] > -np.inf]
        roles = [documents[at].role for at in nearest.tolist()]
        against = np.array([role in ("counterexample", "out of scope") for role in roles], bool)
        spread = np.linspace(0, len(own) - 1, min(len(own), _MOST_OWN_SUPPORTS)).round()
        return own[spread.astype(int)], nearest[against], nearest[~against], reach

    def _fitted(self, own: Integers, against: Integers, rivals: Integers, reach: float) -> Share:
        chosen, cohesion = np.concatenate([own, against, rivals]), np.zeros((1, 2), np.float32)
        rows = SparseRows.from_rows(self._portraits.rows(chosen.tolist()))
        (terms, weights), cohesion[0, 0] = fit_ngram_ridge(rows, len(own), self._limits.terms)
        share: Share = {
            "_ridge_terms": terms,
            "_ridge_weights": weights,
            "_reach": np.array([reach]),
            "supports_columns": chosen.astype(np.int32),
            "cohesion": cohesion,
        }
        if self.points is not None:
            points = self.points[chosen].astype(np.float32)
            coefficients, cohesion[0, 1] = fit_dense_ridge(points, len(own))
            share["supports_values"] = coefficients.astype(np.float32)
            share["support_parts"] = np.array([[0, len(own), len(own) + len(against)]])
        return share


def _on_grid(points: Floats) -> Floats:
    if points.dtype == np.float16:  # numpy converts these slowly, so each value is looked up.
        return _halves_on_grid().take(points.view(np.uint16))
    rounded: Floats = np.rint(points * _GRID)
    return rounded


@cache
def _halves_on_grid() -> Floats:
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    return _on_grid(np.nan_to_num(halves).astype(np.float32))
