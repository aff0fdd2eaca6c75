import json
import subprocess
import sys
from pathlib import Path

from routekit.language.normalise import normalise
from routekit.language.words import Segmenter, words


def test_only_chinese_goes_to_jieba():
    found = words("用sql查询订单, café привет हिन्दी get_user can't")
    assert found == ["用", "sql", "查询", "订单", "café", "привет", "हिन्दी", "get", "user", "can't"]


def test_the_segmenter_cuts_its_own_texts_as_jieba_does():
    sentences = Path(__file__).parents[2] / "samples" / "stances" / "chinese.txt"
    texts = normalise(sentences.read_text(encoding="utf-8").replace("[", "")).splitlines()
    segmenter = Segmenter(json.loads(json.dumps(Segmenter.compile(texts))))
    assert [segmenter.words(text) for text in texts] == [words(text) for text in texts]


def test_the_segmenter_finds_known_words_among_unknown_ones():
    segmenter = Segmenter(Segmenter.compile(["查询订单"]))
    assert segmenter.words("昨天订单 ok") == ["昨", "天", "订单", "ok"]


def test_jieba_is_loaded_only_to_compile_chinese_and_leaves_no_trace(tmp_path):
    code = """
import os, sys, tempfile
tempfile.tempdir = os.getcwd()
from routekit.language.words import Segmenter, words
Segmenter(Segmenter.compile(["an order"])).words("\\u8ba2\\u5355")
assert "jieba" not in sys.modules
assert words("\\u8ba2\\u5355") == ["\\u8ba2\\u5355"]
"""
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stderr, list(tmp_path.iterdir())) == (0, b"", [])
