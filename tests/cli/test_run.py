"""The real commands, each in a process of its own."""

import json
import os
import pty
import subprocess
import sys

import pytest

from routekit.cli.views.run import LiveSteps
from tests.orchestration.support import eventually, is_gone, load, tool, write_table  # noqa: F401

COMMAND = [sys.executable, "-m", "routekit"]
CODE = """
import os, time

def refund(order):
    with open("effects", "a") as effects:
        print(os.getpid(), file=effects)
    time.sleep(60 if order == "A9" else 0)
    return "refunded \\x1b[2J" + order
"""
REFUND = tool(
    "refund",
    {"python": "tools:refund"},
    takes="order!",
    risk="dangerous",
    extract={"order": r"A\d"},
)


@pytest.fixture
def effects(tmp_path, monkeypatch):
    (tmp_path / "tools.py").write_text(CODE)
    (tmp_path / "effects").touch()
    monkeypatch.setenv("ROUTEKIT_TABLE", str(write_table(tmp_path, REFUND)))
    return lambda: (tmp_path / "effects").read_text().split()


def test_a_run_waits_for_an_answer_and_then_two_approvals_race(routekit, effects, monkeypatch):
    asked = routekit("run", "refund", "--json")
    assert asked.returncode == 4
    waiting = routekit("answer", json.loads(asked.stdout)["id"], "--arg", "order=A1", "--json")
    approval = json.loads(waiting.stdout)["approval"]
    assert (waiting.returncode, approval["arguments"], effects()) == (3, {"order": "A1"}, [])
    assert approval["id"] in routekit("runs").stdout
    monkeypatch.delenv("ROUTEKIT_TABLE")
    racers = [
        subprocess.Popen([*COMMAND, "approve", approval["id"]], stdout=subprocess.PIPE, cwd="/")
        for _ in range(2)
    ]
    said = b"".join(racer.communicate()[0] for racer in racers)
    assert (sorted(racer.returncode for racer in racers), len(effects())) == ([0, 2], 1)
    assert said == b"refunded \\x1b[2JA1\n"
    assert 'ok              refund(order="A1")' in routekit("runs", approval["id"]).stdout
    assert "call  refund  ok" in routekit("trace", json.loads(asked.stdout)["trace_id"]).stdout


def test_deny(routekit, effects):
    approval = json.loads(routekit("run", "refund A1", "--json").stdout)["approval"]["id"]
    denied = routekit("deny", approval, "--json")
    assert (denied.returncode, json.loads(denied.stdout)["steps"][0]["status"]) == (1, "denied")
    assert (routekit("approve", approval).returncode, effects()) == (2, [])


def test_kill_9_ends_the_handler_and_resuming_does_not_repeat_it(routekit, effects):
    run = json.loads(routekit("run", "refund A9", "--json").stdout)
    with subprocess.Popen([*COMMAND, "approve", run["approval"]["id"]]) as approving:
        assert eventually(effects)
        approving.kill()
    assert eventually(lambda: is_gone(effects()[0]))
    again = routekit("approve", run["approval"]["id"])
    assert (again.returncode, "routekit resume" in again.stderr) == (2, True)
    resumed = routekit("resume", run["id"], "--json")
    assert json.loads(resumed.stdout)["steps"][0]["unknown_effect"]
    assert (resumed.returncode, len(effects())) == (1, 1)


@pytest.mark.parametrize(("typed", "status", "calls"), [(b"y\n", 0, 1), (b"\n", 1, 0)])
def test_a_terminal_is_asked(effects, typed, status, calls):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([*COMMAND, "run", "refund"], **streams) as process:
        os.close(theirs)
        shown = b""
        for prompt, reply in ((b"needs order. ", b"A1\ny\n"), (b"[y/N] ", typed)):
            while not shown.endswith(prompt):
                shown += os.read(ours, 4096)
            os.write(ours, reply)
    os.close(ours)
    assert b'tools:refund(order="A1")' in shown
    assert (process.returncode, len(effects())) == (status, calls)


def test_routing_imports_nothing_that_only_running_needs(effects):
    code = (
        "import os, sys; from routekit import Router\n"
        "Router.load(os.environ['ROUTEKIT_TABLE']).route('refund A1')\n"
        "print([name for name in sys.modules if 'orchestration' in name or name == 'tools'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code]) == b"[]\n"


def test_live_steps_are_nested_in_order_and_masked(load, capsys):  # noqa: F811
    plans = {
        "outer": {"steps": [{"route": "middle"}]},
        "inner": {"steps": [{"route": "unlock", "arguments": {"pin": "acorn"}}]},
    }
    routes = [tool("top", {"plan": "outer"}), tool("middle", {"plan": "inner"})]
    router = load(*routes, tool("unlock", {"command": ["echo", "open"]}, takes="pin"), plans=plans)
    router.run("top", on_event=LiveSteps(router.table))
    assert capsys.readouterr().err.splitlines() == [
        "started         top()",
        "  started         middle()",
        '    ok              unlock(pin="[masked]")',
    ]


def test_runs_masks_the_secret_of_a_waiting_run(routekit, tmp_path):
    route = {
        "id": "unlock",
        "keywords": ["unlock"],
        "risk": "write",
        "parameters": {"properties": {"word": {"type": "string", "writeOnly": True}}},
        "extract": {"word": r"with (\w+)"},
        "handler": {"command": ["echo", "{word}"]},
    }
    (tmp_path / "doors.yaml").write_text(json.dumps({"routes": [route]}))
    run = json.loads(routekit("run", "unlock with sesame", "-t", "doors.yaml", "--json").stdout)
    for words in ([], ["--json"], [run["id"]], [run["id"], "--json"]):
        shown = routekit("runs", *words).stdout
        assert ("unlock with [masked]" in shown, "sesame" in shown) == (True, False)
    assert "echo sesame" in routekit("runs", run["id"], "--reveal").stdout
    assert routekit("approve", run["approval"]["id"]).stdout == "sesame\n"


def test_an_empty_list_of_runs_says_so(routekit):
    done = routekit("runs")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "there are no such runs\n")
