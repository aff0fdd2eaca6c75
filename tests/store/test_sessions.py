import time

import pytest

from routekit import Router, Turn
from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import MOST_TURNS, Request
from routekit.routing.recording import Origin
from routekit.store import sessions
from routekit.store.project import project_of
from routekit.store.sessions import LIFETIME_SECONDS, Session

TEXT = {"type": "string"}
TABLE = {
    "routes": [
        {
            "id": "unlock",
            "keywords": ["unlock"],
            "parameters": {"properties": {"door": TEXT, "pin": {**TEXT, "writeOnly": True}}},
            "extract": {"door": r"D\d", "pin": r"pin (\S+)"},
        }
    ]
}


def say(text, session="s", owner=""):
    return Router.load(TABLE, mode="rules").decide(Request(text), Origin(owner, session))


def stored_session(session, owner):
    return Session(session, owner, project_of("."))


def test_turns_are_kept_apart_by_owner_and_session(each_store):
    say("unlock D1", owner="ann")
    assert stored_session("s", "ann").turns() == (Turn("unlock D1", "unlock", {"door": "D1"}),)
    assert stored_session("s", "bob").turns() == stored_session("t", "ann").turns() == ()


def test_only_the_latest_turns_are_kept(each_store):
    for number in range(MOST_TURNS + 2):
        say(f"unlock {number}")
    texts = [turn.text for turn in stored_session("s", "").turns()]
    assert texts == [f"unlock {number}" for number in range(2, MOST_TURNS + 2)]


def test_turns_expire_and_are_deleted(monkeypatch):
    say("unlock D1")
    later = time.time() + LIFETIME_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert say("and D2?").route is None
    assert sessions._database().row("SELECT COUNT(*) FROM session_turns") == (1,)


def test_a_secret_is_neither_stored_nor_carried_over(home):
    assert say("unlock D1 with pin Zebra77").arguments == {"door": "D1", "pin": "Zebra77"}
    assert say("and D2?").arguments == {"door": "D2"}
    stored = b"".join(file.read_bytes() for file in (home / "store").iterdir())
    assert b"D1" in stored
    assert b"zebra77" not in stored.lower()


def test_any_text_can_be_stored(each_store):
    say("unlock \x00\ud800 '; --")
    assert stored_session("s", "").turns()[0].route == "unlock"


@pytest.mark.parametrize("session", ["x" * 201, "a\x00"])
def test_an_unusable_id_is_refused(session):
    with pytest.raises(RequestError, match="session id"):
        say("unlock D1", session)


def test_with_text_off_only_this_process_knows_what_was_said(home):
    router = Router.load(TABLE | {"settings": {"traces": {"text": False}}}, mode="rules")
    router.route("unlock D7 for my aunt", session="s")
    assert stored_session("s", "").turns() == (
        Turn("unlock D7 for my aunt", "unlock", {"door": "D7"}),
    )
    stored = b"".join(file.read_bytes() for file in (home / "store").iterdir())
    assert b"aunt" not in stored
    assert b'"D7"' not in stored
    sessions._unwritten.clear()  # As in the next process.
    assert router.route("and D2?", session="s").arguments == {"door": "D2"}


def test_removed_turns_do_not_linger_in_a_write_ahead_log(home, monkeypatch):
    monkeypatch.setattr("routekit.store.sql.sqlite.wal_is_safe", lambda version: True)
    say("unlock the aardvark")
    assert b"aardvark" in (home / "store" / "sessions.db-wal").read_bytes()
    sessions.remove_turns(float("inf"), None)
    assert b"aardvark" not in b"".join(file.read_bytes() for file in (home / "store").iterdir())


def test_a_secret_is_asked_for_again_and_never_stored(home):
    route = TABLE["routes"][0]
    strict = route | {"parameters": route["parameters"] | {"required": ["door", "pin"]}}
    router = Router.load({"routes": [strict]}, mode="rules", record=True)
    assert router.route("unlock with pin Zebra", session="s").missing == ("door",)
    assert router.route("D1", session="s").missing == ("pin",)
    assert router.route("pin Zebra", session="s").arguments == {"door": "D1", "pin": "Zebra"}
    assert router.route("and D2?", session="s").missing == ("pin",)
    router.recorder.flush()
    assert b"Zebra" not in b"".join(file.read_bytes() for file in (home / "store").iterdir())


def test_a_file_that_a_power_cut_damaged_starts_afresh(home):
    (home / "store").mkdir()
    (home / "store" / "sessions.db").write_bytes(b"torn page" * 1000)
    say("unlock D1")
    assert say("and D2?").arguments == {"door": "D2"}


def test_a_secret_of_an_earlier_turn_is_masked_where_it_is_repeated(home):
    router = Router.load({"routes": [{"id": "help", "keywords": ["help"]}]}, record=True)
    for earlier in (Turn("password: Zebra77x"), Turn("hello", None, {"token": "Zebra77x"})):
        router.route("help", [Turn("hello")], session="s")
        router.route("help with Zebra77x", [earlier], session="s")
    router.recorder.flush()
    assert b"Zebra77x" not in b"".join(file.read_bytes() for file in (home / "store").iterdir())


def test_changing_a_turns_list_does_not_change_the_session():
    decision = Decision("matched", "unlock", arguments={"door": ["D1"]}, text="unlock D1")
    session = stored_session("s", "")
    session.add(Router.load(TABLE, mode="rules").table, Request("unlock D1"), decision)
    session.turns()[0].arguments["door"].append("D2")
    assert session.turns()[0].arguments == {"door": ["D1"]}
