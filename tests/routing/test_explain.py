import pytest

from routekit.core.errors import RequestError
from routekit.core.request import Request, Scope
from routekit.routing.explain import explain
from tests.routing.dialogues import CASES, router


def explained(text, why_not=None, **limits):
    request = Request(text, scope=Scope(**limits))
    return explain(router(), request, router().decide(request), why_not)


def test_the_nearest_example_is_shown_with_its_line():
    best = explained("has my package shipped").standings[0]
    assert best.candidate.scores.keys() == {"dense", "ngram", "bm25"}
    example, location = best.nearest[0]
    assert example in (CASES / "desk.yaml").read_text("utf-8").splitlines()[location.line - 1]


@pytest.mark.parametrize(
    ("text", "route", "limits", "cause"),
    [
        ("track it", "track", {}, "track was chosen"),
        ("track it and then refund it", "refund", {}, "refund was chosen"),
        ("track it", "hotel", {}, "rule score is 0, against 1 for track"),
        ("no refund, just track it", "refund", {}, "keyword refund is negated"),
        ("track it, then book a hotel, no refund", "refund", {}, "keyword refund is negated"),
        ("has my package shipped", "hotel", {}, "under the threshold of 0.6"),
        ("refund it", "refund", {"max_risk": "read"}, "not on offer"),
        ("do not erase my profile", "close_account", {}, "negated"),
    ],
)
def test_why_not_names_the_cause(text, route, limits, cause):
    assert cause in explained(text, route, **limits).why_not


def test_why_not_of_an_unknown_route_suggests_one():
    with pytest.raises(RequestError, match="refund"):
        explained("track it", "refnud")


def test_the_hits_of_every_request_are_shown():
    hits = explained("track it and then refund it").hits
    assert {hit.route for hit in hits} == {"track", "refund"}
