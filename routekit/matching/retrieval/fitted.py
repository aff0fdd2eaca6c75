"""A table's fitted arrays, kept in the cache under all that they depend on."""

import json
from typing import Any

import numpy as np

from routekit.core.table import Table
from routekit.matching.encoder.choice import EncoderChoice, open_encoder
from routekit.matching.retrieval.stored import load_arrays, store_arrays
from routekit.system.cache import Cache, cache_key, compiler_version


def fitted_arrays(table: Table, choice: EncoderChoice | None) -> dict[str, Any]:
    """From the cache, or fitted now. `notes` holds the rest of the fit, as JSON."""
    cache, identity = Cache("compiled"), choice.identity if choice else ""
    name = cache_key(compiler_version(), identity, _learnt_from(table)) + ".npz"
    if stored := load_arrays(cache, name, _for_requests):
        return stored
    from routekit.matching.retrieval.corpus import corpus_of
    from routekit.matching.retrieval.fit import fit
    from routekit.matching.retrieval.fit.basis import basis_key
    from routekit.matching.retrieval.vectors import CorpusVectors

    corpus = corpus_of(table)
    # This entry names the latest fit with the same basis.
    latest = (basis := basis_key(corpus)) and cache_key(compiler_version(), identity, basis)
    earlier = latest and (found := cache.load_json(latest)) and load_arrays(cache, found)
    encoder = choice and open_encoder(choice)
    vectors = CorpusVectors(corpus, encoder, identity) if encoder else None
    arrays, notes = fit(corpus, vectors, encoder.head if encoder else None, earlier or None)
    arrays["notes"] = np.frombuffer(json.dumps(notes, ensure_ascii=False).encode(), np.uint8)
    needed = {key: array for key, array in arrays.items() if _for_requests(key)}
    if table.fingerprint:  # A table derived in memory, for one use, has none.
        store_arrays(cache, name, arrays if latest else needed)
        if latest:
            cache.store_json(latest, name)
    return needed


def _for_requests(name: str) -> bool:
    """The other arrays are for the next fit."""
    return not name.startswith("_")


def _learnt_from(table: Table) -> str:
    """All that a fit depends on, so that editing a handler or a threshold refits nothing."""
    routes = [
        [r.id, r.description, [k.text for k in r.keywords], r.all_examples, r.counterexamples]
        for r in table.routes
    ]
    interfaces = [[r.kind, r.service, r.properties, bool(r.examples)] for r in table.routes]
    return json.dumps([routes, interfaces, table.out_of_scope])
