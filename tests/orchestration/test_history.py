import pytest

from routekit.store.sessions import Session
from tests.orchestration.support import tool

CODE = "def echo(order): return order"


@pytest.fixture
def shop(load):
    fields = {"takes": "order!", "extract": {"order": r"A\d{4}"}}
    handler = {"python": "tools:echo"}
    routes = tool("track", handler, **fields), tool("refund", handler, risk="write", **fields)
    return load(*routes, code=CODE)


def test_a_run_follows_the_turns_of_its_session(shop):
    shop.route("track A1001", session="s")
    assert shop.run("and A1002?", session="s").answer == "A1002"
    assert shop.run("and A1003?", session="other").status == "gave_up"
    assert shop.route("refund it", session="s").arguments == {"order": "A1002"}


def test_the_turn_holds_the_call_that_was_made(shop):
    asked = shop.run("track", session="s")
    shop.answer(asked.id, "A1001")
    assert shop.run("refund it", session="s").approval.arguments == {"order": "A1001"}


def test_the_next_run_may_answer_a_question(shop):
    assert shop.run("track", session="s").status == "needs_input"
    assert shop.run("A1001", session="s").answer == "A1001"


def test_a_yes_is_no_approval(shop):
    shop.route("refund A1001", session="s")
    assert shop.run("yes", session="s").status == "needs_approval"
    assert not shop.route("yes", session="s").confirmed
    assert not shop.run("yes", session="s").steps


def test_users_of_one_session_are_kept_apart(shop):
    shop.run("track A1001", session="s", user="ann")
    assert shop.run("refund it", session="s", user="bo").status == "needs_input"
    assert shop.run("refund it", session="s", user="ann").status == "needs_approval"


def test_a_model_is_shown_the_earlier_requests(llm_server, shop):
    shop.route("track A1001", session="s")
    llm_server.script({"route": "track", "arguments": {"order": "A1001"}}, {"answer": "Here."})
    assert shop.run("again please", session="s").status == "done"
    assert "track A1001" in llm_server.calls[0].prompt


def test_a_note_is_not_kept_as_a_turn(load):
    router = load(tool("remember", {"memory": {"action": "remember"}}, risk="write"))
    assert router.run("remember size 9", session="s", pre_approve=["remember"]).status == "done"
    assert [turn.text for turn in Session("s", "", router.project).turns()] == [""]
