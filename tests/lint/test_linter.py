import pytest

from routekit.core.errors import RoutekitError
from routekit.lint.linter import lint
from routekit.lint.rules import example_misses_route
from tests.llm_server import Status, llm_server  # noqa: F401

SHARING = [{"id": name, "keywords": ["bill"]} for name in "abc"]


def routes_of(table, rule):
    return [problem.finding.routes for problem in lint(table, only=[rule]).problems]


def test_a_table_silences_a_rule():
    table = {"settings": {"lint_ignore": ["duplicate-keyword"]}, "routes": SHARING}
    assert routes_of(table, "duplicate-keyword") == []


def test_a_route_silences_only_its_own_part():
    quiet = SHARING[0] | {"lint_ignore": ["duplicate-keyword", "missing-description"]}
    table = {"routes": [quiet, *SHARING[1:]]}
    assert routes_of(table, "duplicate-keyword") == [["b", "c"]]
    assert routes_of(table, "missing-description") == [["b"], ["c"]]


def test_a_misspelt_rule_in_the_settings_is_a_finding():
    table = {"settings": {"lint_ignore": ["no_groups"]}, "routes": SHARING}
    (problem,) = lint(table, only=["unknown-rule"]).problems
    assert problem.finding.fix == "did you mean `no-groups`?"


def test_asking_for_an_unknown_rule_is_a_fault():
    with pytest.raises(RoutekitError, match="did you mean `no-groups`"):
        lint({"routes": SHARING}, only=["no-group"])


def test_a_long_list_is_cut_and_still_counted():
    routes = [{"id": f"r{n:02}", "keywords": [f"k{n}"]} for n in range(14)]
    routes[-1]["risk"] = "write"
    report = lint({"routes": routes}, only=["missing-description"])
    assert (len(report.problems), report.unlisted) == (10, {"missing-description": 4})
    assert report.count("warning") == 14
    assert report.problems[0].finding.routes == ["r13"]
    assert (
        len(lint({"routes": routes}, only=["missing-description"], everything=True).problems) == 14
    )


def test_an_encoder_that_fails_leaves_the_lexical_checks(llm_server, caplog):  # noqa: F811
    llm_server.embed = Status(400)
    described = {"description": "Look up an invoice.", "counterexamples": ["Bill is my name"]}
    routes = [SHARING[0] | described, {"id": "b", "description": "Look up invoices."}]
    report = lint({"settings": {"encoder": "litellm:openai/embedder"}, "routes": routes})
    rules = [problem.rule for problem in report.problems]
    assert rules[:2] == ["counterexample-reaches-route", "similar-descriptions"]
    assert {"similar-descriptions", "confused-routes"} <= set(report.skipped)
    assert "the encoder is unavailable" in caplog.text


def test_in_a_large_table_the_least_sure_examples_are_tried(monkeypatch):
    monkeypatch.setattr(example_misses_route, "_MOST_TRIED", 1)
    examples = ["cancel my order", "call off my order", "stop the shipment"]
    table = {
        "routes": [{"id": "cancel_order", "risk": "write", "examples": examples}],
        "out_of_scope": ["stop the shipment"],
    }
    [problem] = lint(table, only=["example-misses-route"]).problems
    assert "stop the shipment" in problem.finding.message
