import json
import os
import pty
import subprocess
import sys

import pytest

from tests.routing.library import document


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    (tmp_path / "routes.yaml").write_text(json.dumps(document()))
    monkeypatch.setenv("ROUTEKIT_TABLE", str(tmp_path / "routes.yaml"))


def test_a_terminal_gets_a_prompt_that_keeps_one_session():
    ours, theirs = pty.openpty()
    os.write(ours, "续借 B101\n\n2周\n".encode() + b"\xff\nyes\n\x04")
    command = [sys.executable, "-m", "routekit", "route", "--json"]
    done = subprocess.run(command, stdin=theirs, capture_output=True, timeout=600, check=True)
    os.close(ours)
    os.close(theirs)
    decisions = list(map(json.loads, done.stdout.splitlines()))
    assert [(d["missing"], d["confirmed"]) for d in decisions] == [
        (["weeks"], False),
        ([], False),
        ([], True),
    ]
    assert b"not UTF-8" in done.stderr


def test_without_a_terminal_there_is_no_prompt(routekit):
    assert "give one request" in routekit("route", stdin="renew B101\n").stderr


def test_a_secret_that_the_session_did_not_keep_is_asked_for_again(routekit):
    def say(text):
        return json.loads(routekit("route", text, "--session", "s", "--json").stdout)

    say("pay for B101 with pin 4821")
    asked = say("yes")
    assert (asked["confirmed"], asked["missing"]) == (False, ["pin"])
    assert "Card PIN" in asked["question"]
    assert not say("yes")["confirmed"]
    agreed = say("yes, pin 4821")
    assert (agreed["confirmed"], agreed["arguments"]) == (True, {"book": "B101", "pin": "4821"})


def test_a_case_may_expect_confirmed(routekit, tmp_path):
    history = [{"text": "close my card", "route": "close_card"}]
    for text, status in (("yes", 0), ("yes, but later", 1)):
        case = {"text": text, "history": history, "confirmed": True}
        (tmp_path / "cases.jsonl").write_text(json.dumps(case))
        assert routekit("eval", "cases.jsonl").returncode == status
