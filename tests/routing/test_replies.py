import pytest

from tests.routing.library import library, talk

RENEW = "renew B101 for 2 weeks"
CALL = ("confirm", "renew_loan", {"book": "B101", "weeks": 2})


def call(decision):
    return decision.outcome, decision.route, decision.arguments


@pytest.mark.parametrize("yes", ["yes", "Yep, go ahead!", "👍", "嗯", "好的，执行吧", "没问题"])
def test_a_plain_yes_confirms_the_call_that_was_shown(yes):
    decision = talk(RENEW, yes)
    assert (call(decision), decision.confirmed) == (CALL, True)


@pytest.mark.parametrize("no", ["no", "no wait, don't", "nah, leave it", "算了，先不动了", "不要"])
def test_a_no_drops_the_call(no):
    assert talk(RENEW, no).route is None
    assert talk(RENEW, no, "yes").route is None


@pytest.mark.parametrize(
    "texts",
    [
        ["yes"],
        [RENEW],
        ["renew B101", "yes"],
        [RENEW, "yes", "yes"],
        [RENEW, "opening hours", "yes"],
        ["where is B101", "yes"],
    ],
)
def test_a_yes_with_nothing_pending_confirms_nothing(texts):
    assert not talk(*texts).confirmed


def test_a_yes_passes_the_gate():
    decision = library().route("yes", [{"text": RENEW, "route": "renew_loan"}], max_risk="read")
    assert (decision.route, decision.confirmed) == (None, False)
