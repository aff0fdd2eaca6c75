"""The taught head over sentence vectors. The one over tokens is in the graph."""

import numpy as np

from routekit.matching.arrays import Floats, softmax


def stances_of(vectors: Floats, head: Floats) -> Floats:
    """What the head says of whole texts. `vecdot` rounds the same for one text and for many."""
    return softmax(np.vecdot(vectors[:, :1], head[:, :-1]) + head[:, -1])
