"""Fits a table's corpus. Everything slow happens here, once, and comes out as plain arrays.

Each route gets a kernel ridge model that tells its own documents from the nearest others, over
dense vectors and n-grams together. Far documents would hardly change that model, and leaving them
out makes both the fit and a request linear in the table, not cubic.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from rank_bm25 import BM25Okapi
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from routekit.matching.arrays import Floats, Integers, SparseRows, unit
from routekit.matching.retrieval.corpus import Corpus
from routekit.matching.retrieval.index import join_layers, kernel, sentence_vectors
from routekit.matching.retrieval.terms import bm25_terms, ngrams
from routekit.matching.words import Segmenter, has_han

_AXES = 256
_NGRAM_SHARE = 0.15
_NOISE = 0.1
_BACKGROUND_NOISE = 0.3
_SAME_MEANING = 0.7
_MOST_OWN_SUPPORTS = 1024
_TERMS_A_ROUTE = 1024
_ROUTES_AT_ONCE = 128


def fit(corpus: Corpus, vectors: Floats | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The arrays and the JSON notes of an `Index`. `vectors` has a row for each document."""
    fitting = _Fitting(corpus, vectors)
    return fitting.arrays(), fitting.notes()


class _NeverNegativeBM25(BM25Okapi):  # type: ignore[misc]
    def _calc_idf(self, nd: dict[str, int]) -> None:
        self.idf = {term: self.rarity(count) for term, count in nd.items()}

    def rarity(self, count: int) -> float:
        """Okapi's own is zero or less for a word in half the documents: common in a small table."""
        return math.log(1 + (self.corpus_size - count + 0.5) / (count + 0.5))


class _Fitting:
    def __init__(self, corpus: Corpus, vectors: Floats | None) -> None:
        self.nobody = corpus.routes
        self.texts = [document.text for document in corpus.documents]
        self.roles = np.array([document.role for document in corpus.documents])
        routes = np.array([document.route for document in corpus.documents])
        self.background = self.roles == "background"
        # A counterexample may well belong to another route, so it speaks against its own only.
        self.against = np.where(np.isin(self.roles, ["counterexample", "out of scope"]), routes, -1)
        self.owners = np.where(self.roles == "counterexample", -1, routes)
        self.vectors = vectors
        self.tfidf = TfidfVectorizer(analyzer=ngrams, sublinear_tf=True, dtype=np.float32)
        self.grams = self.tfidf.fit_transform(self.texts)
        self.owners[self.claimed_background()] = -1
        (owned,) = (self.owners >= 0).nonzero()
        self.members = sparse.csr_matrix(
            (np.ones(len(owned), np.float32), (self.owners[owned], owned)),
            shape=(self.nobody + 1, len(routes)),
        )
        self.segmenter = Segmenter.compile(self.texts)
        self.bm25 = self.fit_bm25()

    def claimed_background(self) -> Integers:
        """A table with a route for greetings must not learn that "hi" is off topic."""
        in_routes = (self.owners >= 0) & (self.owners < self.nobody)
        closeness = (self.grams[self.background] @ self.grams[in_routes].T).max(axis=1)
        closeness = closeness.toarray()[:, 0]
        if self.vectors is not None:
            sentences = sentence_vectors(self.vectors, self.everyday())
            cosines = sentences[self.background] @ sentences[in_routes].T
            closeness = np.maximum(closeness, cosines.max(axis=1))
        # One stays in any case, so that "no route" has a model.
        closeness[closeness.argmin()] = 0
        claimed: Integers = self.background.nonzero()[0][closeness > _SAME_MEANING]
        return claimed

    def everyday(self) -> Floats:
        """What any two sentences share in this encoder. Without it, cosines mean alike in all."""
        assert self.vectors is not None
        mean: Floats = unit(self.vectors[self.background, 0]).mean(axis=0)
        return mean

    def fit_bm25(self) -> _NeverNegativeBM25:
        cut = Segmenter(self.segmenter).words
        return _NeverNegativeBM25(
            [
                [term for at in self.own(route) for term in bm25_terms(cut(self.texts[at]))]
                for route in range(self.nobody + 1)
            ]
        )

    def own(self, route: int) -> Integers:
        own: Integers = self.members.indices[slice(*self.members.indptr[route : route + 2])]
        return own

    def notes(self) -> dict[str, Any]:
        terms = [*self.tfidf.get_feature_names_out(), *self.bm25.idf]
        refusals: dict[str, list[int]] = {}
        for at in (self.against >= 0).nonzero()[0]:
            refusals.setdefault(self.texts[at], []).append(int(self.against[at]))
        return {"terms": terms, "segmenter": self.segmenter, "refusals": refusals}

    def arrays(self) -> dict[str, Any]:
        dense = {} if self.vectors is None else self.dense_arrays(self.vectors)
        centroids = _strongest(_unit_rows(self.members @ self.grams))
        supports, parts, ridge_terms = [], [], []
        for route, nearness in enumerate(self.nearness(dense.get("documents"), centroids)):
            own, against, rivals = self.choose_supports(route, nearness)
            chosen = np.concatenate([own, against, rivals])
            parts.append([0, len(own), len(own) + len(against)])
            coefficients, terms = self.ridge(route, chosen, dense.get("documents"))
            supports.append((chosen, coefficients))
            ridge_terms.append(terms)
        if dense:
            dense |= SparseRows.from_rows(supports).as_arrays("supports")
            dense["support_parts"] = np.array(parts)
        # A row a term, then an empty one for unknown terms; a column a feature and route.
        by_ngram = sparse.vstack([centroids, *ridge_terms]).T
        postings = sparse.block_diag([by_ngram, self.bm25_weights().T], format="csr")
        postings.resize(postings.shape[0] + 1, postings.shape[1])
        rarest = math.log(1 + len(self.texts)) + 1
        word_idf = np.array(list(self.bm25.idf.values())) * rarest / self.bm25.rarity(0)
        is_example = self.roles == "example"
        is_han = np.array([has_han(text) for text in self.texts])
        return dense | {
            **SparseRows.from_scipy(postings).as_arrays("postings"),
            "idf": np.r_[self.tfidf.idf_, word_idf, rarest].astype(np.float32),
            "examples": self.members @ np.c_[is_example & ~is_han, is_example & is_han],
        }

    def dense_arrays(self, vectors: Floats) -> dict[str, Any]:
        everyday = self.everyday()
        sentences = sentence_vectors(vectors, everyday)
        # Each route's name, and its description in up to two languages or else its name again.
        anchors = np.zeros((self.nobody + 1, 3, sentences.shape[1]), np.float32)
        for route in range(self.nobody):
            own = self.own(route)
            name = own[self.roles[own] == "name"][0]
            descriptions = own[self.roles[own] == "description"].tolist() or [name]
            anchors[route] = sentences[[name, descriptions[0], descriptions[-1]]]
        sample = vectors[:: 1 + len(vectors) // 8192]
        centre = unit(sample).mean(axis=0)
        axes = _principal_axes(join_layers(sample, centre))
        parts = np.array_split(vectors, 1 + len(vectors) // 1024)
        return {
            "everyday": everyday,
            "profiles": unit(self.members @ sentences),
            "anchors": anchors,
            "centre": centre,
            "axes": axes,
            "documents": np.concatenate([join_layers(part, centre) @ axes for part in parts]),
        }

    def nearness(self, points: Floats | None, centroids: Any) -> Iterator[Floats]:
        """For each route in turn, how near every document is to it."""
        by_term = self.grams.T.tocsr() if points is None else None
        for start in range(0, self.nobody + 1, _ROUTES_AT_ONCE):
            routes = slice(start, start + _ROUTES_AT_ONCE)
            if points is None:
                yield from (_strongest(centroids[routes], 96) @ by_term).toarray()
            else:
                yield from (self.members[routes] @ points) @ points.T

    def choose_supports(self, route: int, nearness: Floats) -> tuple[Integers, ...]:
        """The route's own documents, those that the table sets against it, and its rivals."""
        own = self.own(route)
        # Fewer rivals in a huge table, where each costs thousands of fits.
        rivals = min(max(100_000 // (self.nobody + 1), 48), 256 + len(own))
        nearness[self.owners < 0] = nearness[own] = -np.inf
        nearness[self.against == route] = np.inf
        nearest = nearness.argpartition(-min(rivals, len(nearness)))[-rivals:]
        spread = np.linspace(0, len(own) - 1, min(len(own), _MOST_OWN_SUPPORTS)).round()
        nearest = np.sort(nearest[nearness[nearest] > -np.inf])
        against = self.against[nearest] >= 0
        return own[spread.astype(int)], nearest[against], nearest[~against]

    def ridge(self, route: int, supports: Integers, points: Floats | None) -> tuple[Floats, Any]:
        """A coefficient for each support, and their n-gram part folded into a weight a term."""
        grams = self.grams[supports]
        share = 1 if points is None else _NGRAM_SHARE
        gram = share * (grams @ grams.T).toarray()
        if points is not None:
            gram += kernel(points[supports] @ points[supports].T)
        noise = np.where(self.background[supports], _BACKGROUND_NOISE, _NOISE)
        gram[np.diag_indices_from(gram)] += noise * (5 if points is None else 1)
        coefficients = np.linalg.solve(gram, (self.owners[supports] == route).astype(np.float32))
        return coefficients, _strongest(sparse.csr_matrix(share * coefficients) @ grams)

    def bm25_weights(self) -> Any:
        """The part of each score that depends on the route alone, from 0 to 1."""
        bm25 = self.bm25
        numbers = {term: number for number, term in enumerate(bm25.idf)}
        # The off-topic texts together are far longer than any route, and would skew the average.
        average = max(float(np.mean(bm25.doc_len[:-1])), 1)
        rows = []
        for counts, length in zip(bm25.doc_freqs, bm25.doc_len, strict=True):
            frequency = np.array(list(counts.values()), np.float32)
            damping = bm25.k1 * (1 - bm25.b + bm25.b * length / average)
            terms = np.array([numbers[term] for term in counts], np.int32)
            rows.append((terms, frequency / (frequency + damping)))
        return _as_scipy(SparseRows.from_rows(rows), len(numbers))


def _principal_axes(points: Floats) -> Floats:
    _, axes = np.linalg.eigh(points.T @ points)
    return np.ascontiguousarray(axes[:, -_AXES:], dtype=np.float32)


def _unit_rows(matrix: Any) -> Any:
    lengths = np.sqrt(np.asarray(matrix.multiply(matrix).sum(axis=1))[:, 0] + 1e-12)
    return (sparse.diags(1 / lengths) @ matrix).tocsr()


def _strongest(matrix: Any, count: int = _TERMS_A_ROUTE) -> Any:
    """Each row's largest weights only, so that a common term does not list every route."""
    rows = []
    for start, end in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        kept = start + np.abs(matrix.data[start:end]).argsort(kind="stable")[-count:]
        rows.append((matrix.indices[kept], matrix.data[kept]))
    return _as_scipy(SparseRows.from_rows(rows), matrix.shape[1])


def _as_scipy(rows: SparseRows, width: int) -> Any:
    shape = (len(rows.starts) - 1, width)
    return sparse.csr_matrix((rows.values, rows.columns, rows.starts), shape=shape)
