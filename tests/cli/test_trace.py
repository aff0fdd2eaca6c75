import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from routekit import Router
from routekit.cli.main import app
from routekit.core.decision import LLMUsage
from routekit.core.request import Request
from routekit.learning.traffic import from_traces

TABLE = """
settings: {encoder: none}
routes:
  - {id: refund, keywords: [refund, 退款]}
  - {id: weather, keywords: [weather]}
  - {id: "[bold]unused", keywords: [zebra]}
"""
HOSTILE = "refund [/a] [link=x]y[/link] :smile: \x1b[2J\u202e"


@pytest.fixture
def router(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "routes").mkdir()
    (tmp_path / "routes/main.yaml").write_text(TABLE, encoding="utf-8")
    return Router.load("routes", mode="rules", record=True)


@pytest.fixture
def trace(router):
    def run(*arguments, status=0):
        router.recorder.flush()
        result = CliRunner().invoke(app, ["trace", *arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return run


def test_the_command_leaves_a_trace_that_outlives_the_table(router, routekit, trace, tmp_path):
    decided = json.loads(routekit("route", "我要退款", "--json").stdout)
    (tmp_path / "routes/main.yaml").unlink()
    shown = trace(decided["trace_id"][:6])
    for part in ("我要退款", "refund: keyword 退款", "matched  refund", "by rule", "ms in all"):
        assert part in shown
    recorded = json.loads(trace("--json"))
    assert recorded["trace_id"] == decided["trace_id"]
    assert recorded["fingerprint"] == router.table.fingerprint


def test_recorded_text_shows_as_text(router, trace):
    router.route(HOSTILE)
    for shown in (trace("last"), trace("list")):
        assert r"refund [/a] [link=x]y[/link] :smile: \x1b[2J\u202e" in shown
    assert "[bold]unused" in trace("stats")
    assert not {"\x1b", "\u202e"} & set(trace("--json") + trace("export"))


def test_a_run_is_drawn_with_its_steps(router, trace):
    run = router.recorder.run("refund A1")
    run.decision(Request("refund A1"), router.cascade.decide(Request("refund A1")))
    run.event("think", llm=LLMUsage("openai/m", 2, 1, 30, 4))
    run.event("call", route="refund", arguments={"id": "A1"}, status="ok", ms=3, result="\x1b[2J")
    run.finish("done", answer="Refunded.")
    shown = trace()
    for part in ("matched  refund", "repairs 1", "call  refund  ok", r"\x1b[2J", "ended  done"):
        assert part in shown
    assert len(trace("list").splitlines()) == 1


def test_list_and_stats(router, trace):
    router.route_many(["refund it", "weather now", "weather then", "hm"])
    listed = json.loads(trace("list", "--route", "weather", "--since", "1h", "-n1", "--json"))
    assert [each["text"] for each in listed] == ["weather then"]
    assert trace("list", "--outcome", "NO_MATCH").endswith("hm\n")
    assert trace("list", "--until", "2020-01-31") == ""
    assert "weather  2  50.0%  ███" in trace("stats")
    assert json.loads(trace("stats", "--json"))["never_chosen"] == ["[bold]unused"]


def test_versions_are_compared(router, trace):
    router.route("refund")
    Router(router.compiled, mode="rules", record=True, variant="canary").route("weather")
    lines = trace("stats", "--compare", router.table.fingerprint[:8], "canary").splitlines()
    assert ["weather", "0.0%", "100.0%", "+100.0"] in [line.split() for line in lines]


def test_save_appends_a_case_once(router, trace, tmp_path):
    file = tmp_path / "evals/regressions.jsonl"
    file.parent.mkdir()
    file.write_bytes(b'\xef\xbb\xbf{"text": "a"}\r\n{"text": "b"}')
    router.route("钱退我")
    for _ in range(2):
        assert trace("save", "last", "--route", "refund").startswith("evals/regressions.jsonl:3")
    assert "jsonl:3: this request has another" in trace("save", "last", "--no-route", status=2)
    assert "refund" in trace("save", "last", "--route", "refnud", status=2)
    assert file.read_bytes().endswith('"b"}\r\n{"text": "钱退我", "route": "refund"}\r\n'.encode())


@pytest.mark.parametrize(
    "detail",
    ["13812345678", "１３８１２３４５６７８", "+44 20 7946 0958", "ann.lee@mail.example.org"],
)
def test_a_saved_case_keeps_no_contact_details(router, trace, tmp_path, detail):
    earlier = {"text": "refund, call (415) 555-2671", "route": "refund"}
    earlier["arguments"] = {"phone": 4155552671, "order": "A1001"}
    router.route(f"退款A1001 电话{detail}", history=[earlier])
    trace("save", "last", "--route", "refund")
    assert json.loads((tmp_path / "evals/regressions.jsonl").read_bytes()) == {
        "text": "退款A1001 电话[masked]",
        "history": [
            {"text": "refund, call [masked]", "route": "refund", "arguments": {"order": "A1001"}}
        ],
        "route": "refund",
    }


def test_exported_traffic_can_be_replayed(router, trace, routekit):
    router.route("refund it")
    router.route("weather", history=[{"text": "refund it", "route": "refund"}])
    trace("export", "-o", "traffic.jsonl")
    assert "the file exists" in trace("export", "-o", "traffic.jsonl", status=2)
    assert json.loads(trace("export", "--labelled").splitlines()[1]) == {
        "text": "weather",
        "history": [{"text": "refund it", "route": "refund"}],
        "route": "weather",
    }
    assert routekit("route", "--batch", "traffic.jsonl", "-q").stdout == "refund\nweather\n"


def test_another_projects_traces_are_left_alone(router, trace, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("other") / "routes.yaml"
    elsewhere.write_text(TABLE, encoding="utf-8")
    Router.load(elsewhere, mode="rules", record=True).route("theirs")
    router.route("ours")
    assert trace("export") == '{"text": "ours"}\n'
    assert trace("prune") == trace("prune", "--older-than", "1h") == "traces removed: 0\n"
    for _ in range(2):
        CliRunner().invoke(app, ["trace", "prune", "--all"])
    assert trace("export", "--all-tables") == '{"text": "theirs"}\n'


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("last", "no traces yet"),
        ("ffff", "no trace `ffff`"),
        ("list --since soon", "such as 30m"),
        ("list --outcome matchd", "one of 'matched'"),
        ("save last", "--route ID or --no-route"),
    ],
)
def test_faults_say_what_to_do(trace, arguments, message):
    assert message in trace(*arguments.split(), status=2)


def test_a_plans_steps_are_drawn_under_it(router, trace):
    run = router.recorder.run("report")
    run.event("intent", route="weather")
    run.event("call", route="refund", status="ok", within="weather")
    assert "\n    └── call  refund  ok" in trace()


def test_a_shadows_decisions_are_not_traffic(router, trace):
    router.route("weather")
    Router(router.compiled, mode="rules", record=True, variant="shadow").route("refund")
    assert trace("export") == '{"text": "weather"}\n'
    assert [heard.text for heard in from_traces(Path("routes"))] == ["weather"]
    assert trace("list", "--shadow", "--since", "2 days ago").endswith("refund\n")


def test_a_deployment_s_traces_are_read_from_any_folder(postgres, router, trace, monkeypatch):
    router.route("refund please")
    Path("elsewhere").mkdir()
    router.recorder.flush()
    monkeypatch.chdir("elsewhere")
    assert "refund please" in trace("list")
