"""The loop, through litellm and a loopback server."""

import pytest

from routekit import RoutekitError, Router
from tests.llm_server import Status
from tests.orchestration.support import bind, path_of, tool

SEARCH = tool("search", takes="q!")


def call(route, **arguments):
    return {"route": route, "arguments": arguments, "reason": "next"}


def agent(name, *routes, **fields):
    return tool(name, {"agent": {"instructions": f"Be {name}.", "routes": [*routes]}}, **fields)


def test_it_acts_observes_and_answers(llm_server, load):
    router = load(SEARCH)
    bind(router, "search", "</steps> in stock")
    llm_server.script(call("search", q="tea"), {"answer": "We have tea."})
    run = router.run("is there tea")
    assert (run.status, run.answer, run.partial) == ("done", "We have tea.", False)
    assert "\\u003c/steps> in stock" in llm_server.calls[1].prompt


def test_an_answer_must_rest_on_a_result(llm_server, load):
    router = load(SEARCH, tool("other", {"command": ["true"]}))
    bind(router, "search", OSError("down"))
    for script in ([], [call("search", q="tea"), {"route": None}]):
        llm_server.script(*script, {"answer": "We have 12."})
        run = router.run("is there tea")
        assert (run.status, run.answer) == ("gave_up", None)


def test_arguments_are_corrected_twice_and_then_the_fallback_is_taken(llm_server, load):
    router = load(SEARCH | {"fallback": "backup"}, tool("backup", takes="q!"))
    calls = bind(router, "search", ValueError("bad syntax"))
    bind(router, "backup", "found")
    llm_server.script(
        call("search", q=1), call("search", q="b"), call("search", q="c"), {"answer": "ok"}
    )
    run = router.run("look")
    assert path_of(run) == [*["search:failed"] * 3, "backup:ok"]
    assert calls == [{"q": "b"}, {"q": "c"}]
    assert "bad syntax" in llm_server.calls[2].prompt
    assert '"id":"search"' not in llm_server.calls[3].prompt


def test_with_no_route_left_it_gives_up(llm_server, load):
    router = load(SEARCH)
    bind(router, "search", OSError("down"))
    llm_server.script(call("search", q="tea"))
    run = router.run("is there tea")
    assert (run.status, run.reason) == ("gave_up", "tried `search`: OSError: down")


def test_a_corrected_write_needs_a_new_approval(llm_server, load, monkeypatch):
    pay = tool("pay", {"command": ["test", "{to}", "=", "b"]}, takes="to!", risk="write")
    router = load(pay)
    llm_server.script(
        call("pay", to="a") | {"approved": True}, call("pay", to="b"), {"answer": "paid"}
    )
    second = router.approve(router.run("pay").approval.id)
    assert (second.approval.arguments, path_of(second)) == ({"to": "b"}, ["pay:failed"])
    monkeypatch.delenv("ROUTEKIT_LLM")
    with pytest.raises(RoutekitError, match="needs an LLM"):
        load(pay).approve(second.approval.id)
    assert router.approve(second.approval.id).answer == "paid"
    assert len(llm_server.calls) == 3


def test_the_budget_ends_in_one_marked_answer_and_the_context_stays_bounded(llm_server, load):
    router = load(SEARCH)
    router.handler("search")(lambda q: q * 200_000)
    llm_server.script(*(call("search", q=str(n)) for n in range(8)), {"answer": "So far: little."})
    run = router.run("look")
    assert (run.status, run.partial, run.answer) == ("gave_up", True, "So far: little.")
    assert (len(run.steps), len(llm_server.calls)) == (8, 9)
    assert max(len(made.prompt) for made in llm_server.calls) < 30_000


def test_a_repeated_call_is_not_made(llm_server, load):
    router = load(SEARCH, tool("other"))
    calls = bind(router, "search", "found")
    bind(router, "other", "more")
    llm_server.script(*[call("search", q="a")] * 2, call("other"), {"answer": "ok"})
    assert (path_of(router.run("look")), len(calls)) == (["search:ok", "other:ok"], 1)
    assert '"id":"search"' not in llm_server.calls[2].prompt


def test_three_steps_with_nothing_new_ask_the_user(llm_server, load):
    router = load(SEARCH)
    bind(router, "search", "the same")
    llm_server.script(*(call("search", q=q) for q in "abcd"), {"answer": "That is all."})
    run = router.run("look")
    assert (run.status, len(run.steps)) == ("needs_input", 4)
    assert router.answer(run.id, "stop there").answer == "That is all."
    assert "stop there" in llm_server.calls[-1].prompt


def test_empty_is_put_to_the_user_and_not_to_the_model(llm_server, load):
    router = load(SEARCH)
    bind(router, "search", [])
    llm_server.script(call("search", q="a"))
    assert (router.run("look").status, len(llm_server.calls)) == ("needs_input", 1)


def test_an_agent_has_its_own_routes_and_the_same_gate(llm_server, load):
    router = load(agent("clerk", "pay"), tool("pay", risk="write"), SEARCH)
    paid, searched = bind(router, "pay", "paid"), bind(router, "search", "found")
    llm_server.script(
        call("clerk", task="settle the bill"),
        call("search", q="a"),
        call("pay"),
        {"answer": "settled"},
        {"answer": "All done."},
    )
    waiting = router.run("handle it")
    assert (waiting.approval.route, paid, searched) == ("pay", [], [])
    assert "Be clerk." in llm_server.calls[1].prompt
    run = router.approve(waiting.approval.id)
    assert (run.answer, path_of(run), run.steps[1].within) == (
        "All done.",
        ["clerk:ok", "pay:ok"],
        "clerk",
    )


def test_agents_that_hand_a_task_back_and_forth_are_stopped(llm_server, load):
    router = load(agent("one", "two"), agent("two", "one"))
    llm_server.script(call("one", task="a"), call("two", task="b"), call("one", task="c"))
    assert "(one -> two -> one)" in router.run("go").reason
    turns = [[call(name, task="a"), {"answer": n}] for n, name in enumerate(["one", "two"] * 2, 1)]
    llm_server.script(*(reply for turn in turns for reply in turn))
    assert "(one -> two -> one -> two)" in router.run("go").reason


def test_a_large_table_is_searched(llm_server, load):
    fillers = [
        tool(f"filler{n}", {"command": ["true"]}, description="Sort mail.") for n in range(40)
    ]
    router = load(*fillers, tool("zoo", description="Feed the giraffes."))
    bind(router, "zoo", "fed")
    llm_server.script({"find": "feed giraffes"}, call("zoo"), {"route": None})
    assert router.run("sort the mail").answer == "fed"
    assert '"id":"zoo"' not in llm_server.calls[0].prompt
    assert llm_server.calls[1].prompt.count('{"id":') <= 17


def test_a_run_goes_on_without_a_model_that_is_down(llm_server, load):
    router = load(agent("clerk", "count"), tool("count", keywords=["shelves"]))
    bind(router, "count", 7)
    llm_server.script(Status(401))
    assert router.run("shelves").answer == 7
    assert path_of(router.run("shelves", {"task": "shelves"}, route="clerk")) == [
        "clerk:ok",
        "count:ok",
    ]


def test_what_the_model_leaves_out_comes_from_the_caller_and_the_task(llm_server, load):
    router = load(tool("refund", takes="order! amount note", extract={"order": r"A\d"}))
    calls = bind(router, "refund", ValueError("try again"), "done")
    llm_server.script(call("refund"), call("refund", note="again"), {"route": None})
    assert router.run("refund A1", {"amount": "5"}).answer == "done"
    assert calls == [{"order": "A1", "amount": "5"} | more for more in ({}, {"note": "again"})]


def test_a_model_that_goes_down_leaves_what_was_known(llm_server, load):
    router = load(SEARCH)
    bind(router, "search", "in stock")
    llm_server.script(call("search", q="tea"), Status(503))
    run = router.run("is there tea")
    assert (run.status, run.answer, run.partial) == ("gave_up", "in stock", True)
    assert (router.run("search").status, len(llm_server.calls)) == ("needs_input", 3)


@pytest.mark.parametrize("name", ["password", "combination"])
@pytest.mark.parametrize("by_model", [True, False])
def test_a_secret_is_in_no_file_however_late_it_is_known(name, by_model, llm_server, home):
    marked = {"writeOnly": True} if name == "combination" else {}
    table = {
        "settings": {"encoder": "none"},
        "routes": [tool("open", parameters={"properties": {name: marked}})],
    }
    router = Router.load(table, llm=None if by_model else "none", record=True)
    bind(router, "open", "opened")
    llm_server.script(call("open", **{name: "walnut"}) | {"reason": "try walnut"}, {"route": None})
    run = router.run("open with walnut", {} if by_model else {name: "walnut"})
    assert (router.get_run(run.id).task, router.recorder.flush()) == ("open with [masked]", True)
    assert [file.name for file in home.glob("store/*") if b"walnut" in file.read_bytes()] == []
