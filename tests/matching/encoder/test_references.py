"""Against the vectors of sentence-transformers. `references/make.py` says how they were made."""

import json
from pathlib import Path

import numpy as np
import pytest

from routekit.matching.arrays import unit
from routekit.matching.encoder.choice import NAMED_MODELS, choose_encoder, open_encoder
from routekit.matching.encoder.convert import open_checkpoint
from tests.float_network import FloatNetwork

REFERENCES = Path(__file__).with_name("references")
TEXTS = json.loads((REFERENCES / "texts.json").read_bytes())


def least_cosine(name, vectors):
    with np.load(REFERENCES / "vectors.npz") as references:
        return min(unit(a) @ unit(b) for a, b in zip(references[name], vectors, strict=True))


@pytest.mark.parametrize("family", ["bert", "distilbert", "mpnet", "roberta", "xlm-roberta"])
def test_each_family(family, tmp_path, monkeypatch):
    monkeypatch.setenv("ROUTEKIT_HOME", str(tmp_path))
    encoder = open_encoder(choose_encoder(family, REFERENCES))
    assert least_cosine(family, encoder.encode(TEXTS)[:, 0]) > 0.999


@pytest.mark.parametrize("name", ["english", "english-large"])
def test_each_untaught_named_model(name):
    assert least_cosine(name, open_encoder(NAMED_MODELS[name]).encode(TEXTS)[:, 0]) > 0.98


def test_the_float_network_that_the_taught_model_is_held_to():
    untaught = choose_encoder(NAMED_MODELS["multilingual"].repository, Path())
    network = FloatNetwork(open_checkpoint(untaught))
    assert least_cosine("multilingual", [network.layers(text)[-1][0] for text in TEXTS]) > 0.9999
