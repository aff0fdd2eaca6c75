import pytest

from routekit import Router
from routekit.core.table import Keyword
from routekit.lint.linter import lint
from routekit.table.reader import load_table


@pytest.fixture
def table(tmp_path):
    def write(keywords, other="{id: b, examples: [退货政策]}"):
        path = tmp_path / "t.yaml"
        routes = f"routes:\n  - id: a\n    keywords: {keywords}\n  - {other}\n"
        path.write_text("settings: {encoder: none}\n" + routes, "utf-8")
        return path

    return write


def found(path):
    return [(p.rule, p.finding.location.line) for p in lint(path).problems if p.severity == "error"]


@pytest.mark.parametrize(
    "typed", ["退款，退货", "退款、 退货", "退款；退货；", "“退款”，“退货”", "【退款，退货】"]
)
def test_a_list_typed_with_chinese_punctuation_gives_the_clean_keywords(table, typed):
    path = table(f"[{typed}, {{text: {typed}, weight: 2}}]")
    meant = [Keyword(text, weight) for weight in (1, 2) for text in ("退款", "退货")]
    assert list(load_table(path)[0].routes[0].keywords) == meant


def test_a_quoted_keyword_is_one_to_routing_and_to_lint(table):
    path = table("['你好，世界', 'hello, world']")
    router = Router.load(path, mode="rules")
    assert router.route("这个世界真大").route is None
    assert router.route("打印你好，世界").route == "a"
    assert found(path) == []


def test_lint_sees_the_parts_and_keeps_each_keyword_on_its_line(table):
    assert {("keyword-steals-examples", 4), ("joined-keywords", 4)} <= set(
        found(table("[退款，退货]"))
    )
    problems = found(table("\n      - 退款，退钱\n      - 退货"))
    assert ("keyword-steals-examples", 6) in problems
    assert problems.count(("joined-keywords", 5)) == 1


def test_an_alias_of_the_keywords_is_not_parted(table):
    first, second = load_table(table("&k [退款，退货]", "{id: b, examples: *k}"))[0].routes
    assert (len(first.keywords), second.examples) == (2, ("退款，退货",))


def test_the_same_slips_in_patterns_and_parameters(table):
    other = """id: b
    patterns: [“^查快递”, "\\bpay\\b"]
    extract: {title: “(.+)”}
    synonyms: {size: {大: [大杯，超大]}}
    parameters:
      required: [size，title]
      properties:
        size: {enum: [大，小]}
        title: {enum: [好，谢谢, 再见]}"""
    path = table("[a]", other)
    route = load_table(path)[0].by_id["b"]
    assert (route.patterns, route.extract) == (("^查快递", r"\bpay\b"), {"title": "“(.+)”"})
    assert route.required == ("size", "title")
    assert route.synonyms["size"]["大"] == ["大杯", "超大"]
    assert [each["enum"] for each in route.properties.values()] == [
        ["大", "小"],
        ["好，谢谢", "再见"],
    ]
    slips = [("joined-keywords", 10), ("joined-keywords", 12)]
    assert found(path) == [*slips, ("curly-quotes", 6), ("backspace-in-pattern", 6)]
