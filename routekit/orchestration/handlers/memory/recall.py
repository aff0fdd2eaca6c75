"""Searches notes with the router's own normaliser, words and encoder."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from routekit.core.errors import EncoderUnavailableError
from routekit.language.normalise import normalise
from routekit.language.words import Segmenter
from routekit.matching.arrays import Floats, unit
from routekit.matching.encoder.choice import FORMAT, EncoderChoice, open_encoder
from routekit.matching.retrieval.terms import bm25_terms
from routekit.store import memory
from routekit.store.sql.database import StoreError

_MOST_NOTES = 5
_LEAST_COSINE = 0.3
_WORD_WEIGHT = 0.3
_NOTES_AT_ONCE = 64


def closest(query: str, shelf: memory.Shelf, choice: EncoderChoice | None) -> list[str]:
    """Best first. A note must share a word with the query, or be near it in meaning."""
    if not (vectors := memory.read_notes(shelf, _name(choice))):
        return []
    notes = list(vectors)
    shared = _shared_words([normalise(text) for text in (query, *notes)])
    cosines = np.zeros_like(shared)
    if choice:
        with suppress(EncoderUnavailableError):  # As in routing, the search goes on lexically.
            cosines = _cosines(query, vectors, shelf, choice)
    (related,) = ((shared > 0) | (cosines >= _LEAST_COSINE)).nonzero()
    scores = (cosines + _WORD_WEIGHT * shared)[related]
    return [notes[at] for at in related[(-scores).argsort(kind="stable")[:_MOST_NOTES]]]


def _shared_words(texts: list[str]) -> Floats:
    cut = Segmenter(Segmenter.compile(texts)).words
    asked, *notes = (set(bm25_terms(cut(text))) for text in texts)
    return np.array([len(asked & note) / (len(asked) or 1) for note in notes], np.float32)


def _cosines(
    query: str, stored: Mapping[str, bytes | None], shelf: memory.Shelf, choice: EncoderChoice
) -> Floats:
    """Each note is encoded once, by the first search that meets it."""
    encoder = open_encoder(choice)
    made: dict[str, bytes] = {}
    lacking = [note for note, vector in stored.items() if vector is None]
    for start in range(0, len(lacking), _NOTES_AT_ONCE):
        notes = lacking[start : start + _NOTES_AT_ONCE]
        vectors = unit(encoder.encode(list(map(normalise, notes)), as_documents=True)[:, 0])
        made.update(zip(notes, (row.tobytes() for row in vectors.astype("<f2")), strict=True))
    if made:
        with suppress(StoreError):  # The next search then encodes them again.
            memory.keep_vectors(shelf, _name(choice), made)
    rows = [np.frombuffer(vector or made[note], "<f2") for note, vector in stored.items()]
    cosines: Floats = np.array(rows, np.float32) @ unit(encoder.encode([normalise(query)])[0, 0])
    return cosines


def _name(choice: EncoderChoice | None) -> str:
    """A hash, since a remote encoder is known by its address."""
    return hashlib.sha256(f"{choice and choice.identity} {FORMAT}".encode()).hexdigest()[:16]
