import shutil

import pytest

from routekit.routing.cascade import Cascade

BOT = "get rid of this bot"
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
    project.edit("close my profile for good", "close my profile for good, get rid of this bot now")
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


def compared(project, old, new, *cases):
    project.cases(*cases)
    project.commit()
    project.edit(old, new)
    return project.run("eval", "--against", "main").stdout


def test_only_what_changed_is_shown(project):
    old_failure = {"text": "注销 as ever", "route": "human"}
    text = compared(
        project,
        "[weather, 天气]",
        "[forecast, 天气]",
        old_failure,
        {"text": "weather", "route": "weather"},
        {"text": "parcel forecast forecast", "route": "human"},
    )
    assert "table.yaml:4: weather\n    keywords gained `forecast` and lost `weather`" in text
    assert "failing as before" in text
    for form in ("text", "markdown", "html"):
        shown = ["eval", "--against", "main", "--format", form]
        assert "as ever" not in project.run(*shown).stdout
        assert "as ever" in project.run(*shown, "--full").stdout


@pytest.mark.parametrize(
    ("old", "new", "request_", "said"),
    [
        ("{4}", "{3}", "parcel A1001", 'still parcel; the argument order was "A1001", now'),
        ("id: human", "id: human\n    risk: write", "agent", "outcome was matched, now confirm"),
        (
            "[agent,",
            "[zork, agent,",
            "check the weather, and then get me zork",
            "still weather",
        ),
    ],
)
def test_a_change_says_what_differs(project, old, new, request_, said):
    assert said in compared(project, old, new, {"text": request_})


def test_a_newly_risky_case_is_a_regression(project):
    case = {"text": "zork", "route": None}
    assert "1 regression (1 newly risky)" in compared(project, "注销]", "注销, zork]", case)
    assert project.report("--against", "main")["against"]["regressions"] == 1


def test_changes_to_the_table_are_listed_and_quote_no_handler(project):
    project.cases({"text": "zzz"})
    project.commit()
    project.edit("id: human", "id: person")
    project.edit("none}", "none, confidence: 0.8}")
    project.edit("id: weather", "id: weather\n    risk: read\n    handler: {python: 'hush:run'}")
    changes = project.report("--against", "main")["table_changes"]
    assert [(change["part"], change["finding"]) for change in changes] == [
        ("settings", "confidence was 0.6, now 0.8"),
        ("person", "added (read)"),
        ("weather", "handler changed"),
        ("human", "removed"),
    ]


def test_a_case_that_now_crashes_is_described_by_its_fault(project, monkeypatch):
    project.cases(WEATHER)
    project.commit()
    project.edit("[weather, 天气]", "[weather, 天气, forecast]")
    sound = Cascade.decide

    def fragile(self, request, **options):
        if len(self._table.by_id["weather"].keywords) == 3:
            raise ZeroDivisionError
        return sound(self, request, **options)

    monkeypatch.setattr(Cascade, "decide", fragile)
    assert "now crashed: ZeroDivisionError" in str(project.report("--against", "main")["against"])
