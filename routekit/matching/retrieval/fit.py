"""Fits a table's corpus. Everything slow happens here, once, and comes out as plain arrays.

Each route gets two ridge models, over dense vectors and over n-grams, that tell its own documents
from the nearest others. Far documents would hardly change them, and leaving those out keeps the
fit from being cubic in the table.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from routekit.language.words import Segmenter, has_han
from routekit.matching.arrays import Floats, Integers, SparseRows, unit
from routekit.matching.retrieval import fit_dense
from routekit.matching.retrieval.corpus import Corpus
from routekit.matching.retrieval.dense import sentence_vectors
from routekit.matching.retrieval.fit_lexical import (
    as_scipy,
    fit_bm25,
    fit_tfidf,
    strongest,
    unit_rows,
)
from routekit.matching.retrieval.ridge import fit_dense_ridge, fit_ngram_ridge
from routekit.matching.retrieval.terms import bm25_terms

_SAME_MEANING = 0.7
_RIVALS = 160
_MOST_OWN_SUPPORTS = 1024
_ROUTES_AT_ONCE = 128
_HALVED_ABOVE_BYTES = 32 * 2**20


def fit(
    corpus: Corpus, vectors: Floats | None, head: Floats | None = None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The arrays and the JSON notes of an `Index`. `vectors` has a row for each document, and
    `head` is a taught encoder's."""
    # BLAS threads spin while they wait: on a busy machine they make these small solves 20x slower.
    with threadpool_limits(1):
        arrays, notes = _Fitting(corpus, vectors).result()
        if vectors is not None and head is not None:
            arrays |= fit_dense.stances(corpus, vectors, head)
    return arrays, notes


class _Fitting:
    def __init__(self, corpus: Corpus, vectors: Floats | None) -> None:
        self.nobody = corpus.routes
        self.texts = [document.text for document in corpus.documents]
        self.roles = np.array([document.role for document in corpus.documents])
        self.background = self.roles == "background"
        routes = np.array([document.route for document in corpus.documents])
        # A counterexample may well belong to another route, so it speaks against its own only.
        self.against = np.where(np.isin(self.roles, ["counterexample", "out of scope"]), routes, -1)
        self.owners = np.where(self.roles == "counterexample", -1, routes)
        (self.refusing,) = (self.against >= 0).nonzero()
        self.tfidf = fit_tfidf(self.texts)
        self.dense: dict[str, Any] = {}
        sentences = None
        if vectors is not None:
            everyday = fit_dense.everyday_vector(corpus, vectors)
            sentences = sentence_vectors(vectors, everyday)
            in_routes = np.where(self.owners < self.nobody, self.owners, -1)
            self.dense = fit_dense.points(vectors, in_routes)
            self.dense |= {"everyday": everyday, "anchors": fit_dense.anchors(corpus, sentences)}
        self.owners[self.claimed_background(sentences)] = -1
        (owned,), (self.unowned,) = (self.owners >= 0).nonzero(), (self.owners < 0).nonzero()
        self.members = sparse.csr_array(
            (np.ones(len(owned), np.float32), (self.owners[owned], owned)),
            shape=(self.nobody + 1, len(routes)),
        )
        if sentences is not None:
            self.dense["profiles"] = unit(self.members @ sentences)
        # In a huge table each route keeps fewer rivals and terms, as the fit has thousands.
        self.most_rivals = max(100_000 // self.nobody, 32)
        self.most_terms = int(np.clip(2_000_000 // self.nobody, 256, 1024))
        self.most_weights_an_ngram = int(np.clip(self.nobody // 4, 64, 512))

    def result(self) -> tuple[dict[str, Any], dict[str, Any]]:
        centroids = strongest(unit_rows(self.members @ self.tfidf.matrix), self.most_terms)
        ridge_terms, cohesion = self.fit_ridges(centroids)
        # The background is left out so that a table with no Chinese never starts jieba.
        segmenter = Segmenter.compile(self.texts[: -self.background.sum()])
        cut = Segmenter(segmenter).words
        bm25 = fit_bm25(
            [
                [term for at in self.own(route) for term in bm25_terms(cut(self.texts[at]))]
                for route in range(self.nobody + 1)
            ]
        )
        # A row for each term, then an empty one for unknown terms; a column a feature and route.
        by_ngram = sparse.vstack([centroids, ridge_terms]).T
        # A common n-gram says little, and would make every request walk through every route.
        by_ngram = strongest(by_ngram.tocsr(), self.most_weights_an_ngram)
        postings = sparse.block_diag([by_ngram, bm25.matrix.T], format="csr")
        postings.resize(postings.shape[0] + 1, postings.shape[1])
        is_example = self.roles == "example"
        is_han = np.array([has_han(text) for text in self.texts])
        arrays = self.dense | {
            **SparseRows.from_scipy(postings).as_arrays("postings"),
            "cohesion": cohesion,
            "term_keys": np.concatenate([self.tfidf.keys, bm25.keys]),
            "rarity": np.r_[self.tfidf.rarity, bm25.rarity, 1].astype(np.float32),
            "examples": self.members @ np.c_[is_example & ~is_han, is_example & is_han],
        }
        for name in ("documents", "anchors"):
            # Reading these is most of a huge table's start, and a request needs few of their rows.
            if name in arrays and arrays[name].nbytes > _HALVED_ABOVE_BYTES:
                arrays[name] = arrays[name].astype(np.float16)
        refusals: dict[str, list[int]] = {}
        for at in self.refusing:
            refusals.setdefault(self.texts[at], []).append(int(self.against[at]))
        return arrays, {"segmenter": segmenter, "refusals": refusals}

    def claimed_background(self, sentences: Floats | None) -> Integers:
        """A table with a route for greetings must not learn that "hi" is off topic."""
        rows = self.tfidf.matrix if sentences is None else sentences
        background = rows[self.background].T
        closeness = np.zeros(self.background.sum())
        (in_routes,) = ((self.owners >= 0) & (self.owners < self.nobody)).nonzero()
        for part in np.array_split(in_routes, 1 + len(in_routes) // 1024):
            cosines = rows[part] @ background
            closeness = np.maximum(closeness, _as_array(cosines).max(axis=0))
        closeness[closeness.argmin()] = 0  # One always stays, so that "no route" has a model.
        claimed: Integers = self.background.nonzero()[0][closeness > _SAME_MEANING]
        return claimed

    def own(self, route: int) -> Integers:
        own: Integers = self.members.indices[slice(*self.members.indptr[route : route + 2])]
        return own

    def fit_ridges(self, centroids: Any) -> tuple[Any, Floats]:
        """Each route's weight for each term, and its cohesion. Supports join the dense arrays."""
        supports, parts, terms = [], [], []
        cohesion = np.zeros((self.nobody + 1, 2), np.float32)
        for route, nearness in enumerate(self.nearness(centroids)):
            own, against, rivals = self.choose_supports(route, nearness)
            chosen = np.concatenate([own, against, rivals])
            rows = self.tfidf.matrix[chosen]
            weights, cohesion[route, 0] = fit_ngram_ridge(rows, len(own), self.most_terms)
            terms.append(weights)
            if self.dense:
                points = self.dense["documents"][chosen]
                coefficients, cohesion[route, 1] = fit_dense_ridge(points, len(own))
                supports.append((chosen, coefficients))
                parts.append([0, len(own), len(own) + len(against)])
        if self.dense:
            self.dense |= SparseRows.from_rows(supports).as_arrays("supports")
            self.dense["support_parts"] = np.array(parts)
        return as_scipy(SparseRows.from_rows(terms), len(self.tfidf.keys)), cohesion

    def nearness(self, centroids: Any) -> Iterator[Floats]:
        """For each route in turn, how near every document is to it."""
        if self.dense:
            points = self.dense["documents"]
            queries, documents = self.members @ points, points.T
        else:
            queries, documents = strongest(centroids, 96), self.tfidf.matrix.T.tocsr()
        for start in range(0, self.nobody + 1, _ROUTES_AT_ONCE):
            yield from _as_array(queries[start : start + _ROUTES_AT_ONCE] @ documents)

    def choose_supports(self, route: int, nearness: Floats) -> tuple[Integers, ...]:
        """The route's own documents, those that the table sets against it, and its rivals."""
        own = self.own(route)
        more = 0 if route == self.nobody else min(len(own), 128)
        set_against = self.refusing[self.against[self.refusing] == route]
        nearness[self.unowned] = -np.inf
        nearness[set_against] = np.inf
        nearness[own] = -np.inf
        # Counterexamples come on top, or many of them would leave no room for rivals.
        rivals = min(self.most_rivals, _RIVALS + more) + min(len(set_against), _MOST_OWN_SUPPORTS)
        rivals = min(rivals, len(nearness))
        nearest = nearness.argpartition(-rivals)[-rivals:]
        nearest = np.sort(nearest[nearness[nearest] > -np.inf])
        against = self.against[nearest] >= 0
        spread = np.linspace(0, len(own) - 1, min(len(own), _MOST_OWN_SUPPORTS)).round()
        return own[spread.astype(int)], nearest[against], nearest[~against]


def _as_array(matrix: Any) -> Floats:
    dense: Floats = matrix.toarray() if sparse.issparse(matrix) else matrix
    return dense
