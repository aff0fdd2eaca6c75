"""A route's portrait: all that is fitted from the basis and the route's own texts alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from routekit.language.words import has_han, words
from routekit.matching.arrays import Floats, Integers, Row, unit
from routekit.matching.encoder.head import stances_of
from routekit.matching.retrieval.corpus import Corpus, Document
from routekit.matching.retrieval.dense import join_layers, sentence_vectors
from routekit.matching.retrieval.fit.basis import Limits
from routekit.matching.retrieval.fit.lexical import centroid, cosines_with, strongest, tfidf_rows
from routekit.matching.retrieval.fit.shares import Share
from routekit.matching.retrieval.terms import bm25_terms, word_keys

_SAME_MEANING = 0.7
_TELLING = ("example", "summary", "name", "background")


class Portraits:
    """Each is computed apart from the others, since BLAS rounds a row by the size of its batch."""

    def __init__(
        self,
        corpus: Corpus,
        basis: Mapping[str, Any],
        vectors: Mapping[int, Floats],
        head: Floats | None,
    ) -> None:
        """`vectors` is by route, and empty without an encoder."""
        self._corpus, self._basis, self._vectors, self._head = corpus, basis, vectors, head
        self._limits = Limits.of(corpus)
        self._rows: dict[int, Row] = {}

    def rows(self, documents: Sequence[int]) -> list[Row]:
        """Their TF-IDF vectors."""
        if lacking := [at for at in documents if at not in self._rows]:
            texts = [self._corpus.documents[at].text for at in lacking]
            rarity = self._basis["_ngrams"], self._basis["_rarity"]
            self._rows.update(zip(lacking, tfidf_rows(texts, rarity), strict=True))
        return [self._rows[at] for at in documents]

    def of(self, route: int, own: Integers) -> Share:
        """`own` lists those of its documents that speak for it."""
        documents = [self._corpus.documents[at] for at in own]
        rows = self.rows(own.tolist())
        terms, weights = strongest(centroid(rows), self._limits.terms)
        han = [has_han(text) for text, role, _ in documents if role == "example"]
        share = {
            "_centroid_terms": terms,
            "_centroid_weights": weights,
            "examples": np.array([[len(han) - sum(han), sum(han)]], np.float32),
        }
        if self._vectors:
            share |= self._dense(route, own - self._corpus.spans[route].start)
        else:
            share["_claims"] = _claims(self._background_cosines(rows))
        return share | self._words(route)

    def _dense(self, route: int, own: Integers) -> Share:
        basis, vectors, documents = self._basis, self._vectors[route], self._corpus.of(route)
        sentences = sentence_vectors(vectors, basis["everyday"])
        points = join_layers(vectors, basis["centre"]) @ basis["axes"].T
        share = {
            "documents": points.astype(self._limits.precision),
            "anchors": _anchors(documents, sentences).astype(self._limits.precision)[None],
            "profiles": unit(sentences[own].sum(axis=0))[None],
            "_middle": unit(points[own].sum(axis=0))[None],
            "_claims": _claims(sentences[own] @ self._background_sentences.T),
        }
        if self._head is not None:
            each = stances_of(vectors, self._head)
            sums = each[[document.role in _TELLING for document in documents]].sum(axis=0)
            share |= {"document_stances": each, "stances": (sums / sums.sum())[None]}
        return share

    def _words(self, route: int) -> Share:
        # The background is left out so that a table with no Chinese never starts jieba.
        cut = [
            (words(text), role) for text, role, _ in self._corpus.of(route) if role != "background"
        ]
        chinese = sorted({word for found, _ in cut for word in found if has_han(word)})
        return {
            "_words": keys_of_words(found for found, role in cut if role != "counterexample"),
            "_chinese": np.frombuffer("".join(f"{word} " for word in chinese).encode(), np.uint8),
        }

    @cached_property
    def _background_sentences(self) -> Floats:
        vectors = self._vectors[self._corpus.routes][-len(self._corpus.background) :]
        return sentence_vectors(vectors, self._basis["everyday"])

    @cached_property
    def _background_cosines(self) -> Callable[[Sequence[Row]], Floats]:
        return cosines_with(self.rows(self._corpus.background))


def keys_of_words(texts: Iterable[list[str]]) -> Integers:
    return word_keys([term for found in texts for term in bm25_terms(found)])


def _claims(cosines: Floats) -> Integers:
    """The background texts that say the same as one of the route's own."""
    return np.flatnonzero(cosines.max(axis=0) > _SAME_MEANING)


def _anchors(documents: list[Document], sentences: Floats) -> Floats:
    """The route's name, and its description in up to two languages, or else its name again."""
    found = np.zeros((3, sentences.shape[1]), np.float32)
    for at, document in enumerate(documents):
        if document.role == "name":
            found[:] = sentences[at]
        elif document.role == "description":
            found[1 + (documents[at - 1].role == "description") :] = sentences[at]
    return found
