"""Ranks a table's routes for a request, compiling the table on first need."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any

import numpy as np

from routekit.core.decision import Candidate
from routekit.core.table import Table
from routekit.language.grammar import is_enquiry
from routekit.language.normalise import normalise
from routekit.matching.arrays import Floats
from routekit.matching.encoder.choice import EncoderChoice, open_encoder
from routekit.matching.encoder.heard import USUAL, Stances
from routekit.matching.retrieval.fitted import fitted_arrays
from routekit.matching.retrieval.fusion import VETO, Fusion
from routekit.matching.retrieval.index import (
    FEATURES,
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
_TWIN = 0.7
_ASKED_ABOUT = 4
"""In logits. "Is the door locked?" is near the route that locks, and is for one that reads."""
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
        self._encoder = choice and open_encoder(choice)
        arrays = dict(fitted or fitted_arrays(table, choice))
        self._index = Index(arrays, json.loads(arrays.pop("notes").tobytes()))
        self.kind, features = self._index.kind, FEATURES[self._index.kind]
        self._shown = np.array([features.index(n) for n in _SHOWN.values() if n in features])
        self._fusion = Fusion(self.kind, table.settings.weights, len(table.routes))
        self._actions = np.array([route.risky for route in table.routes])
        if self._index.stances is not None:
            self._actions &= self._index.stances[:-1, 1] < USUAL
        self._has_actions = bool(self._actions.any())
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

    def _ranked(self, typed: list[str], shortlist: Shortlist, kept: int) -> Iterator[Ranking]:
        mended = list(map(self._index.mend, typed))
        texts = [each.text for each in mended]
        embedded, stances, queries = None, None, map(Query, texts)
        if self._encoder and self._index.dense:
            vectors, heard = self._encoder.hear(texts)
            for each, own in zip(heard, mended, strict=False):
                each.ends[:] = own.as_typed(each.ends)
            embedded = self._index.dense.embed(vectors)
            queries = map(Query, texts, *embedded, heard or repeat(None))
            stances = np.array([each.whole for each in heard]) if heard else None
        evidence = self._index.evidence(texts, embedded, shortlist, stances)
        handicaps: Floats | float = 0
        if stances is not None and self._has_actions and any(map(is_enquiry, texts)):
            about = stances[:, 1:2] * np.array([[is_enquiry(text)] for text in texts])
            handicaps = _ASKED_ABOUT * about * self._actions[evidence.routes[:, :-1]]
        fused = self._fusion.fuse(evidence, handicaps)
        routes, logits = evidence.routes.tolist(), fused.logits.tolist()
        vetoed = evidence.vetoed.tolist()
        shown = evidence.features[:, :-1].take(self._shown, axis=2)
        figures = np.concatenate([fused.probabilities[..., None], shown], axis=2).round(4).tolist()
        # From here on, plain lists: they are quicker than arrays for one value at a time.
        own_evidence = map(Evidence, *evidence)
        for row, order in enumerate(fused.order.tolist()):
            order[kept:] = [at for at in order[kept:] if routes[row][at] in shortlist.wanted[row]]
            ids = [self._ids[routes[row][at]] for at in order]
            candidates = tuple(map(_candidate, ids, [figures[row][at] for at in order]))
            by_route = dict(zip(ids, [logits[row][at] for at in order], strict=True))
            ruled_out = [self._ids[routes[row][at]] for at in order if vetoed[row][at]]
            yield Ranking(next(queries), next(own_evidence), candidates, by_route, ruled_out)

    def nearness(self, ranking: Ranking) -> Floats:
        """Rougher logits than the ranking's own, but for every route in the table's order."""
        query, weights = ranking.query, self._table.settings.weights
        logits = self._index.nearness(query.text, query.sentence, weights)
        logits[[self._numbers[route] for route in ranking.vetoed]] -= VETO
        return logits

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

    def usual_stances(self, route: str) -> Stances:
        """Of the route's own texts, under a taught encoder."""
        assert self._index.stances is not None
        return Stances(*self._index.stances[self._numbers[route]].tolist())

    def twin_stances(self, query: Query, route: str) -> Stances | None:
        """Those of the route's example that says nearly the same as the request, if one does."""
        dense, number = self._index.dense, self._numbers[route]
        if not dense or query.point is None:
            return None
        closeness = dense.example_cosines(query.point, number)
        if not closeness.size or closeness.max() < _TWIN * np.vecdot(query.point, query.point):
            return None
        return Stances(*dense.example_stances(number, int(closeness.argmax())))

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
