"""The steps of a fit in order, and what they take over from an earlier one."""

import hashlib
from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np
from threadpoolctl import threadpool_limits

from routekit.language.typos import compile_typos
from routekit.language.words import Segmenter
from routekit.matching.arrays import Floats, Integers
from routekit.matching.retrieval.corpus import Corpus
from routekit.matching.retrieval.fit.basis import basis_of, fit_basis
from routekit.matching.retrieval.fit.lookup import lookup_arrays
from routekit.matching.retrieval.fit.portraits import Portraits, keys_of_words
from routekit.matching.retrieval.fit.rivals import Rivals
from routekit.matching.retrieval.fit.shares import Share, joined, parted, starts_of
from routekit.matching.retrieval.lexicons import cached_lexicon


class Vectors(Protocol):
    """An array with a row for each document will do."""

    def __getitem__(self, documents: list[int], /) -> Floats: ...


def fit(
    corpus: Corpus,
    vectors: Vectors | None,
    head: Floats | None = None,
    earlier: Mapping[str, Any] | None = None,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The arrays and the JSON notes of an `Index`. `head` is a taught encoder's. `earlier` holds
    the arrays of any fit with the same encoder and `basis_key`, and only saves time."""
    # BLAS threads spin while they wait: on a busy machine they make these small solves 20x slower.
    with threadpool_limits(1):
        return _Fitting(corpus, vectors, head, earlier or {}).result()


class _Fitting:
    def __init__(
        self,
        corpus: Corpus,
        vectors: Vectors | None,
        head: Floats | None,
        earlier: Mapping[str, Any],
    ) -> None:
        self.corpus, self.nobody = corpus, corpus.routes
        self.earlier = {share["_key"].tobytes(): share for share in parted(earlier)}
        self.earlier_documents = int(earlier["_span"].max()) if earlier else 0
        self.keys = [self.key(route, name) for route, name in enumerate(corpus.ids)]
        new = [route for route, key in enumerate(self.keys) if key not in self.earlier]
        spans = {route: corpus.spans[route] for route in (*new, self.nobody)}
        found, by_route = None, {}
        if vectors is not None:
            found = vectors[[at for span in spans.values() for at in span]]
            ends = np.cumsum(list(map(len, spans.values())))
            by_route = dict(zip(spans, np.split(found, ends[:-1]), strict=True))
        self.basis = basis_of(earlier) or fit_basis(corpus, found)
        self.portraits = Portraits(corpus, self.basis, by_route, head)
        self.unowned = {at for at, d in enumerate(corpus.documents) if d.role == "counterexample"}

    def result(self) -> tuple[dict[str, Any], dict[str, Any]]:
        shares = [self.portrait(route) for route in range(self.nobody)]
        claimed = self.claimed_background(shares)
        self.unowned.update(np.take(self.corpus.background, claimed).tolist())
        self.keys.append(self.key(self.nobody, f" {claimed.tolist()}"))
        shares.append(self.portrait(self.nobody))
        rivals = Rivals(self.corpus, self.portraits, shares, np.array(list(self.unowned), int))
        stale = {route: self.own(route) for route in self.without_models(shares, rivals)}
        for route, models in zip(stale, rivals.models(stale), strict=True):
            shares[route] |= models
        for share, key, span in zip(shares, self.keys, self.corpus.spans, strict=True):
            share |= {"_key": np.frombuffer(key, np.uint8), "_span": [span.start, span.stop]}
        arrays = self.basis | joined(shares, documents=rivals.points)
        arrays["supports_starts"] = starts_of(arrays, "supports_columns")
        chinese = set(arrays["_chinese"].tobytes().decode().split())
        segmenter = Segmenter.compile(chinese)
        off_topic = (self.corpus.documents[at].text for at in self.own(self.nobody))
        words = [share["_words"] for share in shares[:-1]]
        words.append(keys_of_words(map(Segmenter(segmenter).words, off_topic)))
        refusals: dict[str, list[int]] = {}
        for text, role, route in self.corpus.documents:
            if role in ("counterexample", "out of scope"):
                refusals.setdefault(text, []).append(route)
        written = (text for text, role, _ in self.corpus.documents if role != "background")
        typos = compile_typos(written, chinese, cached_lexicon)
        notes = {"segmenter": segmenter, "refusals": refusals, "typos": typos}
        return arrays | lookup_arrays(arrays, words), notes

    def key(self, route: int, name: str) -> bytes:
        content = "\0".join([f"{role}\0{text}" for text, role, _ in self.corpus.of(route)])
        return hashlib.sha256(f"{name!r}{content}".encode()).digest()

    def own(self, route: int) -> Integers:
        """A counterexample may well belong to another route, so it speaks against its own only."""
        return np.array([at for at in self.corpus.spans[route] if at not in self.unowned])

    def portrait(self, route: int) -> Share:
        return self.earlier.get(self.keys[route]) or self.portraits.of(route, self.own(route))

    def claimed_background(self, shares: list[Share]) -> Integers:
        """A table with a route for greetings must not learn that "hi" is off topic."""
        background = self.corpus.background
        claims = np.concatenate([share["_claims"] for share in shares])
        counts = np.bincount(claims, minlength=len(background))
        counts[counts.argmin()] = 0  # One always stays, so that "no route" has a model.
        return counts.nonzero()[0]

    def without_models(self, shares: list[Share], rivals: Rivals) -> list[int]:
        """The new routes, and those that lose a rival or may gain one. The supports of the others
        are renumbered."""
        moved = np.full(self.earlier_documents, -1, np.int32)
        new = [route for route, share in enumerate(shares) if "_span" not in share]
        old = [route for route, share in enumerate(shares) if "_span" in share]
        for route in old:
            span = self.corpus.spans[route]
            moved[slice(*shares[route]["_span"])] = np.arange(span.start, span.stop)
        stale = set(new)
        for route in old:
            supports = shares[route]["supports_columns"] = moved[shares[route]["supports_columns"]]
            if supports.min() < 0:
                stale.add(route)
        if old and new:
            arrivals = [at for route in new for at in self.corpus.spans[route]]
            stale.update(rivals.within_reach(old, arrivals))
        return sorted(stale)
