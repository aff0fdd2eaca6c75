"""Arrays in the cache, as .npz files: checksummed, and read without pickle."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from routekit.system.cache import Cache


def load_arrays(
    cache: Cache, name: str, wanted: Callable[[str], bool] = bool, *, counts_as_use: bool = True
) -> dict[str, Any] | None:
    def read(path: Path) -> dict[str, Any]:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            return {key: archive[key] for key in archive.files if wanted(key)}

    return cache.load(name, read, counts_as_use=counts_as_use)


def store_arrays(cache: Cache, name: str, arrays: Mapping[str, Any]) -> None:
    cache.store(name, lambda file: np.savez(file, allow_pickle=False, **arrays))
