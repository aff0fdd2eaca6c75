"""A fitted table, and the evidence that it gives for requests. Arrays have a row a request."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from routekit.core.table import ChannelWeights
from routekit.language.typos import Mended, Typos
from routekit.language.words import Segmenter, has_han
from routekit.matching.arrays import Floats, Integers
from routekit.matching.retrieval.dense import DENSE_SCORES, DenseIndex, Embedded
from routekit.matching.retrieval.lexical import LEXICAL_SCORES, LexicalIndex
from routekit.matching.retrieval.lexicons import cached_lexicon

SHORTLIST = 10
LEXICAL_FEATURES = (*LEXICAL_SCORES, "ngram_cohesion")
DENSE_FEATURES = (*DENSE_SCORES, "dense_cohesion")
"""Cohesion is a trait of the route: what its ridge model gives its own texts, each left out in
turn. A route of varied requests scores lower than a narrow one, even when it is right."""
TAUGHT_FEATURES = ("dense_agreement", "dense_asked")
"""How far the request takes the stance of the route's own texts, and whether it asks at all."""
_DENSE_LOGITS = 12
_LEXICAL_LOGITS = 4
_FIRST = 100
"""More than any route scores at a glance."""


Kind = Literal["lexical", "dense", "taught"]
FEATURES: dict[Kind, tuple[str, ...]] = {
    "lexical": LEXICAL_FEATURES,
    "dense": LEXICAL_FEATURES + DENSE_FEATURES,
    "taught": LEXICAL_FEATURES + DENSE_FEATURES + TAUGHT_FEATURES,
}


class Shortlist(NamedTuple):
    size: int = SHORTLIST
    """So many routes that look closest at a glance, and as many again of the `offered` ones."""
    offered: Integers | None = None
    wanted: Sequence[Sequence[int]] = ()
    """For each request, routes that take a place however they look."""


class Evidence(NamedTuple):
    """What the channels say of the shortlisted routes. The last one stands for no route at all."""

    routes: Integers
    features: Floats
    examples: Floats
    """How many examples each route has in the request's script."""
    vetoed: Any
    """Whether the table says that such a request is not for the route."""


class Index:
    """Safe to share between threads."""

    def __init__(self, arrays: Mapping[str, Any], notes: Mapping[str, Any]) -> None:
        self._lexical = LexicalIndex(arrays, Segmenter(notes["segmenter"]))
        self.dense = DenseIndex(arrays) if "documents" in arrays else None
        self._refusals: Mapping[str, list[int]] = notes["refusals"]
        self._typos = Typos(notes["typos"], cached_lexicon)
        self.stances = arrays.get("stances")
        """Under a taught encoder, the mean stance of each route's own texts."""
        self.kind: Kind = "lexical" if not self.dense else "dense"
        if self.stances is not None:
            self.kind = "taught"
        self._examples, self._cohesion = arrays["examples"], arrays["cohesion"]

    def mend(self, text: str) -> Mended:
        """The text that the other methods are to be given."""
        return Mended(text, []) if text in self._refusals else self._typos.mend(text)

    def nearness(self, text: str, sentence: Floats | None, weights: ChannelWeights) -> Floats:
        """A logit for every route, from the scores that are cheap enough for that."""
        ngram, _, bm25 = self._lexical.scores([text])[0, :, :-1]
        lexical: Floats = weights.ngram * ngram + weights.bm25 * bm25
        if not self.dense or sentence is None:
            return _DENSE_LOGITS * lexical
        profiles = self.dense.profile_cosines(sentence[None])[0, :-1]
        return _DENSE_LOGITS * weights.dense * profiles + _LEXICAL_LOGITS * lexical

    def evidence(
        self,
        texts: Sequence[str],
        embedded: Embedded | None,
        shortlist: Shortlist,
        stances: Floats | None = None,
    ) -> Evidence:
        lexical = self._lexical.scores(texts)
        glance = lexical[:, 0] + 0.3 * lexical[:, 2]
        if self.dense and embedded:
            profiles = self.dense.profile_cosines(embedded.sentences)
            glance += 2 * profiles
        routes = _shortlisted(glance, shortlist)
        rows = np.arange(len(texts))[:, None]
        cohesion = self._cohesion.take(routes, axis=0)
        features = np.empty((*routes.shape, len(FEATURES[self.kind])), np.float32)
        features[..., : len(LEXICAL_SCORES)] = lexical[rows, :, routes]
        others = [cohesion[..., 0]]
        vetoed = np.zeros(routes.shape, bool)
        if self.dense and embedded:
            scores, vetoed = self.dense.scores(embedded, routes)
            others += [profiles[rows, routes], *scores, cohesion[..., 1]]
        if stances is not None and self.stances is not None:
            shared = np.minimum(self.stances.take(routes, axis=0), stances[:, None])
            asked = np.add.reduce(stances[:, :3], axis=1, keepdims=True)
            others += [np.add.reduce(shared, axis=-1), asked]
        for place, feature in enumerate(others, len(LEXICAL_SCORES)):
            features[..., place] = feature
        for row, text in enumerate(texts):
            if refused := self._refusals.get(text):
                vetoed[row] |= np.isin(routes[row], refused) | (routes[row, -1] in refused)
        examples = self._examples[routes, [[int(has_han(text))] for text in texts]]
        return Evidence(routes, features, examples, vetoed)


def _shortlisted(glance: Floats, shortlist: Shortlist) -> Integers:
    """In the table's order. Overwrites `glance`."""
    size, offered, wanted = shortlist
    if offered is not None:
        rows = np.arange(len(glance))[:, None]
        glance[rows, offered[_best(glance[:, offered], size)]] += _FIRST
        size *= 2
    for row, routes in enumerate(wanted):
        if routes:
            glance[row, routes] = _FIRST
    glance[:, -1] = _FIRST
    return np.sort(_best(glance, size + 1))


def _best(scores: Floats, count: int) -> Integers:
    if count >= scores.shape[1]:
        return np.broadcast_to(np.arange(scores.shape[1]), scores.shape)
    return scores.argpartition(-count)[:, -count:]
