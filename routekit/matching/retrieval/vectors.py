"""A table's vectors, kept by text, so that editing one example embeds one example."""

import hashlib
import logging
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from routekit.core.cores import usable_cores
from routekit.matching.arrays import Floats
from routekit.matching.encoder.choice import FORMAT, Encoder
from routekit.matching.retrieval.stored import load_arrays, store_arrays
from routekit.table.cache import Cache, cache_key

logger = logging.getLogger(__name__)

_TEXTS_AT_ONCE = 64
_TEXTS_A_FILE = 8192
_NOTICEABLE = 3000

Item = tuple[str, bool]
"""A text, and whether it is a document to be found rather than a request."""


def cached_vectors(encoder: Encoder, identity: str, items: list[Item]) -> Floats:
    cache, prefix = Cache("vectors"), cache_key(identity, str(FORMAT))[:16]
    keys = np.array(
        [hashlib.md5(repr(item).encode(), usedforsecurity=False).hexdigest() for item in items],
        "S32",
    )
    found: dict[bytes, Floats] = {}
    for name in cache.names(prefix):
        stored = load_arrays(cache, name, only="keys")
        if stored and np.isin(stored["keys"], keys).any() and (stored := load_arrays(cache, name)):
            wanted = np.isin(stored["keys"], keys)  # A copy, so that the rest of the file is freed.
            found.update(
                zip(stored["keys"][wanted].tolist(), stored["vectors"][wanted], strict=True)
            )
    by_key = zip(keys.tolist(), items, strict=True)
    lacking = [(key, item) for key, item in dict(by_key).items() if key not in found]
    if len(lacking) > _NOTICEABLE:
        logger.info("embedding %d texts (first use only)", len(lacking))
    for start in range(0, len(lacking), _TEXTS_A_FILE):
        new_keys, new_items = zip(*lacking[start : start + _TEXTS_A_FILE], strict=True)
        vectors = _encode(encoder, new_items)
        name = f"{prefix}-{cache_key(*map(bytes.decode, new_keys))}"
        store_arrays(cache, name, {"keys": np.array(new_keys), "vectors": vectors})
        found.update(zip(new_keys, vectors, strict=True))
    return np.array([found[key] for key in keys.tolist()])


def _encode(encoder: Encoder, items: tuple[Item, ...]) -> Floats:
    def encode_part(start: int) -> Floats:
        part = items[start : start + _TEXTS_AT_ONCE]
        rows: dict[Item, Floats] = {}
        for as_documents in {kind for _, kind in part}:
            same = [item for item in part if item[1] == as_documents]
            vectors = encoder.encode([text for text, _ in same], as_documents=as_documents)
            rows.update(zip(same, vectors, strict=True))
        # Rounded now as they are stored, so that a first fit equals a later one.
        return np.array([rows[item] for item in part], np.float16)

    with ThreadPoolExecutor(min(usable_cores(), 8)) as pool:
        return np.concatenate(list(pool.map(encode_part, range(0, len(items), _TEXTS_AT_ONCE))))
