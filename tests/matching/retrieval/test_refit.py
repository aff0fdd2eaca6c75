"""After any edit, a fit that builds on the last one equals a fresh fit."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from routekit.matching.encoder.choice import choose_encoder
from routekit.matching.retrieval.fit import basis, rivals
from routekit.matching.retrieval.fitted import fitted_arrays
from routekit.table.reader import load_table

VERBS = ["open", "close", "find", "share", "print", "查询", "取消"]
THINGS = ["invoice", "door", "report", "ticket", "parcel", "room", "订单", "发票"]
BACKGROUND = Path(basis.__file__).parent.with_name("background.txt").read_text("utf-8").splitlines()


def request(rng):
    return f"{rng.choice(VERBS)} the {rng.choice(THINGS)} {rng.choice(THINGS)}"


def route(rng):
    return {"id": f"r{rng.randrange(10**6)}", "examples": [request(rng) for _ in range(3)]}


def edits(table, rng):
    """Changes the table, and pauses after each change."""

    def one():
        return rng.choice(table["routes"])

    one()["examples"][0] = request(rng)
    yield
    one()["examples"].append(rng.choice(one()["examples"]))
    yield
    one()["examples"].reverse()
    yield
    one()["counterexamples"] = [request(rng)]
    yield
    one()["examples"].append(rng.choice(BACKGROUND))
    yield
    one()["description"] = "打印发票。Prints an invoice."
    yield
    table["routes"].append(route(rng))
    yield
    table["routes"].remove(one())
    yield
    table["out_of_scope"] = [request(rng)]
    yield


@pytest.mark.parametrize(
    ("encoder", "halved"), [("none", 0), ("english", 0), ("multilingual", 9999)]
)
def test_a_refit_equals_a_fresh_fit_and_spares_most_routes(encoder, halved, monkeypatch):
    monkeypatch.setattr(basis, "_HALVED_ABOVE", halved)
    monkeypatch.setattr(rivals, "_ROUTES_AT_ONCE", 16)
    monkeypatch.setattr(basis, "_SAMPLE", 12)
    monkeypatch.setattr(rivals, "_RIVALS", 2)
    fitted, fit_one = [], rivals.Rivals._fitted
    monkeypatch.setattr(rivals.Rivals, "_fitted", lambda *a: fitted.append(1) or fit_one(*a))
    rng, choice = random.Random(encoder), choose_encoder(encoder, Path())
    document = {"routes": [route(rng) for _ in range(40)]}
    fitted_arrays(load_table(document)[0], choice)
    counts = []
    for _ in edits(document, rng):
        table = load_table(document)[0]
        with monkeypatch.context() as patch:
            patch.setattr(basis, "basis_key", lambda corpus: None)
            fresh = fitted_arrays(replace(table, fingerprint=""), choice)  # Never cached.
        fitted.clear()
        again = fitted_arrays(table, choice)
        counts.append(len(fitted))
        assert again.keys() == fresh.keys()
        assert [name for name in fresh if not np.array_equal(again[name], fresh[name])] == []
    assert 0 < np.median(counts) < 20
