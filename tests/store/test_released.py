"""The stores in released/ are those that 0.1.0 wrote for two projects, `shop` and `bank`."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from routekit import Router
from routekit.store.claims import strays
from routekit.store.traces.query import read_traces

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(autouse=True)
def _released(home, tmp_path, monkeypatch):
    (home / "store").mkdir()
    for dump in RELEASED.glob("*.sql"):
        with closing(sqlite3.connect(home / "store" / f"{dump.stem}.db")) as database:
            root = json.dumps(str(tmp_path))[1:-1]
            database.executescript(dump.read_text("utf-8").replace("{ROOT}", root))
            if dump.stem == "runs":
                ((then,),) = database.execute("SELECT MAX(updated) FROM runs")
    clock, ahead = time.time, time.time() - then - 1
    monkeypatch.setattr(time, "time", lambda: clock() - ahead)
    for project in ("shop", "bank"):
        (tmp_path / project).mkdir()
        shutil.copy(RELEASED / "routes.yaml", tmp_path / project)


@pytest.fixture
def shop(tmp_path):
    with Router.load(tmp_path / "shop" / "routes.yaml") as router:
        yield router


@pytest.fixture
def bank(tmp_path):
    with Router.load(tmp_path / "bank" / "routes.yaml") as router:
        yield router


def notes(router, **caller):
    query = "绿茶 wifi Oslo vault cat jam door"
    return sorted(router.call("recall", {"text": query}, **caller).answer)


def test_each_note_goes_to_the_project_whose_run_or_trace_shows_it(shop, bank):
    assert notes(shop) == ["remember the wifi password: [masked]", "记住我喜欢绿茶"]
    assert notes(shop, owner="app", user="ann") == ["Ann likes jam"]
    assert notes(bank) == ["remember the branch is in Oslo", "remember the vault opens at nine"]
    assert notes(bank, owner="app", user="ann") == []


def test_a_stored_password_is_kept_but_shown_only_on_request(shop, routekit, tmp_path):
    def listed(*options):
        return routekit("notes", *options, cwd=tmp_path / "shop").stdout

    assert "remember the wifi password: [masked]\n" in listed()
    assert "remember the wifi password: Zebra77x\n" in listed("--reveal")
    assert "Oslo" not in listed()
    forgets = {"id": "forget", "risk": "write", "handler": {"memory": {"action": "forget"}}}
    forgets["keywords"] = ["forget"]
    table = tmp_path / "shop" / "forget.yaml"
    table.write_text(json.dumps({"settings": {"encoder": "none"}, "routes": [forgets]}))
    with Router.load(table) as router:
        waiting = router.call("forget", {"text": "wifi"})
        done = router.approve(waiting.approval.id)
    assert "Zebra77x" not in str([waiting.to_dict(), done.to_dict()])
    assert "wifi" not in listed("--reveal")


def test_each_session_goes_on_in_its_own_project(shop, bank):
    assert shop.route("track it", session="s").arguments["order_id"] == "A1001"
    assert bank.route("track it", session="s").arguments == {"order_id": "A2002"}


def test_what_nothing_accounts_for_can_be_claimed(shop):
    found = strays("", shop.project)
    assert [(stray.kind, stray.text) for stray in found] == [
        ("note", "the stray cat is called Tom"),
        ("session", "track A3003"),
        ("run", "remember"),
    ]
    for stray in found:
        stray.claim()
    assert "the stray cat is called Tom" in notes(shop)
    assert shop.route("track it", session="stray").arguments == {"order_id": "A3003"}
    assert found[-1].id in [run.id for run in shop.list_runs()]
    assert strays("", shop.project) == []


def test_waiting_runs_go_on(shop, bank):
    assert [run.status for run in bank.list_runs()] == ["done", "done"]
    (waiting,) = shop.list_runs(status="needs_approval")
    assert shop.approve(waiting.approval.id).status == "done"
    assert "remember the door is green" in notes(shop)
    (asking,) = shop.list_runs(status="needs_input")
    assert shop.answer(asking.id, "A4004").answer == "A4004"


def test_traces_open_whole():
    texts = [trace.text for trace in read_traces() if trace.kind == "decision"]
    assert texts == ["track A2002", "track A1001 express"]


def test_notes_open_beside_damaged_traces(home, shop):
    (home / "store" / "traces.db").write_bytes(b"not a database" * 100)
    assert "记住我喜欢绿茶" in notes(shop)
