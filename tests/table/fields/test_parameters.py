import pytest

from routekit.core.errors import RoutekitError
from routekit.table.fields.parameters import argument_errors
from routekit.table.fields.patterns import compile_pattern

SCHEMA = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "type": "object",
    "required": ["id"],
    "properties": {
        "id": {"type": "string", "pattern": "^(A+)+$"},
        "amount": {"type": "number"},
        "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}},
        "labels": {"type": "object"},
        "parent": {"$ref": "#"},
    },
    "$defs": {"line": {"properties": {"sku": {"type": "string"}}}},
}


def test_valid_arguments():
    assert argument_errors(SCHEMA, {"id": "A", "lines": [{"sku": "x"}], "labels": {"k": 1}}) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"admin": True}, "`admin`: not a declared argument"),
        ({"lines": [{"price": 0}]}, "`lines.0.price`: not a declared argument"),
        ({"amount": True}, "not of type 'number'"),
        ({"amount": float("nan")}, "finite"),
        ({"id": "a"}, "does not match"),
        ({"id": "A\n"}, "does not match"),
        ({"parent": {"id": "A" * 60 + "!"}}, "does not match"),
        ({"id": "\udcff"}, "plain JSON"),
    ],
)
def test_faults(arguments, message):
    [error] = argument_errors(SCHEMA, arguments, partial=True)
    assert message in error


def test_partial_excuses_only_what_is_absent():
    either = {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}
    for schema in (SCHEMA, either):
        assert argument_errors(schema, {})
        assert argument_errors(schema, {}, partial=True) == []


def test_other_keys_must_be_allowed_explicitly():
    assert argument_errors(None, {"x": 1})
    assert argument_errors({"type": "object"}, {"x": 1})
    assert not argument_errors({"additionalProperties": True}, {"x": 1})
    assert not argument_errors({"allOf": [{"properties": {"x": {}}}]}, {"x": 1})
    patterned = {"patternProperties": {r"^\p{Han}$": {}}, "additionalProperties": False}
    assert argument_errors(patterned, {"字": 1, "x": 1}) == ["`x`: not a declared argument"]


def test_a_reference_never_leaves_the_schema(tmp_path):
    (tmp_path / "other.json").write_text("{}")
    schema = {"properties": {"x": {"$ref": (tmp_path / "other.json").as_uri()}}}
    assert "not a schema within" in argument_errors(schema, {"x": 1})[0]


def test_deep_arguments_are_a_fault():
    arguments = {"id": "A"}
    for _ in range(600):
        arguments = {"id": "A", "parent": arguments}
    assert "too deeply" in argument_errors(SCHEMA, arguments)[0]


def test_patterns_ignore_case_and_fail_quietly(capfd):
    assert compile_pattern(r"\bsql\b").search("用SQL查")
    with pytest.raises(RoutekitError, match="invalid pattern"):
        compile_pattern("(")
    assert capfd.readouterr().err == ""
