from datetime import datetime
from pathlib import Path

import pytest

from routekit.matching.arguments.form import Form
from routekit.routing.compiled import compile_table

CASES = Path(__file__).parent / "cases"
LINES = [
    line for line in (CASES / "sentences.txt").read_text("utf-8").splitlines() if line[0] != "#"
]


def form(route):
    table = compile_table(CASES / "routes.yaml").table
    return Form(table.by_id[route], table.settings.timezone).at(datetime(2027, 3, 10, 9))


def given(filled):
    values = {
        name: ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in filled.values.items()
    }
    return values | dict.fromkeys(filled.unsettled, "?")


@pytest.mark.parametrize("line", LINES)
def test_a_sentence_gives_its_values(line):
    said, _, expected = line.partition(" =>")
    route, _, text = said.partition(": ")
    wanted = dict(pair.split("=", 1) for pair in expected.split())
    assert given(form(route).read(text).as_one_request()) == wanted
