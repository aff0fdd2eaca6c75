import pytest

from routekit.routing.cascade import Cascade
from tests.llm_server import Slow, Status, llm_server  # noqa: F401

RIGHT = {"text": "weather today", "route": "weather", "tags": ["en"]}
WRONG = {"text": "查快递", "route": "weather", "tags": ["zh"]}
RISKY = {"text": "注销", "route": "human", "tags": ["ZH"]}
OFF_TOPIC = {"text": "zzz", "route": None}


def test_figures(project):
    accepted = {"text": "weather the storm", "route": None}
    project.cases(RIGHT, WRONG, RISKY, OFF_TOPIC, accepted, {"text": "qqq"})
    report = project.report()
    assert (report["cases"], report["golden"], report["accuracy"]) == (6, 5, 0.4)
    assert (report["precision"], report["recall"]) == (1 / 4, 1 / 3)
    assert (report["off_topic_accepted"], report["top_k"]["1"]) == (0.5, 1 / 3)
    assert report["routes"]["weather"] == {"cases": 2, "precision": 0.5, "recall": 0.5}
    assert report["tags"]["zh"] == {"cases": 2, "accuracy": 0, "precision": 0, "recall": 0}
    assert report["stages"] == {"rule": 4 / 6, "none": 2 / 6}
    assert report["fuzzy_outcomes"] == {"no_match": 1}
    assert {"expected": "weather", "chosen": "parcel", "cases": 1} in report["confused"]
    assert [failure["line"] for failure in report["failures"]] == [3, 2, 5]
    assert report["latency_ms"]["sample"] == 6


def test_with_no_gate_any_failure_fails_and_a_gate_replaces_that(project):
    project.cases(RIGHT, WRONG)
    assert project.failed_gates() == ["failures"]
    assert project.failed_gates("--min-accuracy", "50%") == []
    assert project.failed_gates("--min-accuracy", "0.51") == ["min_accuracy"]


def test_a_flag_overrides_only_its_own_setting(project):
    project.edit("encoder: none", "encoder: none, eval: {min_accuracy: 0.9, min_precision: 0.9}")
    project.cases(RIGHT, WRONG)
    assert project.failed_gates() == ["min_accuracy", "min_precision"]
    assert project.failed_gates("--min-accuracy", "0") == ["min_precision"]


def test_a_gate_that_cannot_be_checked_fails(project):
    project.cases(RIGHT)
    assert project.failed_gates("--max-off-topic", "0.5") == ["max_off_topic"]
    project.cases(RIGHT, OFF_TOPIC)
    assert project.failed_gates("--max-off-topic", "0") == []


def test_the_llm_share_is_gated_with_no_llm_too(project):
    project.cases(RIGHT, OFF_TOPIC)
    assert project.failed_gates("--max-llm-share", "50%") == []
    assert project.failed_gates("--max-llm-share", "49%") == ["max_llm_share"]


def test_no_gate_lets_a_wrong_risky_selection_pass(project):
    project.cases(RIGHT, RISKY)
    assert project.failed_gates("--min-accuracy", "0") == ["wrong_risky"]


def test_known_failures(project):
    project.cases(*({**case, "known_failure": True} for case in (RIGHT, WRONG, RISKY)))
    report = project.report()
    assert (report["passed"], report["accuracy"], report["failures"]) == (True, 1 / 3, [])
    assert [case["line"] for case in report["known_failures"]] == [2, 3]
    assert [case["line"] for case in report["now_passing"]] == [1]
    assert "Wrong risky selections (1)" in project.run("eval").stdout


def test_cases_that_are_examples_are_flagged(project):
    project.cases(RIGHT, {"text": "Where is my PACKAGE?", "route": "parcel"})
    assert [case["line"] for case in project.report()["copied_from_table"]] == [2]


@pytest.mark.parametrize(
    "expectation",
    [{"route": "wether"}, {"routes": ["wether"]}, {"any_of": ["wether"]}, {"not": ["wether"]}],
)
def test_a_misspelt_route_is_an_error(project, expectation):
    project.cases(RIGHT, {"text": "hi", **expectation})
    error = project.error("eval")
    assert "cases.jsonl:2" in error
    assert "`weather`" in error


def test_an_empty_set_is_an_error(project):
    assert "no cases" in project.error("eval")
    project.cases()
    assert "no cases" in project.error("eval", "evals/cases.jsonl")


@pytest.mark.parametrize("share", ["90", "nan", "-1", "most"])
def test_a_gate_must_be_a_share(project, share):
    assert "0.95 or as 95%" in project.error("eval", f"--min-accuracy={share}")


@pytest.mark.parametrize("stage", ["read", "decide"])
def test_a_crash_fails_its_case_alone(project, monkeypatch, stage):
    sound = getattr(Cascade, stage)

    def fragile(self, request, **options):
        if request.text == "x":
            raise ZeroDivisionError
        return sound(self, request, **options)

    monkeypatch.setattr(Cascade, stage, fragile)
    project.cases(RIGHT, {"text": "x"}, RIGHT)
    report = project.report("--min-accuracy", "1")
    assert (report["passed"], report["accuracy"]) == (False, 1)
    assert report["failures"][0]["reason"].startswith("crashed: ZeroDivisionError")


def test_it_leaves_no_trace_and_imports_no_handler(project, routekit):
    (project.folder / "shop.py").write_text("open('imported', 'w')")
    project.edit("id: weather", "id: weather\n    risk: read\n    handler: {python: 'shop:run'}")
    project.cases(RIGHT)
    done = routekit("eval")
    assert (done.returncode, done.stderr) == (0, "")
    assert not (project.folder / "imported").exists()
    assert "weather" not in routekit("trace", "list").stdout


def test_modes_side_by_side(project, llm_server):  # noqa: F811
    llm_server.script(Slow(0.05, {"route": "weather"}))
    project.cases(
        {"text": "my parcel", "route": "parcel"},
        {"text": "will it rain tomorrow then", "route": "weather"},
        {"text": "need an umbrella?", "route": "weather"},
    )
    modes = project.report("--mode", "all")["modes"]
    right = {mode: round(3 * figures["accuracy"]) for mode, figures in modes.items()}
    assert right == {"hybrid": 3, "retrieval": 2, "lexical": 2, "rules": 1, "llm": 2}
    assert modes["hybrid"]["latency_ms"]["p99"] >= 50
    assert project.failed_gates("--max-llm-share", "30%") == ["max_llm_share"]


def test_an_llm_outage_is_an_error_unless_asked_for(project, llm_server):  # noqa: F811
    llm_server.script(Status(503))
    project.cases(OFF_TOPIC)
    assert "degraded: the LLM is unavailable" in project.error("eval")
    assert project.report("--mode", "retrieval")["passed"]


def test_an_encoder_outage_is_an_error_unless_asked_for(project, llm_server):  # noqa: F811
    llm_server.embed = Status(503)
    project.edit("encoder: none", "encoder: 'litellm:openai/scripted'")
    project.cases(OFF_TOPIC)
    assert "degraded: the encoder is unavailable" in project.error("eval", "--mode", "retrieval")
    assert project.report("--mode", "lexical")["passed"]


def test_a_spreadsheet_gives_the_same_report(project):
    project.cases(RIGHT, WRONG, OFF_TOPIC)
    rows = (
        "Our cases;;",
        "",
        "Text;ROUTE;Tags",
        "weather today;weather;en",
        ";;",
        "查快递;weather;zh",
    )
    (project.folder / "sheet.csv").write_bytes("\r\n".join((*rows, "zzz;;")).encode("utf-8-sig"))
    clean, sheet = project.report(), project.report("sheet.csv")
    for figure in ("cases", "accuracy", "off_topic_accepted", "routes", "tags"):
        assert sheet[figure] == clean[figure]
    assert sheet["failures"][0]["line"] == 6
