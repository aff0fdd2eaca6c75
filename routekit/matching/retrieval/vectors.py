"""A table's vectors, kept by text, so that editing one example embeds one example."""

import hashlib
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from routekit.core.cores import usable_cores
from routekit.matching.arrays import Floats
from routekit.matching.encoder.choice import FORMAT, Encoder
from routekit.matching.retrieval.corpus import Corpus
from routekit.matching.retrieval.stored import load_arrays, store_arrays
from routekit.system.cache import Cache, cache_key

logger = logging.getLogger(__name__)

_TEXTS_AT_ONCE = 64
_TEXTS_A_FILE = 8192
_NOTICEABLE = 3000

Item = tuple[str, bool]
"""A text, and whether it is a document to be found rather than a request."""


@dataclass(frozen=True)
class CorpusVectors:
    """Stands for an array with a row for each document, and finds only the rows asked for."""

    corpus: Corpus
    encoder: Encoder
    identity: str

    def __getitem__(self, documents: list[int]) -> Floats:
        wanted = [self.corpus.documents[at] for at in documents]
        items = [(text, role in ("description", "summary")) for text, role, _ in wanted]
        return cached_vectors(self.encoder, self.identity, items)


def cached_vectors(encoder: Encoder, identity: str, items: list[Item]) -> Floats:
    cache, prefix = Cache("vectors"), cache_key(identity, str(FORMAT))[:16]
    keys = np.array(
        [hashlib.md5(repr(item).encode(), usedforsecurity=False).hexdigest() for item in items],
        "S32",
    )
    found: dict[bytes, Floats] = {}
    for name in cache.names(prefix):
        stored = load_arrays(cache, name, lambda array: array == "keys", counts_as_use=False)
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
        key_of = {item: key for key, item in lacking[start : start + _TEXTS_A_FILE]}
        done: dict[Item, Floats] = {}
        try:
            _encode(encoder, list(key_of), done)
        finally:  # A remote encoder has been paid for these, even if it then failed.
            if new := {key: done[item] for item, key in key_of.items() if item in done}:
                arrays = {"keys": np.array(list(new)), "vectors": np.array(list(new.values()))}
                store_arrays(cache, f"{prefix}-{cache_key(*map(bytes.decode, new))}", arrays)
        found.update(new)
    return np.array([found[key] for key in keys.tolist()])


def _encode(encoder: Encoder, items: list[Item], done: dict[Item, Floats]) -> None:
    def encode_part(part: list[Item]) -> None:
        vectors = encoder.encode([text for text, _ in part], as_documents=part[0][1])
        # Rounded now as they are stored, so that a first fit equals a later one.
        done.update(zip(part, vectors.astype(np.float16), strict=True))

    size = getattr(encoder, "texts_at_once", _TEXTS_AT_ONCE)
    with ThreadPoolExecutor(min(usable_cores(), 8)) as pool:
        list(pool.map(encode_part, _parts(items, size)))


def _parts(items: list[Item], size: int) -> Iterator[list[Item]]:
    for kind in (False, True):
        same = [item for item in items if item[1] == kind]
        yield from (same[start : start + size] for start in range(0, len(same), size))
