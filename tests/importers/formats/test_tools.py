import pytest

from routekit.importers.conversion.parameters import as_parameters
from routekit.table.fields.parameters import argument_errors

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOL = {"name": "weather", "description": "查天气: today's forecast"}
MCP = TOOL | {"inputSchema": SCHEMA, "annotations": None}


@pytest.mark.parametrize(
    "source",
    [
        {"tools": [MCP]},
        {"jsonrpc": "2.0", "id": 1, "result": {"tools": [MCP]}},
        [{"type": "function", "function": TOOL | {"parameters": SCHEMA}}],
        [{"type": "function", "strict": True, "parameters": SCHEMA} | TOOL],
        {"model": "m", "functions": [TOOL | {"parameters": SCHEMA}]},
        [TOOL | {"input_schema": SCHEMA}],
    ],
)
def test_every_shape_gives_the_same_dangerous_route(project, source):
    summary = project.take("tools.json", source)
    [route] = project.routes.values()
    assert (route.id, route.kind, route.risk) == ("weather", "tool", "dangerous")
    assert (route.description, route.parameters) == (TOOL["description"], SCHEMA)
    assert "1 marked dangerous" in summary
    assert "查天气" in project.text


def test_hints_lower_the_risk_only_when_trusted(project):
    hints = {
        "look": {"readOnlyHint": True},
        "add": {"destructiveHint": False},
        "both": {"readOnlyHint": True, "destructiveHint": True},
        "vague": {"readOnlyHint": "true"},
        "mute": {},
    }
    tools = [TOOL | {"name": name, "annotations": own} for name, own in hints.items()]
    project.take("t.json", tools)
    assert {route.risk for route in project.routes.values()} == {"dangerous"}
    project.take("t.json", tools, "--trusted")
    assert [project.routes[name].risk for name in hints] == ["read", "write", *["dangerous"] * 3]


def test_nothing_is_dropped_silently(project):
    tools = [TOOL, TOOL, {"name": "a\nb"}, {"name": "010"}, {"type": "web_search"}]
    summary = project.take("t.json", {"tools": tools, "nextCursor": "2"})
    assert set(project.routes) == {"weather", "weather_2", "a b", "010"}
    for said in ("`weather_2`", "010 has no description", "`web_search`", "only one page"):
        assert said in summary


@pytest.mark.parametrize(
    ("given", "good", "bad"),
    [
        ({"type": "STRING", "nullable": True}, None, 1),
        ({"type": "float", "minimum": 0, "exclusiveMinimum": True}, 0.5, 0),
        ({"type": "array", "items": [{"type": "integer"}], "additionalItems": False}, [1], [1, 2]),
        ({"type": "string", "pattern": r"^[\u4e00-\u9fa5]+$"}, "北京", "x"),
        ({"type": "object", "properties": {"a": {"required": True}}}, {"a": 1}, {}),
        ({"type": "object", "properties": []}, {"a": 1}, 1),
    ],
)
def test_other_dialects_keep_their_meaning(given, good, bad):
    notes = []
    schema = as_parameters({"properties": {"x": given}}, "tool", notes)
    assert argument_errors(schema, {"x": good}) == notes == []
    assert argument_errors(schema, {"x": bad})


def test_openapi_s_example_becomes_one_of_examples():
    schema = as_parameters({"properties": {"x": {"example": "A1"}}}, "tool", [])
    assert schema["properties"]["x"] == {"examples": ["A1"]}


def test_a_keyword_that_cannot_be_enforced_costs_only_itself(project):
    properties = {
        "a": {"type": "string", "pattern": "^(?!x)"},
        "b": {"$ref": "other.json"},
        "c": "string",
        "title": {"title": "Title", "type": "string"},
    }
    summary = project.take("t.json", [TOOL | {"parameters": {"properties": properties}}])
    kept = {"a": {"type": "string"}, "b": {}, "c": {}, "title": {"type": "string"}}
    assert project.routes["weather"].parameters["properties"] == kept
    assert summary.count("is not checked") == 3


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('[\n{"name": "a"},]', "t.json:2: invalid JSON"),
        ('[{"name": "a", "name": "b"}]', "repeated key `name`"),
        ('[{"name": "a"}, {"description": "b"}]', "t.json[1]: a tool has no `name`"),
        ('[{"name": "\\ud800"}]', "surrogate"),
        ('{"tools": []}', "holds no tools"),
        ('{"swagger": "1.2"}', "Swagger 2"),
        ("3", "nothing here can be imported"),
        pytest.param("[" * 100_000, "nested more than", id="deep"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(project, content, said):
    assert said in project.take("t.json", content, status=2)
    assert not project.output.exists()


def test_the_real_command_writes_a_table_that_routes(routekit, tmp_path):
    (tmp_path / "t.yaml").write_text("- {name: weather, description: Get the forecast}\n")
    assert routekit("import", "t.yaml", "-o", "routes/t.yaml").returncode == 0
    (tmp_path / "routes/settings.yaml").write_text("settings: {encoder: none}")
    assert '"outcome": "confirm"' in routekit("route", "get the forecast", "--json").stdout


@pytest.mark.parametrize("name", ["tools.jsonl", "tools.json"])
def test_tools_one_to_a_line(project, name):
    lines = (
        '{"name": "a", "description": "A.", "inputSchema": {"properties": {"userId": {}}}}\r\n\r\n'
        '{"type": "function", "function": {"name": "b", "description": "B."}}\r\n'
    )
    project.take(name, lines)
    assert {r.id: list(r.properties) for r in project.table.routes} == {"a": ["userId"], "b": []}
    assert f"{name}:4: a tool has no `name`" in project.take(name, lines + "{}", status=2)
