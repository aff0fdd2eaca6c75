"""The space in which a table's documents are points."""

from typing import Any

import numpy as np

from routekit.matching.arrays import Floats, Integers, unit
from routekit.matching.retrieval.dense import join_layers

_AXES = 256
_DAMPING = 0.06
_FEW_DOCUMENTS = 50
"""A table with fewer says little of how its routes vary, and is damped less."""
_ROWS_AT_ONCE = 256


def fit_space(vectors: Floats, owners: Integers, background: Floats) -> dict[str, Any]:
    """The table's principal axes, which make a request four times cheaper. `owners` holds each
    document's route, or -1."""
    parts = np.array_split(vectors, 1 + len(vectors) // _ROWS_AT_ONCE)
    centre = np.sum([unit(part).sum(axis=0) for part in parts], axis=0) / len(vectors)
    joined = np.concatenate([join_layers(part, centre) for part in parts])
    # Subspace iteration: an exact decomposition takes ten times the time and memory.
    width, covariance = centre.size, joined.T @ joined
    axes = np.random.default_rng(0).standard_normal((width, min(_AXES, width)), np.float32)
    for _ in range(6):
        axes = np.linalg.qr(covariance @ axes).Q
    damping = _damping((joined @ axes)[owners >= 0], owners[owners >= 0], width)
    # What any two sentences share in this encoder. Without it, a cosine means the same in all.
    everyday = unit(background[:, 0]).mean(axis=0)
    return {"centre": centre, "axes": (axes @ damping).T.copy(), "everyday": everyday}


def _damping(documents: Floats, owners: Integers, width: int) -> Floats:
    """Shrinks the directions in which the texts of one route differ, such as tone and tense."""
    _, starts, sizes = np.unique(owners, return_index=True, return_counts=True)
    means = np.add.reduceat(documents, starts) / sizes[:, None].astype(np.float32)
    deviations = documents - means.repeat(sizes, axis=0)
    variances, directions = np.linalg.eigh(deviations.T @ deviations)
    relative = np.maximum(variances, 0) * width / (variances.sum() + _FEW_DOCUMENTS)
    damping: Floats = directions / np.sqrt(1 + _DAMPING * relative)
    # The points keep their average length, so that cosines mean the same in every table.
    damping *= np.linalg.norm(documents) / (np.linalg.norm(documents @ damping) + 1e-12)
    return damping
