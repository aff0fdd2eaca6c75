import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from routekit import RoutekitError
from routekit.core.request import Scope
from routekit.orchestration.record.journal import RunStateError
from routekit.orchestration.record.storage import RunNotFoundError
from tests.orchestration.support import bind, path_of, tool

REFUND = tool("refund", takes="order!", risk="write", extract={"order": r"A\d+"})


def test_an_approval_is_used_once(load, each_store):
    router = load(REFUND)
    calls = bind(router, "refund", "refunded")
    waiting = router.run("refund A1")
    assert (waiting.status, waiting.to_dict()["steps"], calls) == ("needs_approval", [], [])
    assert waiting.approval.preview.endswith('(order="A1")')

    def approve(_):
        try:
            return router.approve(waiting.approval.id).answer
        except RunStateError:
            return None

    with ThreadPoolExecutor(6) as pool:
        assert list(filter(None, pool.map(approve, range(6)))) == ["refunded"]
    assert calls == [{"order": "A1"}]
    with pytest.raises(RunStateError, match="already been used"):
        router.deny(waiting.approval.id)
    audit = router.get_run(waiting.id).audit
    assert [(entry["event"], entry.get("status")) for entry in audit] == [
        ("approval", "asked"),
        ("approval", "granted"),
        ("intent", None),
        ("call", "ok"),
    ]


def test_a_denied_call_takes_no_fallback(load):
    router = load(REFUND | {"fallback": "person"}, tool("person"))
    calls = bind(router, "refund", "refunded"), bind(router, "person", "hello")
    run = router.deny(router.run("refund A1").approval.id)
    assert (run.status, path_of(run), calls) == ("gave_up", ["refund:denied"], ([], []))
    with pytest.raises(RunStateError, match="was denied"):
        router.approve(run.approvals[0].id)


def test_the_id_of_a_run_approves_nothing(load):
    router = load(REFUND)
    calls = bind(router, "refund", "refunded")
    waiting = router.run("refund A1")
    with pytest.raises(RunNotFoundError, match="not the id of an approval"):
        router.approve(waiting.id)
    assert (router.get_run(waiting.approval.id), calls) == (waiting, [])


def test_neither_an_error_nor_a_question_quotes_a_secret(load):
    router = load(tool("peek", takes="pin"))
    bind(router, "peek", ValueError("horse-9 is wrong"), [])
    failed, empty = (router.run("peek", {"pin": "horse-9"}) for _ in range(2))
    assert failed.reason == "tried `peek`: ValueError: [masked] is wrong"
    assert empty.reason.startswith('peek(pin="[masked]") found nothing')


@pytest.mark.parametrize(
    ("change", "minutes", "reason"),
    [
        ({"timeout": 5}, 60, "has changed"),
        ({"risk": "dangerous"}, 60, "changed"),
        ({}, 1e-9, "expired"),
    ],
)
def test_a_stale_approval_is_asked_for_again(load, change, minutes, reason):
    before = load(REFUND, run={"approval_minutes": minutes})
    bind(before, "refund", "refunded")
    stale = before.run("refund A1").approval.id
    after = load(REFUND | change)
    calls = bind(after, "refund", "refunded")
    run = after.approve(stale)
    assert (run.status, reason in run.reason, calls) == ("needs_approval", True, [])
    with pytest.raises(RunStateError):
        after.approve(stale)
    assert after.approve(run.approval.id).status == "done"


def test_an_approval_is_for_the_file_that_was_shown(load, tmp_path):
    link = tmp_path / "link"
    link.symlink_to("shown")
    router = load(tool("erase", takes="file!", risk="write", paths={"file": "."}))
    calls = bind(router, "erase", "erased")
    waiting = router.call("erase", {"file": "link"})
    link.unlink()
    link.symlink_to("other")
    assert (router.approve(waiting.approval.id).status, calls) == ("needs_approval", [])


def test_an_approval_survives_a_process_that_cannot_honour_it(load):
    router = load(REFUND)
    bind(router, "refund", "refunded")
    approval = router.run("refund A1").approval.id
    with pytest.raises(RoutekitError, match="no handler"):
        load(REFUND).approve(approval)
    assert router.approve(approval).status == "done"


def test_only_write_routes_can_be_pre_approved(load):
    router = load(REFUND, tool("wipe", risk="dangerous"))
    bind(router, "refund", None)
    run = router.run("refund A1", pre_approve=["refund"])
    assert (run.status, path_of(run)) == ("done", ["refund:empty"])
    with pytest.raises(RoutekitError, match="cannot be pre-approved"):
        router.run("wipe", pre_approve=["wipe"])


def test_a_risky_call_needs_its_intent_recorded(load, home):
    (home / "store" / "runs.db").mkdir(parents=True)
    router = load(REFUND, tool("look"))
    calls = bind(router, "refund", "refunded")
    bind(router, "look", "seen")
    assert "cannot be recorded" in router.run("refund A1", pre_approve="refund").reason
    unstored = router.run("refund A1")
    assert (unstored.status, unstored.approval, calls) == ("gave_up", None, [])
    assert router.run("look").answer == "seen"


def test_a_write_that_timed_out_is_not_retried(load):
    router = load(REFUND | {"timeout": 0.05, "fallback": "person"}, tool("person"))
    router.handler("refund")(lambda order: time.sleep(0.3))
    calls = bind(router, "person", "hello")
    run = router.run("refund A1", pre_approve="refund")
    assert (run.status, path_of(run), calls) == ("gave_up", ["refund:timed_out"], [])
    assert run.steps[0].unknown_effect
    assert "effect of `refund` is unknown" in run.reason


def test_a_live_run_is_not_taken_over(load, each_store):
    router = load(REFUND)
    started, release = threading.Event(), threading.Event()
    router.handler("refund")(lambda order: started.set() or (release.wait() and "refunded"))
    waiting = router.run("refund A1")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(router.approve, waiting.approval.id)
        started.wait()
        second = pool.submit(router.resume, waiting.id).exception()
        release.set()
    assert "still being carried out" in str(second)
    assert first.result().answer == router.get_run(waiting.id).answer == "refunded"


def test_a_process_that_seemed_dead_still_records_its_result(load, monkeypatch):
    monkeypatch.setattr("routekit.orchestration.record.storage.is_alive", lambda *_: False)
    router = load(REFUND)
    started, release, calls = threading.Event(), threading.Event(), []
    router.handler("refund")(lambda order: calls.append(started.set()) or release.wait())
    waiting = router.run("refund A1")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(router.approve, waiting.approval.id)
        started.wait()
        second = router.resume(waiting.id)
        release.set()
    assert (second.steps[0].unknown_effect, len(calls)) == (True, 1)
    assert isinstance(first.exception(), RunStateError)
    (step,) = router.get_run(waiting.id).steps
    assert (step.status, step.result, step.unknown_effect) == ("ok", True, False)


def test_arguments_are_checked_before_anyone_is_asked(load):
    router = load(REFUND | {"max_input_characters": 5})
    calls = bind(router, "refund", "refunded")
    for arguments in ({}, {"order": 1}, {"order": "A1", "admin": True}, {"order": "A123456"}):
        run = router.call("refund", arguments)
        assert (run.status, run.audit[0]["event"]) == ("gave_up", "refusal")
    assert calls == []


def test_owners_and_scopes_keep_callers_apart(load):
    router = load(REFUND, tool("look", fallback="refund"))
    bind(router, "refund", "refunded")
    bind(router, "look", OSError())
    waiting = router.run("refund A1", owner="one")
    with pytest.raises(RunNotFoundError):
        router.approve(waiting.approval.id, owner="two")
    with pytest.raises(RunNotFoundError):
        router.get_run(waiting.id, owner="two")
    assert (router.list_runs(owner="two"), router.list_runs(owner="one")) == ([], [waiting])
    reads = Scope(max_risk="read")
    assert path_of(router.run("look A1", scope=reads)) == ["look:failed"]
    with pytest.raises(RoutekitError, match="unknown route `refund`"):
        router.call("refund", {"order": "A1"}, scope=reads)


def test_defaults_fill_any_call_but_a_patch(load):
    paged = {"parameters": {"properties": {"size": {"default": 10}}}, "risk": "write"}
    patch = {"http": {"method": "PATCH", "url": "http://127.0.0.1/", "json": {"size": "{size}"}}}
    router = load(
        tool("head", {"command": ["echo", "{size}", "."]}) | paged, tool("edit", patch) | paged
    )
    assert router.call("head", pre_approve="head").answer == "10 ."
    assert router.call("head", {"size": 3}, pre_approve="head").answer == "3 ."
    assert router.call("edit").approval.arguments == {}
    assert router.run("edit").approval.arguments == {}


def test_an_interrupted_write_says_how_to_go_on(load, caplog, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    router = load(REFUND)
    bind(router, "refund", "refunded")
    waiting = router.run("refund A1")
    monkeypatch.setattr("routekit.orchestration.handlers.bound._run", interrupt)
    with pytest.raises(KeyboardInterrupt):
        router.approve(waiting.approval.id)
    assert f"routekit resume {waiting.id}" in caplog.text
    assert router.resume(waiting.id).steps[0].unknown_effect
