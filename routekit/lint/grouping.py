"""Groups of alike routes, so that each is compared with a bounded number of others."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from routekit.matching.arrays import Floats, Integers, unit

_COMPARED = 4000
_ROUNDS = 5
"""A pair that one round's borders part is likely to meet in another."""
_WORD_AXES = 128


def rounds_of_groups(terms: Any, points: Floats) -> Iterator[list[Integers]]:
    """Each round has every route once. A smaller table is one round of one group."""
    everyone = np.arange(len(points))
    if len(points) <= _COMPARED:
        yield [everyone]
        return
    rng = np.random.default_rng(0)
    words = terms @ rng.standard_normal((terms.shape[1], _WORD_AXES), np.float32)
    features = np.hstack([unit(points), unit(words)])
    for _ in range(_ROUNDS):
        yield list(_halved(everyone, features, rng))


def _halved(group: Integers, features: Floats, rng: np.random.Generator) -> Iterator[Integers]:
    if len(group) <= _COMPARED // _ROUNDS:
        yield np.sort(group)
        return
    own = features[group] - features[group].mean(axis=0)
    # A step from a random direction toward those in which the group spreads parts few close pairs.
    direction = own @ rng.standard_normal(own.shape[1], np.float32) @ own
    for half in np.array_split(group[(own @ direction).argsort(kind="stable")], 2):
        yield from _halved(half, features, rng)
