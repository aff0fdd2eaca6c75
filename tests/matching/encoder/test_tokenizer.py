import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from routekit.matching.encoder.tokenizer import TextTokenizer, save_tokenizer

ALPHABET = "abé退款"


@pytest.fixture(scope="module")
def whole_and_on_disk(tmp_path_factory):
    rng = random.Random(0)
    pieces = {"".join(rng.choices(ALPHABET, k=rng.randint(1, 4))) for _ in range(150)}
    pieces |= {f"▁{piece}" for piece in sorted(pieces)[::3]} | {"▁", *ALPHABET}
    special = ["<s>", "</s>", "<unk>"]
    scored = [(piece, -rng.uniform(2, 12)) for piece in sorted(pieces)]
    whole = Tokenizer(models.Unigram([(token, 0) for token in special] + scored, 2))
    whole.add_special_tokens(special)
    whole.pre_tokenizer = pre_tokenizers.Metaspace()
    whole.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0))
    folder = tmp_path_factory.mktemp("tokenizer")
    save_tokenizer(json.loads(whole.to_str()), folder)
    return whole, TextTokenizer(folder, max_tokens=128)


@given(st.text(ALPHABET + " z🙂", max_size=40))
def test_pieces_on_disk_give_the_whole_vocabularys_ids(whole_and_on_disk, text):
    whole, on_disk = whole_and_on_disk
    ids, ends = on_disk.split(text)
    # Rounding decides between a + aa and aa + a, which score the same.
    assert sorted(ids) == sorted(whole.encode(text).ids)
    assert (len(ends), ends[-1:]) == (len(ids) - 2, [len(text)] if text else [])


def test_a_special_token_in_a_request_stays_text(whole_and_on_disk):
    assert whole_and_on_disk[1].split("a </s> b")[0].count(1) == 1
