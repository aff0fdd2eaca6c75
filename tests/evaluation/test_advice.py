import json

from tests.llm_server import llm_server  # noqa: F401

STOLEN = [
    {"text": f"where is my package, {who} agent", "route": "parcel"} for who in ("dear", "you", "o")
]
OFF_TOPIC = [{"text": f"zzz {n}", "route": None} for n in range(10)]
UNSURE = [{"text": f"will it rain {when}", "route": "weather"} for when in ("tonight", "on Monday")]


def advice(project, kind):
    [found] = [each for each in project.report()["advice"] if each["kind"] == kind]
    return found


def test_a_keyword_that_takes_cases_is_measured_and_learn_removes_it(project):
    project.edit("[agent, 人工]", "[{text: agent, weight: 2}, 人工]  # to a person")
    project.cases(*STOLEN)
    found = advice(project, "rule")
    assert (found["file"], found["line"]) == ("routes/table.yaml", 11)
    assert found["finding"] == "the keyword `agent` of human takes 3 cases meant for parcel"
    assert found["effect"] == {"fixed": 3, "broken": 0, "newly_risky": 0}
    shown = project.run("eval", "evals/cases.jsonl").stdout
    assert "`routekit learn --golden evals/cases.jsonl --write`" in shown
    project.run("learn", "--no-advice", "--write")
    assert not project.report()["passed"]
    project.run("learn", "--golden", "evals/cases.jsonl", "--write")
    assert "keywords: [人工]  # to a person" in project.table.read_text("utf-8")
    assert project.report()["passed"]


def test_an_edit_that_breaks_a_case_is_shown_and_not_made(project):
    project.cases(*STOLEN, {"text": "agent", "route": "human"})
    found = advice(project, "rule")
    assert (found["applies"], found["effect"]["broken"]) == (False, 1)
    assert "learn --write" not in project.run("eval").stdout
    assert json.loads(project.run("learn", "--json").stdout)["diff"] == ""


def test_the_threshold_is_lowered_only_against_off_topic_cases(project):
    project.edit("none}", "none, confidence: 0.999}")
    project.cases(*UNSURE)
    found = advice(project, "threshold")
    assert (found["finding"], found["effect"]) == (
        "the threshold of 0.999 costs 2 right answers",
        None,
    )
    project.cases(*UNSURE, *OFF_TOPIC)
    assert advice(project, "threshold")["effect"]["fixed"] == 2
    project.run("learn", "--write")
    assert project.report()["passed"]


def test_trials_call_no_llm_and_leave_the_threshold_to_it(project, llm_server):  # noqa: F811
    llm_server.script({"route": None})
    project.edit("none}", "none, confidence: 0.999}")
    project.cases(*UNSURE, *OFF_TOPIC, *STOLEN)
    project.run("eval", "--format", "junit")
    calls = len(llm_server.calls)
    assert "threshold" not in [each["kind"] for each in project.report()["advice"]]
    assert json.loads(project.run("learn", "--json").stdout)["advised"] == []
    assert len(llm_server.calls) <= 2 * calls


def test_each_cause_is_named_and_pasting_cases_in_is_warned_of(project):
    project.cases(
        {"text": "has my order shipped today", "route": "human"},
        {"text": "is it sunny in Paris now", "route": None},
        {"text": "qqq", "route": "weather"},
        {"text": "parcel B77", "route": "parcel", "arguments": {"order": "B77"}},
    )
    found = {
        each["kind"]: each for each in json.loads(project.run("eval", "--json").stdout)["advice"]
    }
    assert {kind: each["line"] for kind, each in found.items()} == {
        "confused": 10,
        "greedy": 3,
        "thin": 3,
        "argument": 9,
    }
    assert "`routekit learn --draft`" in found["thin"]["fix"]
    assert all("would test nothing" in found[kind]["fix"] for kind in ("confused", "greedy"))


def test_a_passing_run_points_to_drafting_too(project):
    project.cases({"text": "weather", "route": "weather"})
    assert "4 of 4: see `routekit learn --draft`" in project.run("eval").stdout
