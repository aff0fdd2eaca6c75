import pytest

from routekit.core.errors import Location, RoutekitError
from routekit.table.limits import MAX_VALUES
from routekit.table.syntax.json_text import parse_json


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"a": 1,\n}', "remove the comma"),
        ("\n```json\n{}", "f:2: invalid JSON .* Markdown fence"),
        ('{"a": 1', "ends too early"),
        ('{"a": 1, "b": 2, "b": 3}', "repeated key `b`"),
        ("[1e999]", "not a finite number"),
        ("[" + "[]," * MAX_VALUES + "1]", "values in one file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_its_cause(text, message):
    with pytest.raises(RoutekitError, match=message):
        parse_json(text, Location("f"))
