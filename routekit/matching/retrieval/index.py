"""A fitted table as arrays, and the evidence that it gives for a request."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from routekit.matching.arrays import Floats, Integers, SparseRows, unit
from routekit.matching.retrieval.terms import FIRST_WORD_KEY, bm25_terms, ngram_keys, word_keys
from routekit.matching.words import Segmenter, has_han

SHORTLIST = 12
LEXICAL_FEATURES = ("ngram_centroid", "ngram_ridge", "bm25")
DENSE_FEATURES = (
    "dense_profile",
    "dense_ridge",
    "dense_nearest",
    "dense_name",
    "dense_description",
)
_LAYER_WEIGHTS = np.array([1, 0.9, 0.5], dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    sentence: Floats | None = None
    """The encoder's own vector: best for comparing a request with a description."""
    point: Floats | None = None
    """All layers, in the table's own axes: best for comparing it with examples."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the channels say of the shortlisted routes. The last row stands for no route at all."""

    routes: Integers
    features: Floats
    examples: Floats
    """How many examples each route has in the request's script."""
    vetoed: Any
    """Whether the table says that such a request is not for the route."""


def kernel(cosines: Floats) -> Floats:
    """Squaring lets near examples outvote far ones, where a linear model only averages them."""
    return np.square(np.maximum(cosines, 0))


def sentence_vectors(vectors: Floats, everyday: Floats) -> Floats:
    return unit(unit(vectors[..., 0, :]) - everyday)


def join_layers(vectors: Floats, centre: Floats) -> Floats:
    """One unit vector for each text's layers, measured from the centre of the table's texts."""
    weights = unit(_LAYER_WEIGHTS[: len(centre)])
    joined = unit(unit(vectors) - centre) * weights[:, None]
    return joined.reshape(*vectors.shape[:-2], -1)


class Index:
    """Safe to share between threads. `fit.py` says what each array holds."""

    def __init__(self, arrays: Mapping[str, Any], notes: Mapping[str, Any]) -> None:
        self._arrays = arrays
        self._segmenter = Segmenter(notes["segmenter"])
        self._refusals: Mapping[str, list[int]] = notes["refusals"]
        self._postings = SparseRows.from_arrays(arrays, "postings")
        self.routes: int = len(arrays["examples"]) - 1
        if "documents" in arrays:
            self._supports = SparseRows.from_arrays(arrays, "supports")

    def query(self, text: str, vectors: Floats | None) -> Query:
        if vectors is None:
            return Query(text)
        arrays = self._arrays
        point = np.vecdot(arrays["axes"], join_layers(vectors, arrays["centre"]))
        return Query(text, sentence_vectors(vectors, arrays["everyday"]), point)

    def evidence(
        self, query: Query, size: int = SHORTLIST, wanted: Any = (), offered: Any = None
    ) -> Evidence:
        """For the `size` routes that look closest at a glance, the `wanted` ones, and the `size`
        closest of the `offered` ones."""
        arrays = self._arrays
        lexical = self._lexical(query.text)
        glance = lexical[0] + 0.3 * lexical[2]
        if query.sentence is not None:
            profile = np.vecdot(arrays["profiles"], query.sentence)
            glance += 2 * profile
        routes = _shortlist(glance[:-1], size, wanted, offered)
        columns = list(lexical.take(routes, axis=1))
        vetoed = np.zeros(len(routes), bool)
        if query.point is not None:
            ridge, nearest, vetoed = self._by_documents(query.point, routes)
            anchors = arrays["anchors"].take(routes, axis=0) @ query.sentence
            name, description = anchors[:, 0], np.maximum(anchors[:, 1], anchors[:, 2])
            columns += [profile.take(routes), ridge, nearest, name, description]
        if refused := self._refusals.get(query.text):
            vetoed |= np.isin(routes, refused) | (self.routes in refused)
        examples = arrays["examples"][routes, int(has_han(query.text))]
        return Evidence(routes, np.array(columns).T, examples, vetoed)

    def example_cosines(self, point: Floats, route: int) -> Floats:
        first = self._supports.columns[self._supports.starts[route]]
        count = int(self._arrays["examples"][route].sum())
        cosines: Floats = np.vecdot(self._arrays["documents"][first : first + count], point)
        return cosines

    def _lexical(self, text: str) -> Floats:
        """One row for each of LEXICAL_FEATURES, over every route."""
        terms = bm25_terms(self._segmenter.words(text))
        keys, counts = np.unique(
            np.concatenate([ngram_keys(text), word_keys(terms)]), return_counts=True
        )
        known = self._arrays["term_keys"]
        rows = known[:-1].searchsorted(keys)
        # Unknown terms share the last row, which is empty. They count toward the request's length,
        # or a request with one known word would match that word perfectly.
        rows[known.take(rows) != keys] = len(known)
        weights = self._arrays["rarity"].take(rows)
        first_word = keys.searchsorted(FIRST_WORD_KEY)
        grams, words = weights[:first_word], weights[first_word:]
        grams *= 1 + np.log(counts[:first_word], dtype=np.float32)
        grams /= np.sqrt(grams @ grams) or 1
        words /= words.sum() or 1
        columns, values, lengths = self._postings.take(rows)
        size = len(LEXICAL_FEATURES) * (self.routes + 1)
        scores = np.bincount(columns, values * weights.repeat(lengths), size)
        return scores.reshape(len(LEXICAL_FEATURES), -1).astype(np.float32)

    def _by_documents(self, point: Floats, routes: Integers) -> tuple[Floats, Floats, Any]:
        """For each route: its ridge score, the cosine of its nearest document, and whether a
        counterexample or an out-of-scope request is nearer than that."""
        arrays = self._arrays
        supports, coefficients, lengths = self._supports.take(routes)
        documents = arrays["documents"]
        # Not `@`: BLAS would wake its threads, which takes longer than the product.
        if len(documents) < 2 * len(supports):
            cosines = np.vecdot(documents, point).take(supports)
        else:
            cosines = np.vecdot(documents.take(supports, axis=0), point)
        starts = lengths.cumsum() - lengths
        ridge = np.add.reduceat(kernel(cosines) * coefficients, starts)
        # Each route's supports come in three parts: its own, those against it, and its rivals.
        parts = arrays["support_parts"].take(routes, axis=0)
        edges = (starts[:, None] + parts).ravel()
        nearest, against, _ = np.maximum.reduceat(cosines, edges).reshape(-1, 3).T
        return ridge, nearest, (against > nearest) & (parts[:, 1] < parts[:, 2])


def _shortlist(glance: Floats, size: int, wanted: Any, offered: Any) -> Integers:
    chosen = {*_best(glance, size).tolist(), *wanted, len(glance)}
    if offered is not None:
        chosen.update(offered[_best(glance[offered], size)].tolist())
    return np.array(sorted(chosen))


def _best(scores: Floats, count: int) -> Integers:
    return scores.argpartition(-count)[-count:] if count < len(scores) else np.arange(len(scores))
