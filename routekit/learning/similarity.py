"""How alike requests are, in the eyes of a table's own encoder."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from routekit.language.normalise import normalise
from routekit.matching.arrays import Floats, unit
from routekit.matching.retrieval.terms import ngram_keys
from routekit.routing.router import BaseRouter


def similarities(
    router: BaseRouter, texts: Sequence[str], space: Literal["point", "sentence"]
) -> Floats:
    """The cosine of each pair, in one of `Query`'s spaces. With no encoder, n-grams stand in."""
    normalised = list(map(normalise, texts))
    retrieved = router.cascade.retrieval.retrieve_many([(text, ()) for text in normalised])
    vectors = [getattr(each.ranking.query, space) for each in retrieved]
    if any(vector is None for vector in vectors):
        from sklearn.feature_extraction.text import TfidfVectorizer

        weights = TfidfVectorizer(
            analyzer=lambda text: ngram_keys(text).tolist() or [-1], dtype=np.float32
        )
        rows = weights.fit_transform(normalised)
        return np.asarray((rows @ rows.T).toarray())
    units = unit(np.array(vectors, np.float32))
    return units @ units.T
