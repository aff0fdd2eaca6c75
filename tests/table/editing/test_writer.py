import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from routekit.core.errors import RoutekitError
from routekit.table.editing.dump import dump_inline, dump_yaml
from routekit.table.editing.writer import TableEditor
from routekit.table.syntax.nodes import parse_yaml
from routekit.table.syntax.values import to_value

BEFORE = """\
# 商店 😀
routes:
  - priority: 2
    id: a  # first
    examples:
      - 你好  # greeting
    risk: write  # gone
    keywords: [x, y]  # few
    description: |
      Two
      lines.

  # second
  - {id: b, description: d, priority: 3}
"""
AFTER = """\
# 商店 😀
routes:
  - id: a  # first
    examples:
      - 你好  # greeting
      - 'no'
    keywords: [x, y, 'p, q']  # few
    description: |
      Two
      lines.
    group: g

  # second
  - {id: b, description: e, examples: [退款]}

  - id: c
    keywords: [z]

settings:
  weights: {dense: 0.5}

out_of_scope:
  - joke
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "t.yaml"


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_edits_keep_comments_order_and_line_ends(file, mark, line_end):
    original = (mark + BEFORE.replace("\n", line_end)).encode()
    file.write_bytes(original)
    file.chmod(0o640)
    editor = TableEditor(file)
    editor.append_items("a", "examples", ["no"])
    editor.append_items("a", "keywords", ["p, q"])
    editor.append_items("b", "examples", ["退款"])
    first, second = routes = editor._holder("routes")["routes"]
    first["group"], second["description"] = "g", "e"
    del first["priority"], first["risk"], second["priority"]
    routes.append({"id": "c", "keywords": ["z"]})
    editor.set_setting("weights.dense", 0.5)
    editor.append_out_of_scope(["joke"])
    changes = editor.changes()
    assert f"+    group: g{line_end}" in changes.diff() or line_end == "\r"  # As in git: one line.
    assert file.read_bytes() == original
    changes.write()
    assert file.read_bytes().decode() == mark + AFTER.replace("\n", line_end)
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("settings:\n  confidence: 0.7  # why\n", "settings:\n  confidence: 0.8  # why\n"),
        ("settings: {top_k: 3}\n", "settings: {top_k: 3, confidence: 0.8}\n"),
        ("settings:\n", "settings:\n  confidence: 0.8\n"),
        ("settings:\n  top_k: 3", "settings:\n  top_k: 3\n  confidence: 0.8"),
    ],
)
def test_a_setting_is_set_where_it_lives(tmp_path, file, before, after):
    (tmp_path / "a.yaml").write_text(BEFORE, encoding="utf-8")
    file.write_text(before)
    editor = TableEditor(tmp_path)
    editor.set_setting("confidence", 0.8)
    assert editor.changes().texts == {file: after}


def test_unsafe_edits_are_refused(file):
    file.write_text("routes:\n- {id: a, examples: &e [x]}\n- {id: b, examples: *e}\n")
    shared, invalid, stale = (TableEditor(file) for _ in range(3))
    shared.append_items("a", "examples", ["y"])
    with pytest.raises(RoutekitError, match="anchor"):
        shared.changes()
    invalid.set_setting("default_route", "nobody")
    with pytest.raises(RoutekitError, match="unknown route"):
        invalid.changes()
    stale.append_items("b", "examples", ["y"])
    changes = stale.changes()
    assert "{id: b, examples: [x, y]}" in changes.texts[file]
    file.write_text("# newer")
    with pytest.raises(RoutekitError, match="changed after"):
        changes.write()
    assert file.read_text() == "# newer"


TEXTS = st.text() | st.sampled_from(
    ["no", "010", "1e3", "tRue", "~", "a: b", "- x", "a?", "名，type：x", "\u3000x: y"]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)


@given(VALUES)
@example([1e-07, 1e22, "=", "<<", "why?"])
def test_what_is_dumped_reads_back(value):
    forms = [(dump_yaml({"v": value}), value), (f"v: [{dump_inline(value)}]", [value])]
    for text, expected in forms:
        faults = []
        read = to_value(parse_yaml(text, "t", faults), {})["v"]
        assert read == expected
        assert not faults
        assert yaml.safe_load(text)["v"] == read
