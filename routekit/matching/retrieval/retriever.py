"""Ranks a table's routes for a request, compiling the table on first need."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from routekit.core.decision import Candidate
from routekit.core.table import Table
from routekit.matching.encoder.choice import EncoderChoice, open_encoder
from routekit.matching.normalise import normalise
from routekit.matching.retrieval.fusion import Fusion, softmax
from routekit.matching.retrieval.index import SHORTLIST, Evidence, Index, Query
from routekit.matching.retrieval.stored import load_arrays, store_arrays
from routekit.matching.retrieval.terms import ngram_keys
from routekit.table.cache import Cache, cache_key, compiler_version


@dataclass(frozen=True, slots=True)
class Ranking:
    query: Query
    evidence: Evidence
    candidates: tuple[Candidate, ...]
    """Best first: the best of the whole table, then the wanted ones and the best on offer."""
    logits: dict[str, float]

    def among(self, routes: Collection[str]) -> tuple[Candidate, ...]:
        """These routes' probabilities, given that one of them is right."""
        kept = [candidate for candidate in self.candidates if candidate.route in routes]
        shares = softmax(np.array([self.logits[candidate.route] for candidate in kept])).round(4)
        return tuple(
            Candidate(candidate.route, share, candidate.scores)
            for candidate, share in zip(kept, shares.tolist(), strict=True)
        )


class Retriever:
    """With no encoder it is lexical. Raises EncoderUnavailableError when the encoder fails."""

    def __init__(
        self, table: Table, choice: EncoderChoice | None, fitted: Mapping[str, Any] | None = None
    ) -> None:
        self._table = table
        self._numbers = {route.id: number for number, route in enumerate(table.routes)}
        self._encoder = choice and open_encoder(choice)
        arrays = dict(fitted or fitted_arrays(table, choice))
        self._index = Index(arrays, json.loads(arrays.pop("notes").tobytes()))
        self._fusion = Fusion(choice is not None, table.settings.weights, len(table.routes))
        self._example_ngrams = lru_cache(maxsize=256)(self._ngrams_of_examples)

    def rank(
        self,
        normalised: str,
        wanted: Iterable[str] = (),
        offered: Iterable[str] | None = None,
        depth: int = 0,
    ) -> Ranking:
        """`depth` asks for more candidates than `top_k`."""
        vectors = self._encoder.encode([normalised])[0] if self._encoder else None
        query = self._index.query(normalised, vectors)
        numbers, top_k = self._numbers, max(self._table.settings.top_k, depth)
        always = [numbers[route] for route in wanted]
        on_offer = None if offered is None else np.array([numbers[r] for r in offered], np.intp)
        evidence = self._index.evidence(query, max(SHORTLIST, top_k), always, on_offer)
        fused = self._fusion.fuse(evidence)
        order = fused.order.tolist()
        routes = evidence.routes.tolist()
        if offered is None:
            order[top_k:] = [at for at in order[top_k:] if routes[at] in always]
        probabilities = fused.probabilities.round(4).tolist()
        features = evidence.features[:, :4].astype(float).round(4).tolist()
        candidates = tuple(
            Candidate(self._table.routes[routes[at]].id, probabilities[at], _scores(*features[at]))
            for at in order
        )
        logits = {c.route: fused.logits[at] for c, at in zip(candidates, order, strict=True)}
        return Ranking(query, evidence, candidates, logits)

    def nearest_examples(self, query: Query, route: str, count: int = 1) -> list[int]:
        """Places in the route's `all_examples`, nearest first."""
        if query.point is not None:
            closeness = self._index.example_cosines(query.point, self._numbers[route])
        else:
            own = frozenset(ngram_keys(query.text).tolist())
            examples = self._example_ngrams(route)
            shared = np.array([len(own & other) for other in examples])
            closeness = shared / np.sqrt([len(other) + 1 for other in examples])
        return [int(at) for at in (-closeness).argsort(kind="stable")[:count]]

    def _ngrams_of_examples(self, route: str) -> list[frozenset[int]]:
        examples = self._table.by_id[route].all_examples
        return [frozenset(ngram_keys(normalise(example)).tolist()) for example in examples]


def fitted_arrays(table: Table, choice: EncoderChoice | None) -> dict[str, Any]:
    """From the cache, or fitted now. `notes` holds the rest of the fit, as JSON."""
    cache, identity = Cache("compiled"), choice.identity if choice else ""
    name = cache_key(compiler_version(), identity, _learnt_from(table)) + ".npz"
    if stored := load_arrays(cache, name):
        return stored
    from routekit.matching.retrieval.corpus import corpus_of
    from routekit.matching.retrieval.fit import fit
    from routekit.matching.retrieval.vectors import cached_vectors

    corpus = corpus_of(table)
    items = [(document.text, document.role == "description") for document in corpus.documents]
    vectors = cached_vectors(open_encoder(choice), identity, items) if choice else None
    arrays, notes = fit(corpus, vectors)
    arrays["notes"] = np.frombuffer(json.dumps(notes, ensure_ascii=False).encode(), np.uint8)
    if table.fingerprint:  # A table derived in memory, for one use, has none.
        store_arrays(cache, name, arrays)
    return arrays


def _scores(
    ngram: float, _ridge: float, bm25: float, dense: float | None = None
) -> dict[str, float]:
    lexical = {"ngram": ngram, "bm25": bm25}
    return lexical if dense is None else {"dense": dense, **lexical}


def _learnt_from(table: Table) -> str:
    """All that a fit depends on, so that editing a handler or a threshold refits nothing."""
    routes = [
        [r.id, r.description, [k.text for k in r.keywords], r.all_examples, r.counterexamples]
        for r in table.routes
    ]
    return json.dumps([routes, table.out_of_scope])
