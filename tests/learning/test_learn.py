import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from routekit import Router
from routekit.cli.main import app
from tests.llm_server import llm_server  # noqa: F401

TABLE = """\
settings: {encoder: none}
routes:
  # the commonest
  - id: weather
    examples:
      - what is the weather like  # from the wiki
      - will it rain tomorrow
  - id: parcel
    examples: [where is my parcel, 我的快递到哪了]
  - id: close_account
    risk: dangerous
    examples: [close my account, delete my profile]
  - id: '007'
    description: Book a table at a restaurant.
  - id: wipe
    risk: write
    description: Erase the disk.
"""
PATH = Path("routes/main.yaml")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PATH.parent.mkdir()
    PATH.write_text(TABLE, "utf-8")


def learn(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(app, ["learn", *arguments], stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.output


def file(name, *lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return name


def routes():
    return Router.load("routes").table.by_id


def settle(server, answers, **options):
    """Routes each request, with a model that gives these answers."""
    router = Router.load("routes", record=True)
    for text, route in answers:
        server.script({"route": route, "arguments": {}, "reason": "scripted"})
        assert router.route(text, **options).stage == "llm"
    router.recorder.flush()


def test_what_the_llm_settled_is_then_decided_locally(llm_server):  # noqa: F811
    settle(
        llm_server, [("do I need an umbrella", "weather"), ("I am leaving you", "close_account")]
    )
    shown = learn()
    assert PATH.read_text("utf-8") == TABLE
    assert "+    model_examples:\n+      - do I need an umbrella" in shown
    assert "close_account: I am leaving you" in shown
    assert "afterwards: 1 of the 1" in learn("--write")
    assert PATH.read_text("utf-8") == TABLE.replace(
        "tomorrow\n", "tomorrow\n    model_examples:\n      - do I need an umbrella\n"
    )
    assert Router.load("routes").route("do I need an umbrella").stage == "retrieval"
    learn("--write", "--allow-risky", "close_account")
    assert routes()["close_account"].model_examples == ("I am leaving you",)
    assert len(llm_server.calls) == 2


def test_a_refusal_that_the_llm_took_for_a_request_teaches_nothing(llm_server):  # noqa: F811
    # A model is believed about a harmless route, and the risk may be raised after that.
    PATH.write_text(TABLE.replace("risk: dangerous", "risk: read"), "utf-8")
    settle(llm_server, [("what if I left you", "close_account")])
    PATH.write_text(TABLE, "utf-8")
    report = learn("--allow-risky", "close_account", "--json")
    assert (report["added"], report["held"]) == ([], [])
    assert report["left_out"] == {"not read as a request for its route": 1}


def test_doubtful_answers_and_masked_text_teach_nothing(llm_server):  # noqa: F811
    settle(llm_server, [("umbrella? my password is hunter22", "weather")])
    settle(llm_server, [("umbrella? bill 4111 1111 1111 1111", "weather")])
    settle(llm_server, [("umbrella? ring 138 1234 5678", "weather")])
    settle(llm_server, [("how about it", "weather")], history=[{"text": "hi"}])
    settle(llm_server, [("rain or shine", "weather")], max_risk="write")
    settle(llm_server, [("is it coming", "weather"), ("Is it coming?", "parcel")])
    PATH.write_text(TABLE.replace("none}", "none, traces: {text: false}}"), "utf-8")
    settle(llm_server, [("need a coat", "weather")])
    report = learn("--json")
    assert report["added"] == []
    assert report["left_out"] == {
        "masked, or with a secret": 2,
        "with a phone number or an email address": 1,
        "following earlier turns": 1,
        "recorded without text": 1,
    }


def test_golden_cases_stay_out_and_measure_the_change():
    cases = [("Do I need an umbrella?", "weather"), ("rain tomorrow", "weather")]
    file("evals/golden.jsonl", *(json.dumps({"text": t, "route": r}) for t, r in cases))
    labels = ["do i need an umbrella,weather", "do I need an umbrella now,weather"]
    report = learn("--labels", file("l.csv", "text,route", *labels), "--json")
    assert [lesson["text"] for lesson in report["added"]] == ["do I need an umbrella now"]
    assert report["left_out"] == {"in the golden set": 1}
    assert report["golden"]["fixed"] == ["Do I need an umbrella?"]
    assert (report["golden"]["before"], report["golden"]["after"]) == (0.5, 1)
    assert "50.0% -> 100.0% of 2" in learn("--labels", "l.csv")


def test_a_change_that_sends_a_golden_case_to_a_risky_route_is_not_written():
    file("evals/golden.jsonl", json.dumps({"text": "shut the window for good", "route": None}))
    rows = (f"shut the window for good {end},close_account" for end in ("now", "please", "today"))
    labels = file("l.csv", "text,route", *rows)
    refusal = learn("--labels", labels, "--write", status=2)
    assert "golden.jsonl:1: nothing was written" in refusal
    assert PATH.read_text("utf-8") == TABLE
    learn("--labels", labels, "--write", "--allow-risky", "close_account")
    assert len(routes()["close_account"].examples) == 5


def test_a_sheet_survives_a_spreadsheet():
    texts = ["=1+1", "0012", "-5度", 'a "b"; c, d', "“quoted”", "1/2", "@me"]
    learn(file("requests.txt", *texts), "--sheet", "l.csv")
    assert Path("l.csv").stat().st_mode & 0o077 == 0
    with Path("l.csv").open(encoding="utf-8-sig") as sheet:
        header, *rows = csv.reader(sheet)
    assert sorted(row[0] for row in rows) == sorted(f"“{text}”" for text in texts)
    answers = dict(zip(texts, ["Weather ", "7", "none", "close_account", "1", "", ""], strict=True))
    first = next(row[2] for row in rows if "quoted" in row[0]).split()[1]
    with Path("l.csv").open("w", encoding="utf-8", newline="") as sheet:
        filled = [(text, answers[text[1:-1]], offered) for text, _, offered in sorted(rows)]
        csv.writer(sheet, delimiter=";").writerows([header, *filled])
    added = learn("--labels", "l.csv", "--write", "--json")["added"]
    assert {lesson["text"]: lesson["route"] for lesson in added} == dict(
        zip(texts, ["weather", "007", None, "close_account", first], strict=False)
    )
    assert "=1+1" in routes()["weather"].examples
    assert "“quoted”" in routes()[first].examples
    assert Router.load("routes").table.out_of_scope == ("-5度",)
    assert "may hold labels" in learn("requests.txt", "--sheet", "l.csv", status=2)


def test_bad_labels_are_all_named_and_nothing_is_written():
    labels = file("l.csv", "text,route", "a,wether", "b,parcel", "B!,weather")
    refusal = learn("--labels", labels, "--write", status=2)
    assert "l.csv:2: unknown route `wether`: did you mean `weather`?" in refusal
    assert "l.csv:4: this request has another label at l.csv:3" in refusal
    assert PATH.read_text("utf-8") == TABLE


def test_a_persons_label_overrules_a_models():
    PATH.write_text(TABLE + "    model_examples: [is it here]\n", "utf-8")
    learn("--labels", file("l.csv", "text,route", "is it here,parcel"), "--write")
    assert (routes()["wipe"].model_examples, routes()["parcel"].examples[-1]) == ((), "is it here")


def test_the_prompt_asks_again_and_keeps_answers_when_input_ends(routekit):
    requests = file("r.txt", "umbrella \x1b[2J", "courier")
    assert "would be lost" in learn(requests, "--ask", status=2)
    done = routekit("learn", requests, "--ask", "--sheet", "l.csv", stdin="parcle\nparcel\n")
    assert "did you mean `parcel`" in done.stderr
    assert "\x1b" not in done.stderr + done.stdout
    assert PATH.read_text("utf-8") == TABLE
    learn("--labels", "l.csv", "--write")
    assert len(routes()["parcel"].examples) == 3


def test_answers_outlive_a_change_that_fails(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    shared = "- {id: a, examples: &both [x]}\n- {id: b, examples: *both}\n"
    PATH.write_text(f"settings: {{encoder: none}}\nroutes:\n{shared}")
    assert "anchor" in learn(file("r.txt", "courier"), "--ask", "--write", stdin="a\n", status=2)
    [kept] = tmp_path.glob("*/labels.csv")
    assert '"“courier”","id:a"' in kept.read_text("utf-8")


def test_the_choice_is_unsure_and_varied_and_the_unmatched_are_clustered():
    PATH.write_text(TABLE.replace("none", "english"), "utf-8")
    visas = [f"how do I {verb} a visa for Peru" for verb in ("get", "obtain", "request", "renew")]
    torn = [
        "will the rain delay my parcel",
        "will the rain delay my parcel much",
        "erase my profile disk",
    ]
    report = learn(file("r.txt", "will it rain today", *visas, *torn), "--count", "2", "--json")
    chosen = {request["text"] for request in report["to_label"]}
    assert len(chosen) == 2
    assert len(chosen & set(torn[:2])) == 1
    assert "will it rain today" not in chosen
    [cluster] = report["clusters"]
    assert sorted(cluster["texts"]) == sorted(visas)


def test_a_compiled_table_is_named_as_one():
    CliRunner().invoke(app, ["compile", "-o", "t.rkc"])
    assert "compiled table cannot be edited" in learn("-t", "t.rkc", status=2)


def test_with_nothing_to_go_on_it_says_so():
    assert "nothing to learn from" in learn()
    assert "needs a model" in learn("--draft", status=2)
    assert "cannot be read" in learn("missing.txt", status=2)


def test_a_labelled_follow_up_is_no_example():
    history = [{"text": "where is my parcel", "route": "parcel"}]
    rows = [{"text": "and the other one", "history": history}, {"text": "has the courier left"}]
    labels = file("l.jsonl", *(json.dumps(row | {"route": "parcel"}) for row in rows))
    added = learn("--labels", labels, "--json")["added"]
    assert [lesson["text"] for lesson in added] == ["has the courier left"]
