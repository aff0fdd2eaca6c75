import numpy as np

from routekit import Router
from routekit.matching.retrieval import lexical

TEXTS = ["open the garden gate", "", "把车库门关上", "qqq", "close the door and open the gate"]


def test_a_large_tables_way_of_adding_gives_the_same_scores(monkeypatch):
    routes = [
        {"id": "open", "examples": ["open the gate", "unlock the garden door", "开门"]},
        {"id": "close", "examples": ["close the door", "shut the gate", "关上车库门"]},
    ]
    retrieval = Router.load({"settings": {"encoder": "none"}, "routes": routes}).cascade.retrieval

    def features():
        found = retrieval.retrieve_many([(text, ()) for text in TEXTS])
        return np.array([each.ranking.evidence.features for each in found])

    expected = features()
    monkeypatch.setattr(lexical, "_MANY_COLUMNS", 0)
    monkeypatch.setattr(lexical, "_CALLS_BEFORE_SCIPY", 0)
    monkeypatch.delattr(lexical.LexicalIndex, "_sums")
    assert expected[..., : len(lexical.LEXICAL_SCORES)].any()
    np.testing.assert_allclose(features(), expected, atol=1e-7)
