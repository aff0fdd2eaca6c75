import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from routekit.matching.encoder import runtime
from routekit.matching.encoder.choice import NAMED_MODELS, choose_encoder, open_encoder
from tests import tiny_model


@pytest.fixture(autouse=True)
def two_threads_at_once(monkeypatch):
    monkeypatch.setattr(runtime, "ALONE_SECONDS", -1)
    monkeypatch.setattr(runtime, "usable_cores", lambda: 2)
    runtime._two_threads.cache_clear()


@pytest.mark.parametrize("text", ["pay me", "where is the parcel that I ordered? " * 20])
def test_a_second_thread_changes_no_vector(text, monkeypatch):
    encoder = open_encoder(NAMED_MODELS["english"])
    with_two = encoder.encode([text])
    assert runtime._two_threads.cache_info().currsize == 1
    monkeypatch.setattr(runtime, "ALONE_SECONDS", float("inf"))
    assert np.array_equal(encoder.encode([text]), with_two)


@pytest.mark.parametrize(
    "texts", [["pay me", "退款"], ["where is it? " * 20, "a", "hi there", "b"]]
)
def test_texts_shared_out_between_threads_are_heard_as_each_alone(texts):
    encoder = open_encoder(NAMED_MODELS["multilingual"])
    for text, vector, heard in zip(texts, *encoder.hear(texts), strict=True):
        (own_vector,), (own,) = encoder.hear([text])
        assert np.array_equal(vector, own_vector)
        assert np.array_equal(heard.by_token, own.by_token)


@pytest.mark.skipif(os.name == "nt", reason="a mapped file cannot be deleted")
def test_a_loaded_encoder_outlives_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUTEKIT_HOME", str(tmp_path / "own home"))
    tiny_model.write_model(tmp_path / "model")
    encoder = open_encoder(choose_encoder("model", tmp_path))
    shutil.rmtree(tmp_path / "own home")
    assert np.isfinite(encoder.encode(["hi"])).all()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_encodes_and_ends():
    script = """
import os, signal
from routekit.matching.encoder import choice, runtime
runtime.ALONE_SECONDS, runtime.usable_cores = -1, lambda: 2
encoder = choice.open_encoder(choice.NAMED_MODELS["english"])
before = encoder.encode(["hi"])
if child := os.fork():
    print(os.waitpid(child, 0)[1])
else:
    signal.alarm(60)
    assert (encoder.encode(["hi"]) == before).all()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stdout == b"0\n"
