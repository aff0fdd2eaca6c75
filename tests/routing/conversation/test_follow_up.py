import pytest

from routekit import Router, Turn
from tests.routing.dialogues import converse, describe, read, router

OFFER = [Turn("A1001那个事", offered=("track", "invoice", "refund"))]


@pytest.mark.parametrize(("turns", "expected"), read("follow_ups.txt"))
def test_a_turn_is_read_with_its_history(turns, expected):
    assert describe(converse(turns)) == expected
    assert describe(converse(turns, bare=True)) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("the second one", "invoice"),
        ("2", "invoice"),
        ("option 1 please", "track"),
        ("The last one.", "refund"),
        ("ok, the first", "track"),
        ("第二个", "invoice"),
        ("选3吧", "refund"),
        ("最后一个", "refund"),
        ("前者", "track"),
        ("the invoice", "invoice"),
        ("我说的是物流", "track"),
    ],
)
def test_an_answer_completes_the_request_that_was_unclear(answer, expected):
    assert describe(router().route(answer, OFFER)) == f"{expected} order_id=A1001"


@pytest.mark.parametrize("answer", ["the fifth one", "not the third one", "yes", "都不是", "0"])
def test_what_picks_no_candidate_chooses_none(answer):
    assert router().route(answer, OFFER).route is None


def test_a_chosen_candidate_still_passes_the_gate():
    assert router().route("3", OFFER).outcome == "confirm"
    assert router().route("3", OFFER, max_risk="read").outcome == "no_match"


def test_candidates_are_worked_out_again_from_a_bare_history():
    tied = Router.load(
        {"routes": [{"id": name, "keywords": ["order"]} for name in ("cancel", "find")]},
        mode="rules",
    )
    asked = tied.route("my order")
    assert asked.outcome == "clarify"
    answer = tied.route("the second one", [{"text": "my order", "route": None}])
    assert (answer.route, answer.stage) == (asked.candidates[1].route, "context")


def test_a_follow_up_on_a_risky_route_asks_about_that_route_alone():
    decision = converse("refund A1001 >> and A2002?")
    assert decision.outcome == "clarify"
    assert [candidate.route for candidate in decision.candidates] == ["refund"]


@pytest.mark.parametrize("turn", ["and A2002?", "is it far away", "how much does a cat weigh"])
def test_confidence_is_that_of_the_first_candidate(turn):
    decision = converse(f"track A1001 >> {turn}")
    shares = [candidate.confidence for candidate in decision.candidates]
    assert decision.confidence == shares[0] == max(shares)
    assert sum(shares) <= 1.001


def test_a_follow_up_respects_the_limits():
    history = [Turn("track A1001", "track")]
    decision = router().route("and A2002?", history, allow=["invoice"])
    assert (decision.outcome, decision.candidates) == ("no_match", ())


def test_history_from_another_table_or_a_careless_caller_does_no_harm():
    history = [Turn("x" * 50_000, "gone"), Turn("track it", "track", {"order_id": 7, "admin": 1})]
    assert describe(router().route("track it again", history)) == "track order_id=?"


def test_only_recent_turns_are_read():
    history = [Turn("track A1001", "track"), *[Turn("thanks")] * 10]
    assert router().route("and A2002?", history).stage != "context"


def test_a_risky_route_that_is_asked_for_again_is_not_a_follow_up():
    note = {"id": "note", "keywords": ["remember"], "extract": {"text": "remember (.+)"}}
    notes = Router.load({"routes": [note | {"risk": "write"}]})
    first = notes.route("remember my size is 9")
    second = notes.route("remember I like tea", [Turn.after(first)])
    assert (second.outcome, second.arguments) == ("confirm", {"text": "I like tea"})


@pytest.mark.parametrize(
    ("answer", "expected"), [("zone Z123", "send"), ("postal code Z123", "zones")]
)
def test_a_keyword_may_name_the_awaited_parameter_unless_it_has_several_words(answer, expected):
    code = {"type": "string", "description": "The postal zone code", "pattern": r"^Z\d{3}$"}
    parameters = {"type": "object", "required": ["code"], "properties": {"code": code}}
    send = {"id": "send", "keywords": ["send"], "parameters": parameters}
    post = Router.load({"routes": [send, {"id": "zones", "keywords": ["zone", "postal code"]}]})
    assert post.route(answer, [Turn.after(post.route("send it"))]).route == expected
