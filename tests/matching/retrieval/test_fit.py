from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from routekit.matching.arrays import SparseRows
from routekit.matching.encoder.choice import choose_encoder
from routekit.matching.retrieval.fit import basis
from routekit.matching.retrieval.fitted import fitted_arrays
from routekit.matching.retrieval.retriever import Retriever
from routekit.table.reader import load_table


def supports_in_parts(document, route):
    arrays = fitted_arrays(load_table(document)[0], choose_encoder("english", Path()))
    supports, _, _ = SparseRows.from_arrays(arrays, "supports").take(np.array([route]))
    return np.split(supports, arrays["support_parts"][route, 1:])


def test_many_counterexamples_are_all_kept_and_leave_room_for_rivals():
    counterexamples = [f"rule {number} on refunds" for number in range(200)]
    route = {"id": "refund", "examples": ["pay me back"], "counterexamples": counterexamples}
    own, against, rivals = supports_in_parts({"routes": [route]}, 0)
    assert (len(own), len(against)) == (2, 200)
    assert len(rivals) > 100


def test_an_out_of_scope_request_does_not_count_against_itself():
    document = {"routes": [{"id": "refund", "keywords": ["refund"]}], "out_of_scope": ["a joke"]}
    own, *others = supports_in_parts(document, 1)
    assert not set(own) & set(np.concatenate(others))


def test_halving_a_huge_table_s_arrays_keeps_its_rankings(monkeypatch):
    routes = [{"id": name, "examples": [f"open the {name}"]} for name in ("door", "gate", "shop")]
    table = replace(load_table({"routes": routes})[0], fingerprint="")  # Never cached.
    choice = choose_encoder("english", Path())

    def confidences():
        (ranking,) = Retriever(table, choice).rank([("unlock my gate", ())])
        return {candidate.route: candidate.confidence for candidate in ranking.candidates}

    whole = confidences()
    monkeypatch.setattr(basis, "_HALVED_ABOVE", 0)
    assert fitted_arrays(table, choice)["documents"].dtype == np.float16
    assert confidences() == pytest.approx(whole, abs=2e-3)
