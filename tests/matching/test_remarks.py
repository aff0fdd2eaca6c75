from pathlib import Path

import pytest

from routekit.language.normalise import normalise
from routekit.matching.remarks import only_remarks
from routekit.matching.stance import Stances
from tests.matching.test_stance import sentences


def is_held_back(sentence):
    marked = normalise(sentence)
    span = marked.index("["), marked.index("]") - 1
    stances = Stances(marked.replace("[", "").replace("]", ""))
    return bool(stances.of(*span, what_if=True) or stances.remark_around(*span))


def test_an_order_is_no_remark():
    orders = sentences(Path(__file__).parent / "stances" / "orders.txt")
    assert [text for text, _ in orders if is_held_back(text)] == []


@pytest.mark.parametrize(
    "text", ["[deploys] are slow", "who does the [deploy]", "[部署]流程太慢", "谁负责[部署]"]
)
def test_a_statement_or_a_general_question_is_one(text):
    assert is_held_back(text)


def test_with_no_keyword_every_clause_must_be_a_remark():
    assert only_remarks("the old site was slow, who built it")
    assert not only_remarks("the old site was slow, take it down")
    assert not only_remarks("")
