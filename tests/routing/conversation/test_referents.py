import pytest

from tests.routing.library import talk


@pytest.mark.parametrize(
    "texts",
    [
        ["where is B101", "renew it"],
        ["where is B101", "thanks", "renew that book"],
        ["opening hours for collecting B101", "renew it"],
        ["B101在哪", "把它续借一下"],
        ["B101在哪", "帮我续借"],
        ["reserve B101 at north", "no, renew instead"],
    ],
)
def test_a_pronoun_stands_for_the_thing_named_before(texts):
    decision = talk(*texts)
    assert (decision.route, decision.arguments) == ("renew_loan", {"book": "B101"})


@pytest.mark.parametrize(
    "texts",
    [
        ["where is B101", "renew a book"],
        ["where is B101", "renew the other one"],
        ["where is B101", "the atlas is overdue. renew it"],
        ["where is B101", "renew X77 and keep it"],
        ["where is B101 and B102", "renew it"],
        ["where is B101", "opening hours", "renew it"],
        ["where is B101", "never mind", "renew it"],
        ["B101在哪", "续借另一本"],
    ],
)
def test_in_doubt_the_value_is_missing(texts):
    decision = talk(*texts)
    assert (decision.route, decision.missing[0]) == ("renew_loan", "book")
