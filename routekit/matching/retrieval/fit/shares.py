"""Each route's share of a fit's arrays, so that a later fit can take it over."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from routekit.matching.arrays import Integers

Share = dict[str, Any]
"""Arrays by name. No request needs those whose name starts with an underscore."""

_STARTS = "_starts of "


def joined(shares: Sequence[Share], **already: Any) -> dict[str, Any]:
    arrays = {}
    for name in shares[0]:
        parts = [share[name] for share in shares]
        arrays[name] = already[name] if name in already else np.concatenate(parts)
        arrays[_STARTS + name] = np.cumsum([0, *map(len, parts)])
    return arrays


def starts_of(arrays: Mapping[str, Any], name: str) -> Integers:
    starts: Integers = arrays[_STARTS + name]
    return starts


def parted(arrays: Mapping[str, Any]) -> list[Share]:
    names = [name for name in arrays if _STARTS + name in arrays]
    columns = []
    for name in names:
        array, starts = arrays[name], starts_of(arrays, name).tolist()
        columns.append([array[part] for part in map(slice, starts, starts[1:])])
    return [dict(zip(names, parts, strict=True)) for parts in zip(*columns, strict=True)]
