"""The array shapes that retrieval is built from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Row = tuple[Integers, Floats]
"""A sparse vector: its columns, and their values."""


def unit(vectors: Floats) -> Floats:
    """Each vector along the last axis at length 1. A zero vector stays zero."""
    vectors = vectors.astype(np.float32, copy=False)
    scaled: Floats = vectors / np.sqrt(np.vecdot(vectors, vectors) + 1e-12)[..., None]
    return scaled


def largest(values: Floats, count: int) -> Integers:
    """The places of the largest values, in order. Of equal values the last are taken."""
    if len(values) <= count:
        return np.arange(len(values))
    least = np.partition(values, -count)[-count]
    places: Integers = (values >= least).nonzero()[0]
    if spare := len(places) - count:
        places = np.delete(places, (values[places] == least).nonzero()[0][:spare])
    return places


@dataclass(frozen=True)
class SparseRows:
    """A compressed-row matrix that needs no scipy, whose import would double a warm start."""

    starts: Integers
    columns: Integers
    values: Floats

    @classmethod
    def from_rows(cls, rows: Sequence[Row]) -> "SparseRows":
        columns, values = zip(*rows, strict=True)
        return cls(
            np.cumsum([0, *map(len, columns)]),
            np.concatenate(columns, dtype=np.int32),
            np.concatenate(values, dtype=np.float32),
        )

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any], name: str) -> "SparseRows":
        return cls(*(arrays[f"{name}_{part.name}"] for part in fields(cls)))

    def as_arrays(self, name: str) -> dict[str, Any]:
        return {f"{name}_{part}": array for part, array in vars(self).items()}

    def take(self, rows: Integers) -> tuple[Integers, Floats, Integers]:
        """The rows' columns and values end to end, and each row's length."""
        starts = self.starts.take(rows)
        lengths = self.starts.take(rows + 1) - starts
        places = (starts - lengths.cumsum() + lengths).repeat(lengths)
        places += np.arange(len(places))
        return self.columns.take(places), self.values.take(places), lengths


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares
