import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from routekit import RoutekitError, Router
from routekit.core.table import Route
from routekit.routing.selection.definitions import MCP_TOOLS, ToolNames, description, input_schema

ids = st.text(min_size=1, max_size=200) | st.text("ab_/ 1", min_size=1, max_size=4)


@given(st.sets(ids | st.sampled_from(sorted(MCP_TOOLS)), max_size=30))
def test_names_are_valid_distinct_and_lead_back(routes):
    names = ToolNames(routes)
    for route in routes:
        name = names.name(route)
        assert re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,63}", name)
        assert name not in MCP_TOOLS
        assert names.route(name) == route
        assert ToolNames([route]).name(route) == name


def test_a_valid_id_keeps_its_name_even_against_a_generated_one():
    taken = ToolNames(["a/b"]).name("a/b")
    names = ToolNames(["a/b", taken])
    assert names.name(taken) == taken
    assert names.route(names.name("a/b")) == "a/b"


def test_both_formats_and_the_way_back():
    parameters = {"type": "object", "required": ["city"], "properties": {"city": {}}}
    route = {"id": "天气/查询", "description": "Forecast.", "parameters": parameters}
    router = Router.load({"settings": {"encoder": "none"}, "routes": [route]})
    (tool,) = router.select_tools("forecast")
    head = {"name": tool["function"]["name"], "description": "天气/查询\nForecast."}
    assert tool == {"type": "function", "function": {**head, "parameters": parameters}}
    assert router.route_of_tool(head["name"]) == "天气/查询"
    tool["function"]["parameters"]["properties"].clear()
    assert router.select_tools("x", format="anthropic") == [{**head, "input_schema": parameters}]
    with pytest.raises(RoutekitError, match="unknown tool `invented`"):
        router.route_of_tool("invented")
    with pytest.raises(RoutekitError, match="unknown format `gemini`"):
        router.select_tools("forecast", format="gemini")


def test_a_description_is_never_empty():
    assert description(Route("a", examples=("hi", "yo")), "a") == "For requests like: hi; yo"
    assert description(Route("a", patterns=("x",), not_for="Bills."), "a") == "a\nNot for: Bills."


def test_schemas_become_one_plain_object():
    assert input_schema(Route("a")) == {"type": "object", "properties": {}}
    parameters = {
        "$defs": {"base": {"required": ["key"], "properties": {"key": {"secret": True}}}},
        "properties": {"secret": {"type": "array"}},
        "allOf": [{"$ref": "#/$defs/base"}],
        "oneOf": [
            {"required": ["id"], "properties": {"id": {"type": "integer"}}},
            {"properties": {"id": {"type": "string"}}},
        ],
    }
    schema = input_schema(Route("a", parameters=parameters))
    assert schema.keys() == {"$defs", "type", "properties", "required"}
    assert schema["required"] == ["key"]
    assert schema["properties"]["key"] == {}
    assert schema["properties"]["secret"] == {"type": "array", "items": {}}
    valid = Draft202012Validator(schema).is_valid
    assert [valid({"key": "k", "id": value}) for value in (1, "a", None)] == [True, True, False]


def test_parameter_names_that_anthropic_refuses_are_changed_and_changed_back():
    names = ["城市", "日期", "filter[id]", "$top", "x" * 65, "plain"]
    properties = {name: {"type": "string"} for name in names}
    properties["plain"] = {"$ref": "#/properties/城市"}
    parameters = {"type": "object", "required": names, "properties": properties}
    route = {"id": "look", "description": "Look.", "risk": "read", "parameters": parameters}
    with Router.load({"settings": {"encoder": "none"}, "routes": [route]}) as router:
        router.handler("look")(lambda **arguments: arguments)
        schema = router.select_tools("look", format="anthropic")[0]["input_schema"]
        assert all(re.fullmatch(r"[a-zA-Z0-9_.-]{1,64}", name) for name in schema["properties"])
        given, own = dict(zip(schema["properties"], names, strict=True)), {n: n for n in names}
        Draft202012Validator(schema).validate(given)
        assert router.arguments_of_tool("look", given) == own
        assert router.call("look", given).answer == router.call("look", own).answer == own
        assert router.select_tools("look")[0]["function"]["parameters"] == parameters
