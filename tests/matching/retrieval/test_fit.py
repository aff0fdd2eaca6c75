from pathlib import Path

import numpy as np

from routekit.matching.arrays import SparseRows
from routekit.matching.encoder.choice import choose_encoder
from routekit.matching.retrieval.fitted import fitted_arrays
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
