import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from routekit import Router
from routekit.cli.main import app
from routekit.learning.drafting import asking
from tests.llm_server import Status, llm_server  # noqa: F401

TABLE = """\
settings: {encoder: none, llm: {concurrency: 1}}
routes:
  - id: close_account  # for good
    description: Close the account.
    keywords: [close my account]
    risk: dangerous
  - id: parcel
    keywords: [parcel]
    examples: [where is my delivery, 我的快递到哪了]
  - id: weather
    examples: [what is the weather like, will it rain tomorrow, will it rain at the weekend]
"""
DRAFTS = {
    "close_account": ["let me leave you for good", "注销账号"],
    "parcel": ["has the courier set off", "包裹到了没有"],
    "weather": ["do I need an umbrella", "明天冷不冷"],
    "out_of_scope": ["open a second profile", "寄一箱书多少钱"],
}
PATH = Path("routes/main.yaml")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(asking, "_PAUSES", (0.01, 0.02))
    PATH.parent.mkdir()
    PATH.write_text(TABLE, "utf-8")


@pytest.fixture
def model(llm_server):  # noqa: F811
    llm_server.script(drafted)
    return llm_server


def run(*arguments, status=0):
    result = CliRunner().invoke(app, list(arguments), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.output


def asked_for(call):
    found = re.search(r'<route>\n\{"id":"([^"]+)', call.prompt)
    return found[1] if found else "out_of_scope"


def drafted(call):
    return {"examples": DRAFTS[asked_for(call)]}


def written():
    table = Router.load("routes").table
    own = {route.id: list(route.model_examples) for route in table.routes}
    return own | {"out_of_scope": list(table.out_of_scope)}


def answer(drafts):
    Path("answer.txt").write_text(json.dumps(drafts), "utf-8")
    return "--answer", "answer.txt"


def test_every_thin_route_is_drafted_and_the_diff_shown_is_the_one_written(model):
    shown = run("learn", "--draft")
    assert "+      - let me leave you for good" in shown
    assert "drafting: 4 of 4" in shown
    assert "6 drafted by the LLM, 2 drafted as near-misses" in shown
    assert PATH.read_text("utf-8") == TABLE
    prompts = {asked_for(call): call.prompt for call in model.calls}
    assert '"write":"9 in English and 12 in Chinese"' in prompts["weather"]
    assert '<others>\n{"id":"' in prompts["weather"]
    model.script({"examples": ["something else"]})
    run("learn", "--draft", "--write")
    assert written() == DRAFTS
    assert "# for good" in PATH.read_text("utf-8")
    assert len(model.calls) == 4


def test_a_failed_run_writes_nothing_and_the_next_resumes(model):
    model.script(drafted, drafted, Status(500))
    assert "2 of 4 replies are kept" in run("learn", "--draft", "--write", status=2)
    assert PATH.read_text("utf-8") == TABLE
    model.calls.clear()
    model.script(drafted)
    run("learn", "--draft", "--write")
    assert list(map(asked_for, model.calls)) == ["weather", "out_of_scope"]
    assert written() == DRAFTS


def test_a_faltering_model_is_asked_again(model):
    model.script(drafted, Status(500), Status(502), drafted)
    run("learn", "--draft", "--write")
    assert written() == DRAFTS


def test_one_refused_route_holds_up_no_other(model):
    model.script(lambda call: Status(403) if asked_for(call) == "close_account" else drafted(call))
    assert "3 of 4 replies are kept" in run("learn", "--draft", "--write", status=2)
    report = run("learn", "--draft", "--partial", "--write", "--json")
    assert report["undrafted"] == ["close_account"]
    assert written() == DRAFTS | {"close_account": []}


def test_a_model_that_never_answers_is_soon_given_up(model):
    model.script(Status(401))
    assert "key" in run("learn", "--draft", "--partial", status=2)
    assert len(model.calls) <= 4
    model.script("I would rather not.")
    assert "gave no list of requests" in run("learn", "--draft", status=2)


def test_screening_leaves_out_what_would_mislead():
    bad = {
        "close_account": ["do not close my account", "will it rain tomorrow please", "help me"],
        "parcel": ["Help me!", "Where is my delivery?"],
        "weather": ["will my parcel get wet", "rain? my password is hunter22"],
        "out_of_scope": ["wrap a parcel"],
    }
    mixed = answer({name: DRAFTS[name] + bad[name] for name in DRAFTS})
    assert "`parcel` at routes/main.yaml:8 takes it for parcel" in run("learn", *mixed)
    assert run("learn", *mixed, "--write", "--json")["left_out"] == {
        "already in the table": 1,
        "masked, or with a secret": 1,
        "written for two routes": 2,
        "taken by a keyword or pattern": 2,
        "too like another route's examples": 1,
        "not read as a request for its route": 1,
    }
    assert written() == DRAFTS
    run("lint")


def test_a_refusal_is_left_out_though_as_an_example_it_would_be_routed():
    drafts = answer({"close_account": ["do not close my account, just freeze it"]})
    assert run("learn", *drafts, "--json")["left_out"] == {"not read as a request for its route": 1}


@pytest.mark.parametrize("encoder", ["none", "multilingual"])
def test_a_refusal_in_new_words_does_not_teach_a_risky_route(encoder):
    PATH.write_text(TABLE.replace("encoder: none", f"encoder: {encoder}"), "utf-8")
    good = ["erase my profile", "注销账号"]
    unasking = [
        "please don't erase my profile",
        "不要注销账号",
        "don't wipe my data, just freeze it",
        "what if I erased my profile",
        "先别……别删资料……",
    ]
    run("learn", *answer({"close_account": good + unasking}), "--write")
    assert written()["close_account"] == good
    router = Router.load("routes")
    assert [router.route(text).chosen for text in unasking[:2]] == [None, None]


@pytest.mark.parametrize(("field", "kept"), [("examples", 1), ("model_examples", 0)])
def test_only_the_author_can_show_that_a_route_is_asked_for_in_the_negative(field, kept):
    own = """[unsubscribe me, "don't email me any more"]"""
    PATH.write_text(f"{TABLE}  - {{id: leave, risk: write, {field}: {own}}}", "utf-8")
    drafts = ["don't email me those offers", "do not unsubscribe me"]
    added = run("learn", *answer({"leave": drafts}), "--json")["added"]
    assert [lesson["text"] for lesson in added] == drafts[:kept]


def test_drafts_that_draw_a_golden_case_to_a_risky_route_are_not_written():
    Path("evals").mkdir()
    Path("evals/a.jsonl").write_text('{"text": "let me leave you for good reasons", "route": null}')
    drafts = answer({"close_account": [f"let me leave you for good {n}" for n in ("now", "ok")]})
    assert "--allow-risky close_account" in run("learn", *drafts, "--write", status=2)
    assert PATH.read_text("utf-8") == TABLE


def test_a_large_table_goes_through_a_chat_window_part_by_part():
    routes = [{"id": f"r{n}", "description": f"Work machine {n}."} for n in range(50)]
    PATH.write_text(json.dumps({"settings": {"encoder": "none"}, "routes": routes}))
    parts = []
    while text := run("learn", "--draft", "--prompt", "--json")["prompt"]:
        parts.append(names := re.findall(r'"id":"(\w+)".*"write":"12 in English"', text))
        drafts = {name: [f"{name} {name}x{n} {name}y" for n in range(12)] for name in names}
        near = [f"polish thing {len(parts)} {n}" for n in range(40)]
        run("learn", *answer(drafts | {"out_of_scope": near}), "--write")
        assert len(parts) < 4
    assert list(map(len, parts)) == [33, 17]
    assert "nothing to draft" in run("learn", "--draft")


def test_the_languages_can_be_named():
    assert "Chinese" not in run("learn", "--prompt", "--language", "en")
    assert "add --draft" in run("learn", "--language", "zh", status=2)
    assert "only prints" in run("learn", "--prompt", "--write", status=2)
    assert "--prompt for a chat window" in run("learn", "--draft", status=2)


def test_lint_points_to_drafting_and_still_passes():
    PATH.write_text("routes: [{id: weather, examples: [will it rain]}]\nsettings: {encoder: none}")
    assert "`routekit learn --draft`" in run("lint", "--strict")
    assert "--draft --table routes/main.yaml`" in run("lint", "-t", str(PATH))
    assert run("lint", "--json")["problems"] == []
    run("learn", *answer({"weather": [f"rain on day {n}" for n in range(9)]}), "--write")
    assert "draft" not in run("lint")


def test_import_offers_drafting_and_importing_again_keeps_the_drafts():
    def take(*options, **tools):
        listed = [{"name": n, "description": d, "inputSchema": {}} for n, d in tools.items()]
        Path("tools.json").write_text(json.dumps({"tools": listed}))
        return run("import", "tools.json", "-o", "routes/tools.yaml", *options)

    assert "`routekit learn --draft`" in take(ping="Ping a host.", dig="Look a name up.")
    drafts = {"ping": ["is that box alive"], "dig": ["resolve x"], "out_of_scope": ["buy a domain"]}
    run("learn", *answer(drafts), "--write")
    take(ping="Ping a host, twice.")
    assert written().items() >= drafts.items()
    take("--prune", ping="Ping a host, twice.")
    assert (written()["ping"], "dig" in written()) == (drafts["ping"], False)
