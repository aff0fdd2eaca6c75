"""Ranks a table's routes for a request, compiling the table on first need."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from routekit.core.decision import Candidate
from routekit.core.table import Table
from routekit.language.normalise import normalise
from routekit.matching.encoder.choice import EncoderChoice, open_encoder
from routekit.matching.retrieval.fitted import fitted_arrays
from routekit.matching.retrieval.fusion import Fusion
from routekit.matching.retrieval.index import (
    DENSE_FEATURES,
    LEXICAL_FEATURES,
    SHORTLIST,
    Evidence,
    Index,
    Shortlist,
)
from routekit.matching.retrieval.ranking import Query, Ranking
from routekit.matching.retrieval.terms import ngram_keys

_SHOWN = {"ngram": "ngram_centroid", "bm25": "bm25", "dense": "dense_profile"}
"""The feature that stands for each channel in a candidate's scores."""
_SPARE_PLACES = 2
"""So many wanted routes fit into a shortlist without pushing out one that matters."""
_CHARACTERS_AT_ONCE = 1500
"""A group's memory grows with its length."""


Search = tuple[str, Collection[str]]
"""A normalised text, and the routes that must be among its candidates."""


class Retriever:
    """With no encoder it is lexical. Raises EncoderUnavailableError when the encoder fails."""

    def __init__(
        self, table: Table, choice: EncoderChoice | None, fitted: Mapping[str, Any] | None = None
    ) -> None:
        self._table = table
        self._numbers = {route.id: number for number, route in enumerate(table.routes)}
        self._ids = list(self._numbers)
        features = LEXICAL_FEATURES + (DENSE_FEATURES if choice else ())
        self._shown = [features.index(name) for name in _SHOWN.values() if name in features]
        self._encoder = choice and open_encoder(choice)
        arrays = dict(fitted or fitted_arrays(table, choice))
        self._index = Index(arrays, json.loads(arrays.pop("notes").tobytes()))
        self._fusion = Fusion(choice is not None, table.settings.weights, len(table.routes))
        self._example_ngrams = lru_cache(maxsize=256)(self._ngrams_of_examples)

    def rank(
        self, searches: Iterable[Search], offered: Iterable[str] | None = None, depth: int = 0
    ) -> list[Ranking]:
        """Each gets the ranking that it would get alone. `depth` asks for more than `top_k`."""
        numbers, top_k = self._numbers, max(self._table.settings.top_k, depth)
        on_offer = None if offered is None else np.array([numbers[r] for r in offered], np.intp)
        rankings: list[Ranking] = []
        for further, group in _in_groups(searches):
            wanted = [[numbers[route] for route in routes] for _, routes in group]
            shortlist = Shortlist(max(SHORTLIST, top_k) + further, on_offer, wanted)
            kept = top_k if offered is None else len(numbers)
            rankings += self._ranked([text for text, _ in group], shortlist, kept)
        return rankings

    def _ranked(self, texts: list[str], shortlist: Shortlist, kept: int) -> Iterator[Ranking]:
        embedded = None
        if self._encoder and self._index.dense:
            embedded = self._index.dense.embed(self._encoder.encode(texts))
        evidence = self._index.evidence(texts, embedded, shortlist)
        fused = self._fusion.fuse(evidence)
        routes, logits = evidence.routes.tolist(), fused.logits.tolist()
        shown = evidence.features[:, :-1, self._shown]
        figures = np.concatenate([fused.probabilities[..., None], shown], axis=2).round(4).tolist()
        # From here on, plain lists: they are quicker than arrays for one value at a time.
        queries, own_evidence = map(Query, texts, *embedded or ()), map(Evidence, *evidence)
        for row, order in enumerate(fused.order.tolist()):
            order[kept:] = [at for at in order[kept:] if routes[row][at] in shortlist.wanted[row]]
            ids = [self._ids[routes[row][at]] for at in order]
            candidates = tuple(map(_candidate, ids, [figures[row][at] for at in order]))
            by_route = dict(zip(ids, [logits[row][at] for at in order], strict=True))
            yield Ranking(next(queries), next(own_evidence), candidates, by_route)

    def nearest_examples(self, query: Query, route: str, count: int = 1) -> list[int]:
        """Places in the route's `all_examples`, nearest first."""
        if self._index.dense and query.point is not None:
            closeness = self._index.dense.example_cosines(query.point, self._numbers[route])
        else:
            own = frozenset(ngram_keys(query.text).tolist())
            examples = self._example_ngrams(route)
            shared = np.array([len(own & other) for other in examples])
            closeness = shared / np.sqrt([len(other) + 1 for other in examples])
        return list((-closeness).argsort(kind="stable")[:count].tolist())

    def _ngrams_of_examples(self, route: str) -> list[frozenset[int]]:
        examples = self._table.by_id[route].all_examples
        return [frozenset(ngram_keys(normalise(example)).tolist()) for example in examples]


def _in_groups(searches: Iterable[Search]) -> Iterator[tuple[int, list[Search]]]:
    """Searches that can share their arrays, and the further places that their shortlists need."""
    for further, alike in groupby(searches, lambda search: max(len(search[1]) - _SPARE_PLACES, 0)):
        group, characters = [], 0
        for search in alike:
            group.append(search)
            characters += len(search[0])
            if characters >= _CHARACTERS_AT_ONCE:
                yield further, group
                group, characters = [], 0
        if group:
            yield further, group


def _candidate(route: str, figures: list[float]) -> Candidate:
    return Candidate(route, figures[0], dict(zip(_SHOWN, figures[1:], strict=False)))
