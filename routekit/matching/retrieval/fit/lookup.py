"""Turns the routes' weights for terms into what a request looks up: each term's weights."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from routekit.matching.arrays import Integers, SparseRows
from routekit.matching.retrieval.fit.lexical import fit_bm25, postings, rarity_of
from routekit.matching.retrieval.fit.shares import starts_of


def lookup_arrays(arrays: Mapping[str, Any], words: list[Integers]) -> dict[str, Any]:
    """A row for each term, then an empty one for unknown terms; a column a feature and route."""
    routes = len(words)
    names = ("_centroid_terms", "_ridge_terms")
    keys = np.concatenate([arrays[name].view(np.uint32) for name in names])
    lengths = np.concatenate([np.diff(starts_of(arrays, name)) for name in names])
    columns = np.arange(2 * routes, dtype=np.int32).repeat(lengths)
    values = np.concatenate([arrays["_centroid_weights"], arrays["_ridge_weights"]])
    ngrams = np.concatenate([keys, arrays["_ngrams"]])
    ngrams.sort()
    ngrams = ngrams[np.r_[True, ngrams[1:] != ngrams[:-1]]]
    # A common n-gram says little, and would make every request walk through every route.
    by_ngram = postings(keys, columns, values, ngrams, min(max((routes - 1) // 4, 64), 512))
    entries, (known, word_rarity) = fit_bm25(words)
    by_word = postings(*entries, known, routes)
    starts = by_word.starts + by_ngram.starts[-1]
    rows = SparseRows(
        np.concatenate([by_ngram.starts[:-1], starts, starts[-1:]]),
        np.concatenate([by_ngram.columns, by_word.columns + 2 * routes], dtype=np.int32),
        np.concatenate([by_ngram.values, by_word.values], dtype=np.float32),
    )
    rarity = rarity_of(ngrams, (arrays["_ngrams"], arrays["_rarity"]))
    return rows.as_arrays("postings") | {
        "term_keys": np.concatenate([ngrams, known]),
        "rarity": np.r_[rarity, word_rarity, 1].astype(np.float32),
    }
