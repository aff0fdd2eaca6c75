"""Each named model, converted and run on this processor, against its float vectors."""

from pathlib import Path

import numpy as np
import pytest
from scipy.special import softmax

from routekit.matching.arrays import unit
from routekit.matching.encoder.checkpoint import HEAD_LAYERS
from routekit.matching.encoder.choice import NAMED_MODELS, choose_encoder, open_encoder
from routekit.matching.encoder.convert import open_checkpoint
from tests.float_network import FloatNetwork

TEXTS = [
    "water the ferns",
    "don't archive it, just tell me who opened the folder on 12 march",
    "先别删除，帮我查一下上周的记录",
]
LEAST_COSINE = 0.98
"""Sums that saturate give about 0.86."""


@pytest.mark.parametrize("name", NAMED_MODELS)
def test_a_converted_model_agrees_with_its_float_vectors(name):
    checkpoint = open_checkpoint(NAMED_MODELS[name])
    network = FloatNetwork(checkpoint)
    vectors, heard = open_encoder(NAMED_MODELS[name]).hear(TEXTS)
    assert len(heard) == (len(TEXTS) if checkpoint.taught else 0)
    for place, text in enumerate(TEXTS):
        *_, states = layers = network.layers(text)
        pooled = states[0] if checkpoint.pooling == "cls" else states.mean(0)
        assert unit(pooled) @ unit(vectors[place, 0]) > LEAST_COSINE
        if heard:
            weight, bias = checkpoint.head("token_head")
            stances = softmax(np.hstack(layers[-HEAD_LAYERS:]) @ weight.T + bias, axis=1)[1:]
            assert np.abs(stances - heard[place].by_token[: len(stances)]).mean() < 0.05


@pytest.mark.parametrize(
    ("text", "refused", "asked"),
    [
        ("don't prune the roses, just water them", "prune", "water"),
        ("先别修剪，帮我浇一下水", "修剪", "浇"),
    ],
)
def test_the_head_reads_each_clause_by_itself(text, refused, asked):
    (heard,) = open_encoder(NAMED_MODELS["multilingual"]).hear([text])[1]
    stances = [heard.over(text.index(w), text.index(w) + len(w)) for w in (refused, asked)]
    assert (stances[0].refusal > 0.5, stances[1].order > 0.5) == (True, True)


def test_a_model_named_by_its_hub_id_is_untaught():
    taught = NAMED_MODELS["multilingual"]
    plain = choose_encoder(taught.repository, Path())
    assert (plain.adapter, plain.sha256) == (None, taught.sha256)
    assert plain.identity != taught.identity
