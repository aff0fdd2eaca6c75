from datetime import datetime
from functools import cache
from pathlib import Path

import pytest

from routekit.arguments.form import Form
from routekit.routing.compiling.compiled import compile_table

CASES = Path(__file__).parent / "cases"
LINES = [
    line for line in (CASES / "sentences.txt").read_text("utf-8").splitlines() if line[0] != "#"
]


@cache
def table():
    return compile_table(CASES / "routes.yaml").table


def form(route):
    return Form(table().by_id[route], table().settings.timezone).at(datetime(2027, 3, 10, 9))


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


@pytest.mark.parametrize(
    ("route", "asked", "reply", "expected"),
    [
        ("stay", "rooms", "make it 5", {"rooms": "5"}),
        ("stay", "guests", "一个", {"guests": "1"}),
        ("table", "time", "at 9", {"time": "09:00:00"}),
        ("table", "date", "明天下午", {"date": "2027-03-11"}),
        ("hotel", "check_out", "the 20th", {"check_out": "2027-03-20"}),
        ("autopay", "enabled", "no thanks", {"enabled": "False"}),
    ],
)
def test_a_reply_is_for_the_parameter_that_was_asked_for(route, asked, reply, expected):
    assert given(form(route).read(reply, asked=[asked])) == expected
