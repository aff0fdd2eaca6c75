"""The dense views of a corpus: sentence vectors for routes, and points for documents."""

from typing import Any

import numpy as np

from routekit.matching.arrays import Floats, Integers, unit
from routekit.matching.encoder.head import stances_of
from routekit.matching.retrieval.corpus import Corpus
from routekit.matching.retrieval.dense import join_layers

_AXES = 256
_DAMPING = 0.06
_FEW_DOCUMENTS = 50
"""A table with fewer says little of how its routes vary, and is damped less."""
_SAMPLE = 8192
_ROWS_AT_ONCE = 256


def everyday_vector(corpus: Corpus, vectors: Floats) -> Floats:
    """What any two sentences share in this encoder. Without it, a cosine means the same in all."""
    background = [document.role == "background" for document in corpus.documents]
    mean: Floats = unit(vectors[background, 0]).mean(axis=0)
    return mean


def anchors(corpus: Corpus, sentences: Floats) -> Floats:
    """Each route's name, and its description in up to two languages, or else its name again."""
    found = np.zeros((corpus.routes + 1, 3, sentences.shape[1]), np.float32)
    for at, (_, role, route) in enumerate(corpus.documents):
        if role == "name":
            found[route] = sentences[at]
        elif role == "description":
            second = corpus.documents[at - 1].role == "description"
            found[route, 1 + second :] = sentences[at]
    return found


def stances(corpus: Corpus, vectors: Floats, head: Floats) -> dict[str, Any]:
    """What the head says of each document, and of each route's texts on average."""
    each = stances_of(vectors, head)
    telling = [d.role in ("example", "summary", "name", "background") for d in corpus.documents]
    sums = np.zeros((corpus.routes + 1, len(head)), np.float32)
    np.add.at(sums, np.array([d.route for d in corpus.documents])[telling], each[telling])
    return {"stances": sums / sums.sum(axis=1, keepdims=True), "document_stances": each}


def points(vectors: Floats, owners: Integers) -> dict[str, Any]:
    """Every document on the table's principal axes, which makes a request four times cheaper.
    `owners` holds each document's route, or -1."""
    sample = _in_parts(vectors[:: 1 + len(vectors) // _SAMPLE])
    centre = np.sum([unit(part).sum(axis=0) for part in sample], axis=0) / sum(map(len, sample))
    # Subspace iteration: an exact decomposition takes ten times the time and memory.
    width = centre.size
    axes = np.random.default_rng(0).standard_normal((width, min(_AXES, width)), np.float32)
    covariance = np.zeros((width, width), np.float32)
    for part in sample:
        joined = join_layers(part, centre)
        covariance += joined.T @ joined
    for _ in range(6):
        axes = np.linalg.qr(covariance @ axes).Q
    documents = np.concatenate([join_layers(part, centre) @ axes for part in _in_parts(vectors)])
    damping = _damping(documents[owners >= 0], owners[owners >= 0], width)
    return {"centre": centre, "axes": (axes @ damping).T.copy(), "documents": documents @ damping}


def _damping(documents: Floats, owners: Integers, width: int) -> Floats:
    """Shrinks the directions in which the texts of one route differ, such as tone and tense."""
    sizes = np.bincount(owners).astype(np.float32)
    sums = np.add.reduceat(documents, owners.searchsorted(np.arange(len(sizes))))
    deviations = documents - (sums / sizes[:, None])[owners]
    variances, directions = np.linalg.eigh(deviations.T @ deviations)
    relative = np.maximum(variances, 0) * width / (variances.sum() + _FEW_DOCUMENTS)
    damping: Floats = directions / np.sqrt(1 + _DAMPING * relative)
    # The points keep their average length, so that cosines mean the same in every table.
    damping *= np.linalg.norm(documents) / (np.linalg.norm(documents @ damping) + 1e-12)
    return damping


def _in_parts(vectors: Floats) -> list[Floats]:
    return np.array_split(vectors, 1 + len(vectors) // _ROWS_AT_ONCE)
