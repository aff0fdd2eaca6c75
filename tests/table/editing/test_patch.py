import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from routekit.core.errors import RoutekitError
from routekit.system.files import SourceFile, read_file
from routekit.table.editing.dump import dump_yaml
from routekit.table.editing.writer import Changes, Draft

TABLE = """\
# 商店的路由 🛒
settings: {confidence: 0.7}  # tuned
routes:
  # money
  - id: 退款
    description: |
      Refund an order.

    examples:
    - 把钱退给我  # the commonest
    - money back
    risk: dangerous

  - examples: [hi, hello]  # short ones
    id: greet
  - {id: bye, examples: [bye]}
  - id: help
    keywords: [
      help,  # first
      sos
    ]
    examples:
# the end
"""


def content_of(text):
    return Draft(SourceFile("t.yaml", text.encode())).old


def change(text, edit):
    draft = Draft(SourceFile("t.yaml", text.encode()))
    edit(draft.new)
    return draft.render().data.decode()


def test_only_what_differs_is_touched():
    def edit(table):
        refund, greet, bye, help_ = table["routes"]
        table["settings"] |= {"confidence": 0.8, "top_k": 3}
        refund["examples"].append("no: 12")
        refund["model_examples"] = ["退钱"]
        greet["examples"].append("yes")
        bye["model_examples"] = ["see you, then"]
        help_["examples"] = ["help me"]
        table["out_of_scope"] = ["讲个笑话"]

    expected = (
        TABLE.replace("0.7}", "0.8, top_k: 3}")
        .replace("back\n", "back\n    - 'no: 12'\n")
        .replace("dangerous\n", "dangerous\n    model_examples:\n      - 退钱\n")
        .replace("hello]", "hello, 'yes']")
        .replace("[bye]}", "[bye], model_examples: ['see you, then']}")
        .replace(":\n# the", ":\n      - help me\n\nout_of_scope:\n  - 讲个笑话\n# the")
    )
    assert change(TABLE, edit) == expected
    assert change(TABLE.replace("\n", "\r\n"), edit) == expected.replace("\n", "\r\n")


def test_a_list_that_outgrows_its_line_is_spread_and_keeps_its_comment():
    after = change(TABLE, lambda table: table["routes"][1]["examples"].append("o" * 90))
    assert "  - examples:  # short ones\n      - hi\n      - hello\n      - ooo" in after


def test_an_alias_is_written_out_and_a_shared_anchor_is_refused():
    text = "routes:\n- id: a\n  examples: &both [x]\n- id: b\n  examples: *both\n"
    after = change(text, lambda table: table["routes"][1]["examples"].append("y"))
    assert after == text.replace(" *both", "\n    - x\n    - y")
    with pytest.raises(RoutekitError, match="anchor"):
        change(text, lambda table: table["routes"][0]["examples"].append("y"))


TEXTS = st.text(" \n\t\"'#:-,[]{}\\?&*|>.1e退\u3000\u2028\x1b😀a", max_size=8) | st.sampled_from(
    ["null", "No", "1e3", "010", "12:30", "<<", "2024-01-01", "long words " * 20 + "end"]
)
VALUES = st.recursive(
    TEXTS | st.integers() | st.booleans() | st.none(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(TEXTS.filter(lambda key: key != "<<"), inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(max_examples=200)
@given(VALUES)
def test_any_value_reads_back_the_same_here_and_in_pyyaml(value):
    document = {"anything": {"value": value}}
    text = dump_yaml(document)
    assert json.dumps(yaml.safe_load(text)) == json.dumps(document)
    assert content_of(text) == document


@settings(max_examples=300)
@given(st.data())
def test_any_mixture_of_edits_means_what_was_asked(data):
    def edit(table):
        for route in table["routes"]:
            for key in ("description", "examples", "keywords", "risk"):
                verb = data.draw(st.sampled_from(["keep", "drop", "change"]))
                if verb == "drop":
                    route.pop(key, None)
                elif verb == "change" and key in ("examples", "keywords"):
                    kept = [text for text in route.get(key, ()) if data.draw(st.booleans())]
                    route[key] = kept + data.draw(st.lists(TEXTS, max_size=2))
                elif verb == "change":
                    route[key] = data.draw(TEXTS)
        kept = [route for route in table["routes"] if data.draw(st.integers(0, 4))]
        table["routes"] = kept + [{"id": "new"}] * data.draw(st.integers(0, 1))
        wanted.update(table)

    wanted = {}
    after = change(TABLE, edit)
    assert content_of(after) == wanted
    assert after.startswith("# 商店的路由 🛒\n")
    assert after.endswith("# the end\n")


def test_saving_keeps_the_link_the_mode_and_the_mark_and_yields_to_a_later_edit(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "link.yaml"
    real.write_text("out_of_scope: [a]\n", "utf-8-sig")
    real.chmod(0o640)
    link.symlink_to(real)
    draft = Draft(read_file(link))
    draft.new["out_of_scope"].append("b")
    changes = Changes.between([draft.file], [draft.render()])
    changes.write()
    assert real.read_bytes() == "out_of_scope: [a, b]\n".encode("utf-8-sig")
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o640
    with pytest.raises(RoutekitError, match="changed after"):
        changes.write()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link.yaml", "real.yaml"]
