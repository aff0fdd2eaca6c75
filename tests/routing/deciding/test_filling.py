import pytest

from routekit import Router
from tests.routing.dialogues import converse, describe, read, router


@pytest.mark.parametrize(("text", "expected"), read("arguments.txt"))
def test_arguments_are_found_with_no_model(text, expected):
    assert describe(converse(text)) == expected


def test_values_have_their_types_and_defaults_are_added():
    decision = router().route("北京到上海的机票，两张")
    assert decision.arguments == {"origin": "北京", "destination": "上海", "seats": 2}
    assert router().route("weather in York").arguments == {"city": "York", "unit": "celsius"}


def test_a_negated_default_is_not_added():
    assert router().route("weather in York, not in celsius").arguments == {"city": "York"}


def test_a_refused_route_has_no_arguments():
    for decision in (
        router().route("refund A1001", max_risk="read"),
        router().route("please do not reverse this charge on A1001"),
    ):
        assert (decision.route, decision.arguments, decision.missing) == (None, {}, ())


def test_a_choice_inside_another_value_is_not_taken():
    parameters = {"properties": {"by": {"enum": ["month", "region"]}, "period": {"type": "string"}}}
    route = {"id": "sales", "keywords": ["sales"], "parameters": parameters}
    sales = Router.load({"routes": [route | {"extract": {"period": "last month"}}]})
    assert sales.route("sales by region last month").arguments == {
        "by": "region",
        "period": "last month",
    }


def test_arguments_belong_to_the_route_that_is_asked_for():
    text = "don't give me my money back for $20, has A1001 shipped yet"
    assert describe(router().route(text)) == "track order_id=A1001"


@pytest.mark.parametrize(
    ("parameters", "arguments"),
    [
        ({"properties": {"code": {"type": "string"}}}, {"code": "A1001"}),
        ({"properties": {"code": {"type": "string", "maxLength": 3}}}, {}),
        ({"properties": {"code": {"type": "string"}}, "maxProperties": 0}, {}),
    ],
)
def test_text_is_checked_against_any_limit_on_it(parameters, arguments):
    route = {"id": "find", "keywords": ["find"], "extract": {"code": r"A\d+"}}
    finder = Router.load({"routes": [route | {"parameters": parameters}]})
    assert finder.route("find A1001").arguments == arguments


@pytest.mark.parametrize(("encoder", "arguments"), [("english", {"children": 3}), ("none", {})])
def test_the_encoder_tells_numbers_apart_where_no_name_is_said(encoder, arguments):
    counts = {name: {"type": "integer"} for name in ("adults", "children")}
    parameters = {"required": ["adults"], "properties": counts}
    route = {"id": "book", "keywords": ["book"], "parameters": parameters}
    booking = Router.load({"settings": {"encoder": encoder}, "routes": [route]})
    assert booking.route("book 3 kids in").arguments == arguments
