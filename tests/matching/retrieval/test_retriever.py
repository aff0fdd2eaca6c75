from pathlib import Path

import numpy as np
import pytest

from routekit.language.normalise import normalise
from routekit.matching.encoder.choice import choose_encoder
from routekit.matching.encoder.local import LocalEncoder
from routekit.matching.retrieval import fit
from routekit.matching.retrieval.retriever import Retriever
from routekit.table.reader import load_table

PARCEL = {
    "id": "track_parcel",
    "examples": [
        "where is my package",
        "has my order shipped yet",
        "when will the delivery arrive",
        "the courier has not come",
        "I am still waiting for my box",
        "东西寄到哪儿了",
        "什么时候能送到",
        "卖家寄出了没有",
    ],
}
REFUND = {"id": "refund", "examples": ["I want my money back", "把钱退给我"]}
EXCHANGE_RATE = {"id": "fx", "description": "换算各国货币。Convert an amount between currencies."}
TRANSLATE = {"id": "translateText", "keywords": ["in french", "into spanish"]}
MIXED = [PARCEL, REFUND, EXCHANGE_RATE, TRANSLATE]


def retriever(routes, encoder="multilingual", out_of_scope=(), **settings):
    document = {"routes": routes, "settings": settings, "out_of_scope": list(out_of_scope)}
    return Retriever(load_table(document)[0], choose_encoder(encoder, Path()))


def rank(ranker, text, wanted=()):
    return ranker.rank([(normalise(text), wanted)])[0]


def best(ranker, text):
    return rank(ranker, text).candidates[0]


def test_routes_with_many_few_and_no_examples_all_win_their_requests():
    ranker = retriever(MIXED)
    expected = {
        "has the package been sent": "track_parcel",
        "我的货到哪里了": "track_parcel",
        "give me back my money": "refund",
        "把钱还给我": "refund",
        "convert 50 dollars to another currency": "fx",
        "美元换算成日元是多少": "fx",
        "translate this text for me": "translateText",
    }
    found = {text: best(ranker, text) for text in expected}
    assert {text: candidate.route for text, candidate in found.items()} == expected
    assert min(candidate.confidence for candidate in found.values()) > 0.6


@pytest.mark.parametrize("encoder", ["multilingual", "none"])
@pytest.mark.parametrize("routes", [MIXED, [PARCEL]], ids=["mixed", "one route"])
def test_off_topic_requests_are_not_confident(routes, encoder):
    ranker = retriever(routes, encoder)
    assert best(ranker, "when will my package arrive").confidence > 0.7
    for text in ["who discovered oxygen", "蛋糕怎么做", "zzqx", "?", "the"]:
        assert best(ranker, text).confidence < 0.5, text


def test_a_table_may_claim_everyday_phrases():
    ranker = retriever([PARCEL, {"id": "greet", "examples": ["hello", "hey", "你好", "您好"]}])
    for text in ["hi", "你好呀"]:
        assert (best(ranker, text).route, best(ranker, text).confidence > 0.7) == ("greet", True)


def test_a_counterexample_turns_its_paraphrases_away():
    request = "how can I get my money back, in theory"
    assert best(retriever([PARCEL, REFUND]), request).confidence > 0.7
    guarded = {**REFUND, "counterexamples": ["in theory, how would I get my money back"]}
    ranker = retriever([PARCEL, guarded])
    assert best(ranker, request).confidence < 0.3
    assert best(ranker, "I want my money back now").confidence > 0.7


@pytest.mark.parametrize("encoder", ["multilingual", "none"])
def test_an_out_of_scope_request_reaches_no_route(encoder):
    request = "when will the new package tours arrive"
    assert best(retriever(MIXED, encoder), request).confidence > 0.7
    assert best(retriever(MIXED, encoder, [request]), request).confidence == 0


def test_one_example_under_two_routes_is_sure_of_neither():
    twins = [{**REFUND, "id": name} for name in ("first", "second")]
    assert best(retriever([*twins, PARCEL]), "I want my money back").confidence < 0.7


def test_the_order_of_routes_changes_nothing():
    forward, backward = retriever(MIXED), retriever(MIXED[::-1])
    assert rank(forward, "money").candidates == rank(backward, "money").candidates


def test_probabilities_fall_and_leave_room_for_no_route():
    found = [c.confidence for c in rank(retriever(MIXED), "money for my order").candidates]
    assert found == sorted(found, reverse=True)
    assert sum(found) < 1


def test_a_channel_with_no_weight_has_no_say():
    routes = [
        {"id": "a", "examples": ["buy a sofa"]},
        {"id": "b", "examples": ["couchette trains"]},
    ]
    assert best(retriever(routes, weights={"ngram": 0, "bm25": 0}), "couch").route == "a"
    assert best(retriever(routes, weights={"dense": 0}), "couch").route == "b"


@pytest.mark.parametrize("encoder", ["multilingual", "none"])
def test_the_nearest_example_comes_first(encoder):
    ranker = retriever(MIXED, encoder)
    query = rank(ranker, "the courier never came").query
    assert ranker.nearest_examples(query, "track_parcel", 2)[0] == 3
    assert ranker.nearest_examples(query, "fx") == []


def test_editing_one_example_embeds_one_example(home, monkeypatch):
    (home / "vectors").unlink()
    retriever(MIXED, "english")
    embedded, encode = [], LocalEncoder.encode

    def recording(self, texts, **options):
        embedded.extend(texts)
        return encode(self, texts, **options)

    monkeypatch.setattr(LocalEncoder, "encode", recording)
    retriever([{**REFUND, "examples": ["pay me back", "把钱退给我"]}, PARCEL], "english")
    assert embedded == ["pay me back"]


def test_a_cached_fit_is_reused_and_a_damaged_one_rebuilt(home, monkeypatch):
    first = rank(retriever(MIXED), "money").candidates
    with monkeypatch.context() as patch:
        patch.delattr(fit, "fit")
        assert rank(retriever(MIXED, confidence=0.9), "money").candidates == first
    (file,) = home.glob("compiled/*.npz")
    data = np.frombuffer(file.read_bytes(), np.uint8).copy()
    data[len(data) // 2 : len(data) // 2 + 100] ^= 0xFF
    file.write_bytes(data.tobytes())
    assert rank(retriever(MIXED), "money").candidates == first
    assert file.read_bytes() != data.tobytes()


CROWD = [*MIXED, *({"id": f"gate {n}", "examples": [f"open gate {n}"]} for n in range(30))]


@pytest.mark.parametrize("encoder", ["english", "none"])
@pytest.mark.parametrize("offered", [None, ["fx", "gate 7"]])
def test_a_ranking_does_not_depend_on_its_batch(encoder, offered):
    ranker = retriever(CROWD, encoder)
    searches = [
        ("i want my money back", ()),
        ("?", ()),
        ("the", ["fx"]),
        ("open it " * 300, ()),
        ("什么时候能送到", [f"gate {n}" for n in range(20)]),
        ("open gate 3", ["refund", "fx"]),
    ]
    together = [ranking.candidates for ranking in ranker.rank(searches, offered)]
    assert together == [ranker.rank([search], offered)[0].candidates for search in searches]


@pytest.mark.parametrize("count", [1, 2, 3, 25])
def test_wanted_routes_join_the_best_ones(count):
    wanted = [f"gate {n}" for n in range(count)]
    routes = [
        c.route for c in rank(retriever(CROWD, "english"), "my money back", wanted).candidates
    ]
    assert routes[0] == "refund"
    assert set(wanted) <= set(routes)
