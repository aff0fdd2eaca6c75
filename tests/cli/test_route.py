import json
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from routekit import Router
from routekit.cli.main import app

TABLE = """\
settings: {encoder: none}
routes:
  - id: track
    group: orders
    keywords: [parcel, 快递]
    examples:
      - has it shipped yet
    extract: {order_id: 'A\\d{4}', note: 'note (.+)'}
  - {id: refund, keywords: [refund], risk: write, group: orders}
  - {id: "[bold]weather", kind: tool, keywords: [weather, 度]}
"""


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "routes").mkdir()
    file = tmp_path / "routes" / "shop.yaml"
    file.write_text(TABLE, "utf-8")
    return file


def route(*arguments, stdin=None):
    return CliRunner().invoke(app, ["route", *arguments], input=stdin, catch_exceptions=False)


def decided(*arguments, stdin=None):
    return json.loads(route("--json", *arguments, stdin=stdin).stdout)


def test_json_is_what_the_python_api_gives():
    text = "where is parcel A1001, and then refund it"
    assert decided(text, "--no-trace") == Router.load("routes").route(text).to_dict()


def test_a_decision_is_traced_unless_told_otherwise(monkeypatch):
    assert decided("my parcel")["trace_id"]
    monkeypatch.setenv("ROUTEKIT_TRACE", "0")
    assert decided("my parcel")["trace_id"] is None


def test_the_display_shows_each_request():
    shown = route("where is parcel A1001, and then refund it").stdout
    for expected in ("matched", "track", '{"order_id": "A1001"}', "confirm", "risk write"):
        assert expected in shown


@pytest.mark.parametrize(
    ("text", "printed", "status"),
    [("my parcel", "track\n", 0), ("refund me", "refund\n", 1), ("zzqx", "", 1), ("", "", 1)],
)
def test_quiet_succeeds_only_for_a_match(text, printed, status):
    result = route("--quiet", text)
    assert (result.stdout, result.exit_code) == (printed, status)


@pytest.mark.parametrize(
    "limit", [("--allow", "track"), ("--kind", "tool"), ("--max-risk", "read")]
)
def test_a_limit_excludes_a_route(limit):
    assert decided("refund me", *limit)["outcome"] == "no_match"
    assert decided("refund me", "--group", "orders")["outcome"] == "confirm"


def test_explain_shows_hits_scores_examples_and_the_threshold():
    shown = route("no refund, has it shipped", "--explain", "--why-not", "refund").stdout
    for expected in ("ignored: negated", "bm25", "shop.yaml:7", "threshold 0.6", "not chosen"):
        assert expected in shown
    assert decided("my parcel", "--explain")["explanation"]["hits"][0]["text"] == "parcel"


def test_a_session_outlasts_the_process(routekit):
    route("parcel A1001", "--session", "s")
    followed = json.loads(routekit("route", "那A2002呢", "--session", "s", "--json").stdout)
    assert (followed["stage"], followed["arguments"]) == ("context", {"order_id": "A2002"})


@pytest.mark.parametrize(
    "arguments", [("-5度",), ("-5度", "-t", "routes"), ("- the weather",), ("--", "--weather")]
)
def test_a_request_may_start_with_a_dash(arguments):
    assert decided(*arguments)["route"] == "[bold]weather"


def test_a_request_may_come_from_standard_input():
    assert decided("-", stdin="\ufeff查快递\n".encode())["route"] == "track"


def test_users_text_stays_text():
    assert "[bold]weather" in route("weather").stdout
    for flags in ((), ("--json",), ("--explain",)):
        result = route("parcel note [/a/b] \x1b[2J\u202e\ud800 :smile:", *flags)
        assert result.exit_code == 0
        assert "[/a/b]" in result.stdout
        assert ":smile:" in result.stdout
        assert not set(result.stdout) & set("\x1b\u202e\ud800")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "give one request"),
        (("x" * 10_001,), "10,000"),
        (("hi", "-t", "absent.yaml"), "absent.yaml"),
        (("hi", "--allow", "trakc"), "track"),
        (("hi", "--why-not", "trakc"), "track"),
        (("hi", "--explain", "--quiet"), "do not go with"),
        (("--batch", "absent.jsonl"), "absent.jsonl"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(arguments, cause):
    result = route(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize("content", [b"", "routes: [{id: 快递}]".encode("gbk")])
def test_an_unreadable_table_is_one_line_and_exit_2(table, content):
    table.write_bytes(content)
    result = route("hi")
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)


def test_a_bad_line_of_a_batch_yields_an_error_in_its_place(tmp_path):
    history = [{"text": "parcel A1001", "route": "track"}]
    cases = [{"text": "refund me"}, {"text": "x" * 10_001}, {"text": "A2002呢", "history": history}]
    lines = [*map(json.dumps, cases)]
    lines.insert(1, '{"text": ')
    (tmp_path / "cases.jsonl").write_text("\n".join(lines))
    result = route("--batch", "cases.jsonl")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record.get("route") for record in records] == ["refund", None, None, "track"]
    assert "cases.jsonl:2" in records[1]["error"]
    assert "10,000" in records[2]["error"]
    assert result.exit_code == 2


def test_a_batch_in_a_session_is_one_conversation():
    result = route("--batch", "-", "--session", "s", "--quiet", stdin="parcel A1001\nand A2002?\n")
    assert result.stdout == "track\ntrack\n"


def test_a_batch_answers_each_line_before_the_next_is_written():
    command = [sys.executable, "-m", "routekit", "route", "--batch", "-", "--quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for text, expected in ((b"my parcel\n", b"track"), (b"refund me\n", b"refund")):
            process.stdin.write(text)
            process.stdin.flush()
            assert process.stdout.readline().strip() == expected
        process.stdin.close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
@pytest.mark.parametrize(("ending", "status"), [("interrupt", 130), ("closed output", 1)])
def test_a_batch_ends_quietly_while_its_input_is_open(ending, status):
    # A background job inherits an ignored SIGINT.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "import routekit.__main__"
    )
    command = [sys.executable, "-c", program, "route", "--batch", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(b"my parcel\n")
        assert process.stdout.readline()
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(b"my parcel\n")
        assert (process.wait(60), process.stderr.read()) == (status, b"")


def test_a_request_in_another_encoding_is_refused():
    typed = "我的快递".encode("gbk")
    for result in (route("-", stdin=typed), route(typed.decode("utf-8", "surrogateescape"))):
        assert (result.exit_code, result.stdout) == (2, "")
        assert "not UTF-8" in result.stderr
