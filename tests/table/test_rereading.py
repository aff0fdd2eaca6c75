import json
import random

import pytest
import yaml

from routekit.core.errors import TableError
from routekit.table import rereading
from routekit.table.reader import parse_table
from routekit.table.rereading import reread_table
from routekit.table.source import read_source

ROUTES = [
    {"id": f"r{n}", "description": f"退款 {n}\nand more", "examples": [f"one {n}", "two"]}
    for n in range(9)
]
TABLE = {"settings": {"top_k": 3}, "routes": ROUTES, "out_of_scope": ["a joke"]}
STYLES = {
    "block": yaml.safe_dump(TABLE, allow_unicode=True, sort_keys=False),
    "flow": "routes:\n" + "".join(f"  - {json.dumps(route)}\n" for route in ROUTES),
    "json": json.dumps(TABLE, indent=0),
    "one line": json.dumps(TABLE, ensure_ascii=False),
}
TYPED = [*"x7\n '\"#[]{},:|-", "", "", "\n- id: new\n", "\ngroups:\n  g: |\n", "\nout_of_scope:\n"]


def outcome(read, path):
    try:
        return read(read_source(path))
    except TableError as error:
        return list(error.lines())


def assert_as_fresh(path):
    fresh = outcome(lambda source: parse_table(source)[0], path)
    assert outcome(reread_table, path) == fresh
    return fresh


@pytest.mark.parametrize("style", STYLES)
def test_any_edit_gives_what_a_whole_reading_gives(style, tmp_path):
    rng, file, text, sound = random.Random(style), tmp_path / "t.yaml", STYLES[style], 0
    for _ in range(150):
        edited = text
        for _ in range(rng.choice([1, 1, 2])):
            at = rng.randrange(len(edited) + 1)
            edited = edited[:at] + rng.choice(TYPED) + edited[at + rng.choice([0, 0, 1, 70]) :]
        file.write_text(edited, "utf-8")
        if isinstance(assert_as_fresh(file), dict):
            text, sound = edited, sound + 1
    assert sound > 10


@pytest.mark.parametrize("style", STYLES)
def test_only_the_routes_around_an_edit_are_parsed(style, tmp_path, monkeypatch):
    (tmp_path / "other.yaml").write_text("routes: [{id: other, keywords: [more]}]")
    (tmp_path / "t.yaml").write_text(STYLES[style], "utf-8")
    reread_table(read_source(tmp_path))
    parsed, read = [], rereading.read_part
    monkeypatch.setattr(
        rereading, "read_part", lambda f, *a: parsed.append(f.text()) or read(f, *a)
    )
    (tmp_path / "t.yaml").write_text(STYLES[style].replace("one 4", "four"), "utf-8")
    assert assert_as_fresh(tmp_path)["routes"][5]["examples"] == ["four", "two"]
    assert [text.count("two") for text in parsed] == [4]


def test_an_edit_reaches_the_routes_that_an_alias_or_a_risk_rule_ties_to_it(tmp_path):
    routes = "".join(f"- {{id: r{n}, imported: {{from: s, name: t}}}}\n" for n in range(8))
    aliased = "".join(f"- {{id: a{n}, keywords: *k}}\n" for n in range(8))
    for text in (
        "risks: [{server: s, risk: write}]\nroutes:\n" + routes,
        "risks: [{server: s, risk: read}]\nroutes:\n" + routes,
        "routes:\n- {id: first, keywords: &k [pay]}\n" + aliased,
        "routes:\n- {id: first, keywords: &k [bill]}\n" + aliased,
        "routes:\n- {id: first, keywords: [bill]}\n" + aliased,
    ):
        (tmp_path / "t.yaml").write_text(text)
        assert_as_fresh(tmp_path)
