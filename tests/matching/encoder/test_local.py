from pathlib import Path

import numpy as np
import pytest

from routekit.core.errors import EncoderUnavailableError, RoutekitError
from routekit.matching.arrays import unit
from routekit.matching.encoder import local
from routekit.matching.encoder.choice import NAMED_MODELS, choose_encoder, open_encoder
from tests import tiny_model


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUTEKIT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def tiny(folder, **options):
    tiny_model.write_model(folder / "model", **options)
    return open_encoder(choose_encoder("model", folder))


def cosine(left, right):
    return float(unit(left) @ unit(right))


@pytest.mark.usefixtures("own_home")
@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ("mean_tokens", lambda states: states.mean(0)),
        ("cls_token", lambda states: states[0]),
        ("max_tokens", lambda states: states.max(0)),
    ],
)
def test_the_graph_agrees_with_a_float_network(tmp_path, pooling, pool):
    vector = tiny(tmp_path, pooling=pooling).encode(["where is it"])[0, 0]
    assert cosine(vector, pool(tiny_model.last_layer("where is it"))) > 0.998


@pytest.mark.usefixtures("own_home")
def test_requests_and_documents_get_their_own_prefixes(tmp_path):
    encoder = tiny(tmp_path, prompts={"query": "ask: ", "document": "text: "})
    for as_documents, prefixed in [(False, "ask: hi"), (True, "text: hi")]:
        vector = encoder.encode(["hi"], as_documents=as_documents)[0, 0]
        assert cosine(vector, tiny_model.last_layer(prefixed).mean(0)) > 0.998


@pytest.mark.usefixtures("own_home")
def test_text_past_the_last_position_is_cut(tmp_path):
    vector = tiny(tmp_path).encode(["a " * 500])[0, 0]
    assert cosine(vector, tiny_model.last_layer("a " * 62).mean(0)) > 0.998


@pytest.mark.usefixtures("own_home")
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model_type": "t5"}, "architecture is t5"),
        ({"hidden_act": "relu"}, "another activation"),
        ({"pooling": "lasttoken"}, "pooling is lasttoken"),
        ({"modules": ["Dense"]}, "Dense module"),
        ({"num_hidden_layers": 3}, "no weight encoder.layer.2"),
    ],
)
def test_a_model_that_would_run_wrongly_is_refused(tmp_path, options, cause):
    with pytest.raises(RoutekitError, match=cause):
        tiny(tmp_path, **options)


@pytest.mark.usefixtures("own_home")
def test_broken_weights_are_refused(tmp_path):
    (tiny_model.write_model(tmp_path / "model") / "model.safetensors").write_text("a Git LFS link")
    with pytest.raises(RoutekitError, match="cannot be read"):
        open_encoder(choose_encoder("model", tmp_path))


@pytest.mark.usefixtures("own_home")
@pytest.mark.parametrize(("limit", "words"), [(12, 10), (1e30, 62)])
def test_the_tokenizer_s_limit_holds_where_no_other_is_stated(tmp_path, limit, words):
    folder = tiny_model.write_model(tmp_path / "model")
    (folder / "sentence_bert_config.json").write_text("{}")
    (folder / "tokenizer_config.json").write_text(f'{{"model_max_length": {limit}}}')
    encoder = open_encoder(choose_encoder("model", tmp_path))
    long, cut, shorter = encoder.encode(["a " * count for count in (500, words, words - 1)])
    assert (np.array_equal(long, cut), np.array_equal(long, shorter)) == (True, False)


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("bad_alloc"), OSError(24, "files")])
def test_a_sound_conversion_outlives_a_failure_to_load(tmp_path, own_home, monkeypatch, error):
    def fail(_):
        raise error

    tiny(tmp_path)
    (mark := next(own_home.glob("models/*")) / ".mark").touch()
    local._load.cache_clear()
    monkeypatch.setattr(local, "Runtime", fail)
    with pytest.raises(EncoderUnavailableError, match="cannot load the encoder"):
        open_encoder(choose_encoder("model", tmp_path))
    assert mark.exists()


def test_a_damaged_conversion_is_made_again(tmp_path, own_home):
    before = tiny(tmp_path).encode(["hi"])
    next(own_home.glob("models/*/graph.onnx")).write_bytes(b"damaged")
    local._load.cache_clear()
    assert np.array_equal(open_encoder(choose_encoder("model", tmp_path)).encode(["hi"]), before)


def test_the_default_encoder_reads_both_languages():
    encoder = open_encoder(choose_encoder("default", Path()))
    parcel, same, other = encoder.encode(["我的包裹在哪里", "where is my package", "今天天气很好"])[
        :, 0
    ]
    assert cosine(parcel, same) > 0.7 > 0.6 > cosine(parcel, other)


def test_a_vector_does_not_depend_on_its_batch():
    encoder = open_encoder(NAMED_MODELS["english"])
    assert np.array_equal(encoder.encode(["pay me", "go home"])[1], encoder.encode(["go home"])[0])


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(RoutekitError, match=r"unknown encoder `chinese`: use english"):
        choose_encoder("chinese", Path())
