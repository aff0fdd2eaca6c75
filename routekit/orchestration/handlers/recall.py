"""Searches notes with the router's own normaliser, words and encoder."""

from functools import lru_cache
from typing import Any

import numpy as np

from routekit.core.errors import EncoderUnavailableError
from routekit.matching.arrays import Floats, unit
from routekit.matching.encoder.choice import EncoderChoice, open_encoder
from routekit.matching.normalise import normalise
from routekit.matching.retrieval.terms import bm25_terms
from routekit.matching.words import Segmenter

_MOST_NOTES = 5
_LEAST_COSINE = 0.35
_WORD_WEIGHT = 0.3


def closest(query: str, notes: list[str], choice: EncoderChoice | None) -> list[str]:
    """Best first. A note must share a word with the query, or be near it in meaning."""
    texts = [normalise(text) for text in (query, *notes)]
    shared, cosines = _shared_words(texts), _cosines(texts, choice)
    (related,) = ((shared > 0) | (cosines >= _LEAST_COSINE)).nonzero()
    scores = (cosines + _WORD_WEIGHT * shared)[related]
    return [notes[at] for at in related[(-scores).argsort(kind="stable")[:_MOST_NOTES]]]


def _shared_words(texts: list[str]) -> Floats:
    cut = Segmenter(Segmenter.compile(texts)).words
    asked, *notes = (set(bm25_terms(cut(text))) for text in texts)
    return np.array([len(asked & note) / (len(asked) or 1) for note in notes], np.float32)


def _cosines(texts: list[str], choice: EncoderChoice | None) -> Floats:
    try:
        if choice:
            encoder: Any = open_encoder(choice)
            query = unit(encoder.encode(texts[:1])[0, 0])
            cosines: Floats = np.array([_vector(encoder, text) for text in texts[1:]]) @ query
            return cosines
    except EncoderUnavailableError:
        pass  # As in routing, the search goes on lexically.
    return np.zeros(len(texts) - 1, np.float32)


@lru_cache(maxsize=8192)
def _vector(encoder: Any, note: str) -> Floats:
    return unit(encoder.encode([note], as_documents=True)[0, 0])
