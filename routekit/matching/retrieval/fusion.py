"""From the channels' evidence to probabilities.

The ridge models are fitted to the table. How far to trust each channel, and how sure a given
score is, cannot be learnt from a few examples: `prior.json` holds those weights, fitted over
hundreds of tables by evals/benchmarks/fit_prior.py.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from routekit.core.table import ChannelWeights
from routekit.matching.arrays import Floats, Integers, softmax
from routekit.matching.retrieval.index import FEATURES, Evidence, Kind

PRIOR_FILE = Path(__file__).with_name("prior.json")
VETO = 30


class Fused(NamedTuple):
    """A row a request."""

    order: Integers
    """Places in the shortlist, best first."""
    logits: Floats
    probabilities: Floats
    """That each shortlisted route is right. What they leave of 1 is for no route."""


def ranking_inputs(evidence: Evidence, routes: int) -> Floats:
    """Each route's features three times: for a route with few examples, with many, and with many
    in a crowded table. So a bare description competes fairly with dozens of examples."""
    examples = evidence.examples[:, :-1, None]
    many = examples / (examples + 2)
    features = np.concatenate([evidence.features[:, :-1], np.ones_like(many)], axis=2)
    with_many = features * many
    return np.concatenate(
        [features - with_many, with_many, with_many * (routes / (routes + 30))], 2
    )


def confidence_inputs(
    evidence: Evidence, inputs: Floats, order: Integers, share: Floats, routes: int
) -> Floats:
    """The best route's evidence, the runner-up's and that for no route, with the best one's softmax
    `share`. Unlike that share, these are absolute: a poor best candidate looks poor."""
    features, rows = evidence.features, np.arange(len(order))
    best = inputs[rows, order[:, 0], : 2 * (features.shape[2] + 1)]
    second = features[rows, order[:, 1]] if routes > 1 else np.zeros_like(features[:, 0])
    logarithms = np.log([share, share / (1.02 - share), np.full_like(share, routes)])
    return np.concatenate([best, second, features[:, -1], share[:, None], logarithms.T], axis=1)


class Fusion:
    def __init__(self, kind: Kind, weights: ChannelWeights, routes: int) -> None:
        prior = json.loads(PRIOR_FILE.read_bytes())[kind]
        self._ranking = np.array(prior["ranking"])
        self._confidence = np.array(prior["confidence"])
        self._routes = routes
        channels = [getattr(weights, feature.partition("_")[0]) for feature in FEATURES[kind]]
        self._ranking *= np.tile([*channels, 1], 3)

    def fuse(self, evidence: Evidence, handicaps: Floats | float = 0) -> Fused:
        inputs = ranking_inputs(evidence, self._routes)
        logits = np.vecdot(inputs, self._ranking) - handicaps
        vetoed = evidence.vetoed[:, :-1]
        shares = softmax(logits)
        logits -= VETO * vetoed
        order = (-logits).argsort(kind="stable")
        # A veto takes a route's share away; it does not make the next route any likelier.
        share = np.maximum(shares[np.arange(len(order)), order[:, 0]], 1e-9)
        evidence_of_best = confidence_inputs(evidence, inputs, order, share, self._routes)
        confidence = 0.5 + 0.5 * np.tanh(np.vecdot(evidence_of_best, self._confidence) / 2)
        # However strong the evidence, two routes that share it cannot both be likely.
        probabilities = shares * np.minimum(confidence / share, 1)[:, None] * ~vetoed
        return Fused(order, logits, probabilities)
