import random

import pytest

from routekit import Router, Turn
from routekit.store import sessions
from tests.routing.library import document, library, talk

RENEW = "renew B101 for 2 weeks"
CALL = ("confirm", "renew_loan", {"book": "B101", "weeks": 2})


def call(decision):
    return decision.outcome, decision.route, decision.arguments


@pytest.mark.parametrize(
    "yes", "yes|Yep, go ahead!|👍|yes, renew B101|ok, 2 weeks|嗯|好的，执行吧|没问题".split("|")
)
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


@pytest.mark.parametrize(
    "text",
    """yes?|yeah no|ok wait|yes, if it is free|ok but later|yes, B102|yes, 3 weeks
    |sure, and B102 too|ok, thanks|he said yes|yes, cancel|not sure|ok, renewed|yes, close my card
    |好的，谢谢|好贵|是吗
    |correct it|it works|没问题了
    |可以吗|我确认一下|对了|行了|是我|好，不过等会|嗯……|不确认|好，改成3周|对不起""".split("|"),
)
def test_a_yes_that_is_not_plain_confirms_nothing(text):
    assert not talk(RENEW, text.strip()).confirmed


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("yes but make it 3", {"weeks": 3}),
        ("no, 3 weeks", {"weeks": 3}),
        ("周数改成3", {"weeks": 3}),
        ("3 is fine", {"weeks": 3}),
        ("actually renew it for 3 weeks", {"weeks": 3}),
        ("sorry, I meant B102", {"book": "B102"}),
        ("行，不过改成三周吧", {"weeks": 3}),
        ("不是B101，是B102", {"book": "B102"}),
    ],
)
def test_a_changed_value_asks_again(text, change):
    changed, expected = talk(RENEW, text), ("confirm", "renew_loan", CALL[2] | change)
    assert (call(changed), changed.confirmed) == (expected, False)
    agreed = talk(RENEW, text, "yes")
    assert (call(agreed), agreed.confirmed) == (expected, True)


def test_a_no_may_give_the_right_choice():
    decision = talk("reserve B101 at north", "not the north, the harbour")
    assert decision.arguments == {"book": "B101", "branch": "harbour"}


def test_a_yes_that_picks_a_route_does_not_confirm_it():
    history = [Turn("B101 at north", offered=("place_hold", "hours"), named=1)]
    picked = library().route("yes", history)
    assert (picked.outcome, picked.route, picked.confirmed) == ("confirm", "place_hold", False)
    assert library().route("yes", [*history, Turn.after(picked)]).confirmed


def test_a_history_of_texts_and_routes_confirms_once():
    history = [{"text": RENEW, "route": "renew_loan"}]
    decision = library().route("yes", history)
    assert (call(decision), decision.confirmed) == (CALL, True)
    assert not library().route("yes", [*history, {"text": "yes", "route": "renew_loan"}]).confirmed


@pytest.mark.parametrize("arguments", [{"book": "B101"}, {"book": "B101", "weeks": "many"}])
def test_a_call_from_a_careless_history_is_checked(arguments):
    decision = library().route("yes", [Turn(RENEW, "renew_loan", arguments)])
    assert (decision.confirmed, decision.missing) == (False, ("weeks",))


def test_the_calls_of_one_text_are_confirmed_one_at_a_time():
    both = f"{RENEW}, then close my card"
    first = talk(both, "yes")
    assert (call(first), first.confirmed) == (CALL, True)
    assert [(part.route, part.confirmed) for part in first.also] == [("close_card", False)]
    assert first.question == first.also[0].question
    second = talk(both, "yes", "yes")
    assert (second.route, second.confirmed, second.also) == ("close_card", True, ())
    for reply in ("make it 3", "hmm, 3 would be safer", "no"):
        assert [part.route for part in talk(both, reply).also] == ["close_card"]
    assert not talk(both, "opening hours").also


@pytest.mark.parametrize(("answer", "value"), [("yes", True), ("no", False), ("不用", False)])
def test_a_yes_or_a_no_may_be_the_value_that_was_asked_for(answer, value):
    table = document()
    table["routes"][2]["parameters"] = {
        "required": ["erase"],
        "properties": {"erase": {"type": "boolean"}},
    }
    router = Router.load(table)
    answered = talk("close my card", answer, router=router)
    assert (answered.arguments, answered.confirmed) == ({"erase": value}, False)
    agreed = talk("close my card", answer, "yes", router=router)
    assert (agreed.arguments, agreed.confirmed) == ({"erase": value}, True)
    assert talk("close my card", answer, "no", router=router).route is None


def test_a_route_that_cancels_is_agreed_to_in_its_own_word():
    router = Router.load(
        {
            "settings": {"encoder": "none"},
            "routes": [{"id": "end_plan", "keywords": ["cancel", "取消"], "risk": "write"}],
        }
    )
    assert talk("cancel my plan", "yes, cancel it", router=router).confirmed
    assert talk("取消套餐", "确认取消", router=router).confirmed
    assert not talk("cancel my plan", "cancel", router=router).confirmed


def test_a_yes_after_expiry_confirms_nothing(monkeypatch):
    library().route(RENEW, session="late")
    monkeypatch.setattr(sessions, "LIFETIME_SECONDS", 0)
    assert not library().route("yes", session="late").confirmed


def test_only_the_call_that_was_just_shown_is_ever_confirmed():
    texts = [RENEW, "renew B102", "reserve B103", "close my card", "where is B104", "renew it"]
    texts += ["yes", "好的", "yes", "ok, 3", "no", "4", "north", "B105", "thanks", "the first one"]
    rng, confirmations = random.Random(0), 0
    for _ in range(60):
        history, before = [], None
        for text in rng.choices(texts, k=12):
            decision = library().route(text, history)
            if decision.confirmed:
                confirmations += 1
                assert call(decision) == call(before)
                assert (before.confirmed, before.missing, decision.missing) == (False, (), ())
            history.append(Turn.after(before := decision))
    assert confirmations > 10
