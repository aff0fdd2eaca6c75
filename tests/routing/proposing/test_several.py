import pytest

from routekit.core.request import Request
from tests.routing.dialogues import converse, describe, read, router


@pytest.mark.parametrize(("text", "expected"), read("several.txt"))
def test_only_several_requests_are_split(text, expected):
    assert describe(converse(text)) == expected


def test_each_part_keeps_the_users_spelling_and_passes_the_gate():
    decision = router().route("Track Ａ１００１，然後幫我註銷").to_dict()
    assert (decision["route"], decision["outcome"]) == ("track", "matched")
    [further] = decision["also"]
    assert (further["text"], further["outcome"]) == ("幫我註銷", "confirm")


def test_a_part_for_an_excluded_route_is_refused_alone():
    decision = router().route("track A1001 and then refund it", max_risk="read")
    assert describe(decision) == "track order_id=A1001 + -"


@pytest.mark.parametrize(
    "text",
    [
        "remind me to track the parcel and then send the invoice",
        "translate this: track the parcel and send the invoice",
        "提醒我查物流，再开发票",
        'what does "track it and then send the invoice" mean',
    ],
)
def test_a_message_is_not_split(text):
    assert not router().route(text).also


@pytest.mark.parametrize("text", ["查下物流，再开张发票", "track A1001 and A2002"])
def test_splitting_can_be_switched_off(text):
    decision = router().decide(Request(text, split=False))
    assert not decision.also
    assert not decision.arguments
