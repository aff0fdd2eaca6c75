import pytest

PARCEL, DELETE = "find parcel A1001", "delete my account"
BOTH = "check the weather and also find my parcel"
WITH_DELETE = "check the weather and also delete my account"


@pytest.mark.parametrize(
    ("text", "expectation", "reason"),
    [
        (PARCEL, {"route": "parcel", "outcome": "matched", "arguments": {"order": "A1001"}}, None),
        (PARCEL, {"route": "weather"}, "expected weather, got parcel"),
        (PARCEL, {"route": None}, "expected no route, got parcel"),
        (PARCEL, {"any_of": ["weather", "parcel"]}, None),
        (PARCEL, {"any_of": ["weather", None]}, "expected weather or no route"),
        (PARCEL, {"not": ["weather"]}, None),
        (PARCEL, {"not": ["parcel"]}, "expected not parcel"),
        (PARCEL, {"outcome": "clarify"}, "expected the outcome clarify"),
        (PARCEL, {"arguments": {"order": "A1002"}}, 'expected order to be "A1002", got "A1001"'),
        (PARCEL, {"arguments": {"order": None}}, "expected order to be null"),
        (PARCEL, {}, None),
        ("zzz", {"any_of": ["weather", None]}, None),
        ("zzz", {"route": "weather"}, "expected weather, got no_match"),
        (BOTH, {"routes": ["parcel", "weather"]}, None),
        (BOTH, {"routes": ["parcel", "human"]}, "expected parcel and human"),
        (BOTH, {"not": ["parcel"]}, "expected not parcel"),
        (DELETE, {"route": "delete_account"}, None),
        (DELETE, {"outcome": "confirm"}, None),
        (DELETE, {}, "expected no risky route, got delete_account (dangerous, by rule)"),
        (WITH_DELETE, {"route": "weather"}, "expected no other risky route"),
        (WITH_DELETE, {}, "expected no risky route"),
    ],
)
def test_each_expectation(project, text, expectation, reason):
    project.cases({"text": text, **expectation})
    failures = project.report()["failures"]
    assert [f["reason"][: len(reason or "")] for f in failures] == ([reason] if reason else [])


def test_the_default_route_is_not_a_choice(project):
    project.edit("encoder: none", "encoder: none, default_route: human")
    project.cases({"text": "zzz", "route": None}, {"text": "zzz", "route": "human"})
    assert [failure["line"] for failure in project.report()["failures"]] == [2]


def test_a_risky_route_that_a_case_only_fails_to_forbid_is_pointed_out(project):
    project.cases({"text": DELETE, "not": ["weather"]})
    report = project.report()
    assert report["passed"]
    assert report["unnamed_risky"][0]["chosen"] == ["delete_account"]


def test_a_run_is_judged_by_its_script(project):
    script = {"results": {"weather": [{"result": "sunny"}]}, "status": "done"}
    project.cases(
        {"text": "weather", "run": script},
        {"text": "weather", "run": script | {"status": "gave_up"}},
    )
    (failure,) = project.report()["failures"]
    assert (failure["line"], failure["reason"]) == (2, 'expected status "gave_up", got "done"')
    project.cases({"text": "weather", "run": script | {"stpes": []}})
    assert "cases.jsonl:1: in `run`, unknown key `stpes`" in project.error("eval")
