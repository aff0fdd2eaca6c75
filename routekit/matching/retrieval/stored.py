"""Arrays in the cache, as .npz files: checksummed, and read without pickle."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from routekit.table.cache import Cache


def load_arrays(cache: Cache, name: str, only: str | None = None) -> dict[str, Any] | None:
    def read(path: Path) -> dict[str, Any]:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            return {key: archive[key] for key in ([only] if only else archive.files)}

    return cache.load(name, read, counts_as_use=only is None)


def store_arrays(cache: Cache, name: str, arrays: Mapping[str, Any]) -> None:
    cache.store(name, lambda file: np.savez(file, allow_pickle=False, **arrays))
