import time

import pytest

from routekit.orchestration.record.journal import RunStateError
from tests.orchestration.support import bind, eventually, tool

REFUND = tool("refund", takes="order!", risk="write", extract={"order": r"A\d+"})
KEY = "sk-proj-4f9a1c7e2b8d6035"


@pytest.fixture
def is_on_disk(home):
    return lambda text: any(text.encode() in file.read_bytes() for file in home.glob("store/*"))


@pytest.fixture
def an_hour_passes(monkeypatch):
    later = time.time() + 3700
    return lambda: monkeypatch.setattr(time, "time", lambda: later)


def test_a_finished_run_keeps_no_secret(load):
    parameters = {"properties": {"pin": {"type": "string", "writeOnly": True}}}
    router = load(tool("unlock", parameters=parameters, risk="write", extract={"pin": r"\d+"}))
    bind(router, "unlock", "opened with 90817")
    run = router.approve(router.run("unlock 90817").approval.id)
    assert run.answer == "opened with 90817"
    kept = router.get_run(run.id)
    assert (kept.task, kept.answer) == ("unlock [masked]", "opened with [masked]")
    assert '"90817"' not in str(kept.to_stored()).replace("'", '"')
    assert kept.steps[0].result == "opened with [masked]"


def test_a_finished_run_keeps_the_start_of_each_result(load):
    router = load(tool("look"))
    bind(router, "look", list(range(50)), list(range(50_000)))
    short, long = (router.get_run(router.run("look").id).steps[0].result for _ in range(2))
    assert short == list(range(50))
    assert (long[:9], long[-1], len(long)) == ("[0, 1, 2,", "…", 2001)


def test_a_waiting_run_loses_its_secrets_when_its_time_is_up(
    load, each_store, is_on_disk, an_hour_passes
):
    router = load(REFUND, tool("unlock", takes="pin", risk="write"))
    calls = bind(router, "unlock", "opened")
    bind(router, "refund", "refunded")
    private, plain = router.run("unlock", {"pin": "horse-9"}), router.run("refund A1")
    assert router.get_run(private.id).approval.arguments == {"pin": "horse-9"}
    an_hour_passes()
    with pytest.raises(RunStateError, match="no longer valid"):
        router.approve(private.approval.id)
    kept = router.get_run(private.id)
    assert (kept.status, kept.audit[0]["arguments"], calls) == ("gave_up", {"pin": "[masked]"}, [])
    assert not is_on_disk("horse-9")
    assert [run.id for run in router.list_runs(status="needs_approval")] == [plain.id]


def test_a_run_can_be_approved_however_briefly_traces_are_kept(load):
    router = load(REFUND, settings={"encoder": "none", "traces": {"keep_days": 1e-9}})
    bind(router, "refund", "refunded")
    assert router.approve(router.run("refund A1").approval.id).answer == "refunded"


@pytest.mark.parametrize("verdict", ["approve", "deny"])
def test_a_secret_leaves_the_files_as_its_run_ends(load, is_on_disk, monkeypatch, verdict):
    monkeypatch.setattr("routekit.store.sql.sqlite.wal_is_safe", lambda _: True)
    router = load(tool("unlock", takes="pin", risk="write"))
    bind(router, "unlock", "opened")
    waiting = router.run("unlock", {"pin": "horse-9"})
    assert is_on_disk("horse-9")
    getattr(router, verdict)(waiting.approval.id)
    assert not is_on_disk("horse-9")


def test_a_secret_is_noticed_wherever_a_waiting_run_holds_it(load, is_on_disk, an_hour_passes):
    login, send = tool("login", takes="user! password!"), tool("send", takes="text", risk="write")
    plan = {"steps": [{"route": "fetch"}, {"route": "send", "after": ["fetch"]}]}
    router = load(login, send, tool("fetch"), plans={"both": plan})
    for name in ("login", "send", "fetch"):
        bind(router, name, {"access_token": "in-a-result"})
    router.answer(router.run("login").id, arguments={"password": "in-an-answer"})
    router.call("send", {"text": f"use {KEY}"})
    router.run("", plan="both")
    secrets = ("in-an-answer", KEY, "in-a-result")
    assert all(map(is_on_disk, secrets))
    an_hour_passes()
    assert [run.status for run in router.list_runs()] == ["gave_up"] * 3
    assert not any(map(is_on_disk, secrets))


def test_a_process_that_lives_on_removes_secrets_unasked(load, is_on_disk, monkeypatch):
    monkeypatch.setattr("routekit.store.runs.rows._TIDY_SECONDS", 0.01)
    router = load(tool("unlock", takes="pin", risk="write"), run={"approval_minutes": 0.002})
    bind(router, "unlock", "opened")
    assert router.run("unlock", {"pin": "horse-9"}).status == "needs_approval"
    assert eventually(lambda: not is_on_disk("horse-9"))
