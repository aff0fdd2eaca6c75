from dataclasses import replace

import pytest

from routekit import Candidate, Decision, Router, TableError
from routekit.core.request import Request
from routekit.routing.deciding.questions import with_questions
from tests.routing.library import document, library, talk


@pytest.mark.parametrize(
    ("texts", "question"),
    [
        (["where is B101"], None),
        (["what a lovely day"], None),
        (["renew B101 for 2 weeks", "yes"], None),
        (["renew B101"], "What should I use for “Number of weeks”?"),
        (["reserve B101"], "What should I use for “Branch”: north or harbour?"),
        (["预约 B101"], "请问“分馆”是north还是harbour？"),
        (
            ["renew B101 for 2 weeks"],
            "Shall I go ahead with “Renew a loan” (Book number: B101; Number of weeks: 2)?",
        ),
        (["预约 B101", "north"], "确认要执行“预约”（Book number：B101；分馆：north）吗？"),
        (["帮我注销"], "确认要执行“注销借书证”吗？"),
        (["close my card"], "Shall I go ahead with “close my card”?"),
        (["where is B101, then close my card"], "Shall I go ahead with “close my card”?"),
    ],
)
def test_the_question_is_made_from_descriptions_in_the_users_language(texts, question):
    assert talk(*texts).to_dict()["question"] == question


def test_a_question_shows_no_secret():
    decision = talk("pay for B101 with pin 4821")
    assert decision.arguments["pin"] == "4821"
    assert "4821" not in decision.question


def test_only_real_rivals_are_named():
    ranked = [("renew_loan", 0.5), ("place_hold", 0.3), ("hours", 0.01)]
    unsure = Decision("clarify", candidates=tuple(Candidate(*each) for each in ranked))

    def asked(decision):
        return with_questions(library().table, Request("that book"), decision).question

    assert asked(unsure) == "Which do you mean: (1) “Renew a loan” or (2) “Reserve a book”?"
    alone = replace(unsure, candidates=unsure.candidates[::2])
    assert asked(alone) == "Do you mean “Renew a loan”?"


def worded(questions):
    table = document()
    table["routes"][3]["questions"] = questions
    return Router.load(table)


def test_a_table_gives_its_own_wording():
    router = worded(
        {
            "confirm": {"en": "Keep {book} for {weeks} more weeks?", "zh": "续借 {book}？"},
            "missing": {"weeks": "For how long?"},
        }
    )
    assert router.route("renew B101").question == "For how long?"
    assert router.route("renew B101, 2 weeks").question == "Keep B101 for 2 more weeks?"
    # What the wording leaves out is still shown, since a yes agrees to it.
    assert router.route("续借 B101 2周").question == "续借 B101？ (Number of weeks：2)"


@pytest.mark.parametrize("questions", [{"confirm": "For {week}?"}, {"missing": {"week": "?"}}])
def test_a_wording_names_only_parameters(questions):
    with pytest.raises(TableError, match="`questions` names `week`"):
        worded(questions)
