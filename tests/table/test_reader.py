import dataclasses
import json
import subprocess
import sys

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from routekit.core.errors import TableError
from routekit.core.table import Keyword, Route, Settings
from routekit.system.files import MAX_BYTES, SourceFile
from routekit.table.build import build_table
from routekit.table.limits import MAX_FAULTS
from routekit.table.reader import load_table, parse_table
from routekit.table.schema import TABLE_SCHEMA, load_schema
from routekit.table.source import TableSource, read_source

ROUTE = "routes:\n  - id: a\n    description: d\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    def write(text, name="t.yaml"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write


def faults(source):
    with pytest.raises(TableError) as caught:
        load_table(source)
    return caught.value.lines()


def test_scalars_take_the_type_of_their_place(write):
    text = """
        settings: {encoder: Default, top_k: 03, traces: {text: no}}
        routes:
          - id: 12306
            keywords: [no, on, 010, null, 12:30, {text: 1.10, weight: 2}]
            fallback:
            parameters:
              properties:
                code: {enum: [no, 010], type: string, default: 010}
                size: {type: [integer, null], enum: [010, null]}
        """
    table, _ = load_table(write(text))
    route = table.by_id["12306"]
    assert [keyword.text for keyword in route.keywords[:5]] == ["no", "on", "010", "null", "12:30"]
    assert route.keywords[5] == Keyword("1.10", 2)
    assert route.fallback is None
    assert route.parameters["properties"] == {
        "code": {"enum": ["no", "010"], "type": "string", "default": "010"},
        "size": {"type": ["integer", "null"], "enum": [10, None]},
    }
    assert (table.settings.encoder, table.settings.top_k) == ("Default", 3)
    assert table.settings.traces.text is False


@pytest.mark.parametrize(
    ("tail", "line", "message"),
    [
        ("    keyword: [x]", 4, "unknown key `keyword`: did you mean `keywords`?"),
        ("    utterances: [x]", 4, "unknown key `utterances`: use one of id, kind"),
        ("    Examples: [x]", 4, "did you mean `examples`?"),
        ("    risk: Dangerous", 4, "did you mean `dangerous`?"),
        ("    description: e", 4, "repeated key `description` (first on line 3)"),
        ("  - {id: a, description: e}", 4, "repeated id `a` (first at t.yaml:2)"),
        ("  - id: b", 4, "nothing says which requests"),
        ("  - description: e", 4, "has no `id`"),
        ('  - {id: "b\\n", description: e}', 4, "one line"),
        ("    keywords:\n      - x\n      - ' '", 6, "is empty"),
        ("    keywords: 退款", 4, "not a list"),
        ("    examples:\n      - note: this", 5, "single quotes"),
        ("    examples:\n      - x\n        - y", 6, "continues the text above"),
        ("    fallback: aa", 4, "unknown route `aa` in `fallback`: did you mean `a`?"),
        ("    fallback: b\n  - {id: b, description: e, fallback: a}", 5, "a -> b -> a"),
        ("    patterns: ['(?<=a)b']", 4, "lookbehind"),
        ("    patterns: ['[\\u4e00]']", 4, "\\p{Han}"),
        ('    patterns: ["\\d+"]', 4, "single quotes"),
        ("    handler: {python: 'm:f'}", 4, "a `handler` with no `risk`"),
        ("    priority: 1e999", 4, "not a number"),
        ("    parameters: {properties: {x: {type: str}}}", 4, "did you mean `string`?"),
        ("    parameters: {properties: {x: {$ref: other.json}}}", 4, "not a schema within"),
        ("    parameters: {$ref: '#'}", 4, "back to itself"),
        ("    parameters: {properties: {x: {}}}\n    extract: {y: a}", 5, "does not declare"),
        ("    risk: write\nsettings: {default_route: a}", 5, "would offer the write route"),
        ("    risk：write", 4, "full-width colon"),
        ("  - id:\xa0b", 4, "ordinary space"),
        ("  - id：b", 4, "full-width colon"),
        ("\u3000\u3000risk: write", 4, "full-width or no-break space"),
        ("\trisk: write", 4, "tab"),
        ("    keywords: [*退款*]", 4, "single quotes"),
        ('    not_for: "\\ud83d\\ude00"', 4, "write the character itself"),
        ("    not_for: !!bool x", 4, "YAML tag"),
        ("    not_for: \x1b", 4, "U+001B"),
        ("    keywords: &k [*k]", 4, "what holds it"),
        ("---\nroutes: []", 5, "second YAML document"),
        ("    imported: " + "[" * 50_000, 4, "levels deep"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_names_its_line_and_cause(write, tail, line, message):
    [fault] = faults(write(f"{ROUTE}{tail}\n"))
    assert fault.startswith(f"t.yaml:{line}: ")
    assert message in fault


def test_all_faults_come_at_once(write):
    write(ROUTE + "    risk: high\n    fallback: nobody\nsettings: {top_k: 0}\n", "t/a.yaml")
    write("settings: {}\nroutes: [{id: a, keywords: ['']}]\n", "t/b.yaml")
    places = [fault.split(": ")[0].removeprefix("t/") for fault in faults("t")]
    assert places == ["a.yaml:4", "a.yaml:5", "a.yaml:6", "b.yaml:1", "b.yaml:2", "b.yaml:2"]


def test_unreadable_tables(write, folder):
    assert "no route table" in faults("absent")[0]
    assert "no routes" in faults(write("# nothing\n"))[0]
    assert faults(write((ROUTE + "    not_for: 退款").encode("gbk")))[0].startswith(
        "t.yaml:4: the text is not UTF-8"
    )
    with (folder / "t.yaml").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "larger than" in faults("t.yaml")[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROUTE + "    examples:\n    - order #12 is late\n", ":5: ` #` starts a comment"),
        (ROUTE + "      risk:dangerous\n", ":4: the line is indented so far"),
        (ROUTE + "    examples:\n    - a\n    -退货\n", ":6: the item does not start with `- `"),
        (ROUTE + "    keywords: [{text: a，weight: 2}]\n", ":4: the comma before a key"),
        (ROUTE + "    examples:\n    - post to #general\n", ":5: ` #` starts a comment"),
        (ROUTE + "    not_for: 发到 #技术群\n", ":4: ` #` starts a comment"),
        (ROUTE + "    extract:\n      n: order #(\\d+)\n", ":5: ` #` starts a comment"),
        (ROUTE + "    examples:\n    - &nbsp shows up\n", ":5: `&nbsp` is read as a YAML anchor"),
        (ROUTE + "    examples: [send 1,000 yuan]\n", ":4: the comma in a number"),
        (ROUTE + "    examples: [1,000元]\n", ":4: the comma in a number"),
        (ROUTE + "    parameters: {title: a, b}\n", ":4: the comma before `b`"),
        (ROUTE + "    keywords: [a, refund\n               return]\n", ":4: no comma ends"),
        (ROUTE + "    keywords: [退款\r\n      退货]\n", ":4: no comma ends"),
        (ROUTE + "    examples: [\n      a,\n      b c\n\n      'd'\n    ]\n", ":6: no comma ends"),
        (ROUTE + "    examples: [\n      'a'\n      'b'\n    ]\n", ":5: no comma ends"),
        ("Our routes\n" + ROUTE, ":1: the line is neither a key nor an item"),
    ],
)
def test_a_slip_of_typing_is_named(write, text, message):
    [fault] = faults(write(text))
    assert message in fault


def test_a_long_item_that_is_plainly_wrapped_is_one(write):
    examples = [f"{'please ' * n}tell me where my parcel is" for n in range(30)]
    table = {"routes": [{"id": "a", "examples": examples}]}
    dumped = write(yaml.safe_dump(table, default_flow_style=None))
    assert list(load_table(dumped)[0].routes[0].examples) == examples
    typed = write(ROUTE + "    examples: [\n      a\n        b,\n      'c\n      d']")
    assert load_table(typed)[0].routes[0].examples == ("a b", "c d")


def test_real_comments_are_no_slip(write):
    text = (
        ROUTE + "    group: g #说明\n    priority: 2 #1st\n    not_for: n  #2\n    kind: tool # 3"
    )
    assert load_table(write(text))[0].routes[0].not_for == "n"


def test_used_anchors_lists_of_numbers_and_empty_values_are_no_slip(write):
    text = """
        routes:
          - {id: a, description: &same Two words, group: , priority: &spare 2}
          - {id: b, description: *same, parameters: {properties: {n: {enum: [5,100,200]}}}}
        """
    first, second = load_table(write(text))[0].routes
    assert first.description == second.description == "Two words"
    assert second.properties["n"]["enum"] == [5, 100, 200]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"examples": ["x" * 100_001]}, "at most 100000 characters"),
        ({"keywords": ["x" * 100_001]}, "at most 100000 characters"),
        ({"description": "x" * 100_001}, "at most 100000 characters"),
        ({"patterns": [r"\pL{100}"] * 100}, "instructions"),
        ({"priority": 1e308}, "or less"),
    ],
)
def test_a_route_past_a_limit_is_refused(fields, message):
    [fault] = faults({"routes": [{"id": "a", "description": "d"} | fields]})
    assert message in fault


def test_checking_stops_at_a_flood_of_faults():
    found = faults({"routes": [{"id": "a", "examples": [""] * 2 * MAX_FAULTS}]})
    assert len(found) == MAX_FAULTS + 1
    assert any("stopped after" in fault for fault in found)


def test_aliases_and_merges_work_within_a_limit(write):
    text = "routes:\n  - &a {id: a, description: d, priority: 3}\n  - {<<: *a, id: b}\n"
    assert load_table(write(text))[0].by_id["b"].priority == 3
    bomb = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    assert "aliases expand" in faults(write(bomb))[0]


def test_a_folder_is_one_table_that_knows_its_places(write, folder):
    write("out_of_scope: [z]\nsettings:\n  top_k: 2\n", "表/a.yml")
    write("routes:\n- id: r\n  examples:\n  - x\n  - y\nout_of_scope: [b]\n", "表/sub/B.YAML")
    write("not: [a table", "表/.hidden.yaml")
    table, places = load_table("表")
    assert table.base == folder
    assert str(places.route("r", "examples", 1)) == "表/sub/B.YAML:5"
    assert str(places.route("r", "keywords", 0)) == "表/sub/B.YAML:2"
    assert str(places.at("settings", "top_k")) == "表/a.yml:3"
    assert str(places.at("out_of_scope", table.out_of_scope.index("z"))) == "表/a.yml:1"


def test_the_fingerprint_follows_content_and_the_digest_bytes(write):
    first = write(ROUTE + "  - {id: b, description: e}\n", "first.yaml")
    text = "\ufeffroutes: # why\r\n- {description: e, id: b}\r\n- {id: a, description: d}\r\n"
    second = write(text, "second.yaml")
    as_dict = {"routes": [{"id": "a", "description": "d"}, {"id": "b", "description": "e"}]}
    assert len({load_table(source)[0].fingerprint for source in (first, second, as_dict)}) == 1
    assert load_table(write(ROUTE))[0].fingerprint != load_table(first)[0].fingerprint
    assert read_source(first).digest != read_source(second).digest


def test_a_dict_fault_names_the_way_to_it():
    [fault] = faults({"routes": [{"id": "a", "description": "d", "risk": "high"}]})
    assert fault.startswith("<dict>['routes'][0]['risk']: ")
    assert "not plain data" in faults({"routes": {1, 2}})[0]


def test_a_cached_document_builds_with_no_parser(write):
    source = read_source(write(ROUTE + "    extract: {n: '[0-9]+'}\n"))
    document, _ = parse_table(source)
    table = build_table(json.loads(json.dumps(document)), source.base)
    assert table == load_table("t.yaml")[0]
    assert table.routes[0].parameters["properties"] == {"n": {"type": "string"}}
    code = "import sys, routekit.table.build, routekit.cases; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"yaml", "jsonschema"} & set(loaded)


def test_the_schema_is_valid_described_and_agrees_with_the_data_types():
    jsonschema.Draft202012Validator.check_schema(json.loads(TABLE_SCHEMA.read_bytes()))

    def compare(schema, instance):
        for name, field in schema["properties"].items():
            assert field["description"]
            value = getattr(instance, name)
            if dataclasses.is_dataclass(value):
                compare(field, value)
            assert field.get("default", value) == value

    compare(load_schema()["$defs"]["route"], Route("a"))
    compare(load_schema()["$defs"]["settings"], Settings())


KEYS = st.sampled_from(
    "id description keywords text type properties enum default items anyOf $ref required "
    "parameters extract handler fallback weights dense".split()
)
VALUES = st.recursive(
    st.sampled_from([None, True, 0, -1.5, "", "a", "#", "string", "("]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, VALUES, max_size=3), VALUES)
def test_any_data_gives_a_table_or_faults(fields, settings):
    try:
        table, _ = load_table(
            {"routes": [{"id": "a", "examples": ["x"]} | fields], "settings": settings}
        )
    except TableError as error:
        explained = all(fault.fix and fault.location for fault in error.faults)
    else:
        explained = len(table.routes) == 1
    assert explained


@given(st.lists(st.sampled_from([*"\n\r\t :-[]{},'\"&*!|>#?\x85\u2028a：", "<<", "id", "    "])))
def test_any_text_gives_a_table_or_faults(pieces):
    file = SourceFile("t.yaml", (ROUTE + "".join(pieces)).encode())
    try:
        document, _ = parse_table(TableSource("t.yaml", (file,), "", None))
    except TableError as error:
        explained = all(fault.fix and fault.location.line for fault in error.faults)
    else:
        explained = "a" in [route["id"] for route in document["routes"]]
    assert explained


def test_a_control_character_in_a_fault_is_shown_escaped():
    (fault,) = faults({"routes": [{"id": "a", "description": "d", "risk": "x\x1b[2Jy"}]})
    assert "`x\\x1b[2Jy`" in fault
