import shutil

import pytest

BOT = "I am sick of this bot"
WEATHER = {"text": "weather today", "route": "weather"}


def lines(report, name):
    return [change["line"] for change in report["against"][name]]


def test_fixed_broken_and_changed_at_equal_accuracy(project):
    project.cases(
        {"text": "forecast", "route": "weather"},
        {"text": "快递", "route": "parcel"},
        {"text": "forecast please"},
        WEATHER,
    )
    project.commit()
    project.edit("[weather, 天气]", "[weather, forecast, {text: 快递, weight: 5}]")
    report = project.report("--against", "main", "--min-accuracy", "0")
    assert report["accuracy"] == report["against"]["accuracy"]
    assert [lines(report, name) for name in ("fixed", "broken", "changed")] == [[1], [2], [3]]
    assert [gate["name"] for gate in report["gates"] if not gate["passed"]] == ["regressions"]


def test_marking_a_case_accepts_its_regression(project):
    project.cases({"text": "快递", "route": "parcel", "known_failure": True})
    project.commit()
    project.edit("[weather, 天气]", "[{text: 快递, weight: 5}]")
    report = project.report("--against", "main")
    assert (report["passed"], lines(report, "broken")) == (True, [1])


@pytest.mark.parametrize(
    "expectation", [{}, {"route": "human", "known_failure": True}, {"not": ["weather"]}]
)
def test_one_example_that_draws_a_request_to_a_risky_route_fails(project, expectation):
    project.cases(WEATHER, {"text": BOT, **expectation})
    project.commit()
    project.edit(
        "close my profile for good", "close my profile for good, I am sick of this bot now"
    )
    report = project.report("--against", "main", "--min-accuracy", "0")
    assert (report["passed"], lines(report, "newly_risky")) == (False, [2])
    assert project.run("eval", "--against", "main").stdout.startswith("Newly reaching a risky")


def test_traffic_that_was_risky_before_is_no_failure(project):
    project.cases({"text": "delete my account"})
    shutil.copytree("routes", "old")
    assert project.failed_gates("--against", "old") == []
    assert project.failed_gates() == ["wrong_risky", "failures"]


def test_a_new_risky_route_may_be_reached_where_it_is_expected(project):
    project.commit()
    project.edit("routes:", "routes:\n  - {id: pay, risk: write, keywords: [pay]}")
    project.cases({"text": "pay now", "route": "pay"})
    report = project.report("--against", "main")
    assert (report["passed"], lines(report, "fixed")) == (True, [1])
