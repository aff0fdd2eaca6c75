import asyncio
import threading

import pytest

from routekit import RoutekitError
from tests.orchestration.support import bind, path_of, tool

ROWS = {"properties": {"rows": {"type": "array"}}, "required": ["rows"]}
ROUTES = [tool("fetch", takes="city!", outputs=ROWS), tool("write", parameters=ROWS)]
FETCH = {"route": "fetch", "arguments": {"city": "{city}"}}
WRITE = {"route": "write", "arguments": {"rows": "{fetch.rows}"}, "if_not_empty": "fetch.rows"}
PLANS = {"report": {"inputs": ["city"], "steps": [WRITE, FETCH]}}


def test_results_flow_between_steps(load):
    router = load(*ROUTES, plans=PLANS)
    bind(router, "fetch", {"rows": ["{task}"]})
    written = bind(router, "write", "summary")
    run = router.run("", {"city": "北京"}, plan="report")
    assert (run.answer, written) == ("summary", [{"rows": ["{task}"]}])
    assert router.answer(router.run("", plan="report").id, "上海").steps[0].arguments == {
        "city": "上海"
    }
    with pytest.raises(RoutekitError, match="unknown input `town`"):
        router.run("", {"town": "北京"}, plan="report")


def test_a_route_can_start_a_plan(load):
    starter = tool("report", {"plan": "report"}, extract={"city": r"for (\w+)"})
    router = load(*ROUTES, starter, plans=PLANS)
    bind(router, "fetch", {"rows": [1]})
    bind(router, "write", "summary")
    assert path_of(router.run("report for Oslo")) == ["report:ok", "fetch:ok", "write:ok"]
    assert path_of(router.run("do it for Oslo", plan="report")) == ["fetch:ok", "write:ok"]


def test_an_empty_or_misshapen_result_goes_no_further(load):
    router = load(*ROUTES, plans=PLANS)
    bind(router, "fetch", {"rows": []}, {"rows": "none"})
    written = bind(router, "write", "summary")
    skipped, broken = (router.run("", {"city": "a"}, plan="report") for _ in range(2))
    assert (skipped.status, "skipped `write`" in skipped.reason) == ("done", True)
    assert (broken.status, "does not fit `outputs`" in broken.reason) == ("gave_up", True)
    assert written == []


def test_independent_steps_run_together_and_each_write_is_approved(load):
    steps = [{"route": name} for name in ("left", "right", "mail", "post")]
    risky = [tool(name, risk="write") for name in ("mail", "post")]
    router = load(tool("left"), tool("right"), *risky, plans={"all": {"steps": steps}})
    both = threading.Barrier(2, timeout=10)
    for name in ("left", "right"):
        router.handler(name)(lambda: both.wait() >= 0)
    mailed, posted = bind(router, "mail", "mailed"), bind(router, "post", "posted")
    run = router.approve(router.run("", plan="all").approval.id)
    assert (run.approval.route, len(mailed), posted) == ("post", 1, [])
    run = router.approve(run.approval.id)
    assert run.answer == {"left": True, "right": True, "mail": "mailed", "post": "posted"}
    assert (len(mailed), len(posted)) == (1, 1)


def test_a_models_plan_is_checked_before_any_of_it_runs(llm_server, load):
    router = load(*ROUTES)
    fetched = bind(router, "fetch", {"rows": [1]})
    bind(router, "write", "summary")
    first = {"route": "fetch", "arguments": {"city": "Oslo"}}
    llm_server.script(
        {"plan": [first, {"route": "write", "arguments": {"rows": "{fetch.lines}"}}]},
        {"plan": [first, WRITE]},
        {"answer": "done"},
    )
    assert (path_of(router.run("report")), len(fetched)) == (["fetch:ok", "write:ok"], 1)
    assert "nothing produces `fetch.lines`" in llm_server.calls[1].prompt


@pytest.mark.parametrize(("spare", "status"), [("spared", "done"), (OSError(), "gave_up")])
def test_a_failed_step_leads_to_one_new_plan(llm_server, load, spare, status):
    router = load(*ROUTES, tool("spare", parameters=ROWS), plans=PLANS)
    fetched = bind(router, "fetch", {"rows": [1]})
    bind(router, "write", OSError())
    spared = bind(router, "spare", spare)
    llm_server.script({"plan": [{"route": "spare", "arguments": {"rows": "{fetch.rows}"}}]})
    run = router.run("", {"city": "a"}, plan="report")
    assert (run.status, len(fetched), spared) == (status, 1, [{"rows": [1]}])
    assert sum("has failed: <steps>" in made.prompt for made in llm_server.calls) == 1


def test_a_cancelled_run_starts_no_further_step(load):
    steps = [{"route": "wait"}, {"route": "mail", "after": ["wait"]}]
    router = load(tool("wait"), tool("mail", risk="write"), plans={"p": {"steps": steps}})
    started, release = threading.Event(), threading.Event()
    router.handler("wait")(lambda: started.set() or release.wait())
    mailed = bind(router, "mail", "mailed")

    async def cancel():
        running = asyncio.create_task(router.arun("", plan="p", pre_approve="mail"))
        await asyncio.to_thread(started.wait)
        running.cancel()
        await asyncio.wait([running])
        release.set()

    asyncio.run(cancel())
    assert (router.list_runs()[0].reason, mailed) == ("the run was cancelled", [])


def test_a_denied_step_leads_to_no_new_plan(llm_server, load):
    plans = {"p": {"steps": [{"route": "mail"}]}}
    router = load(tool("mail", risk="write"), tool("spare"), plans=plans)
    calls = bind(router, "mail", "mailed"), bind(router, "spare", "spared")
    llm_server.script({"plan": [{"route": "spare"}]})
    run = router.deny(router.run("", plan="p").approval.id)
    assert (run.status, calls, llm_server.calls) == ("gave_up", ([], []), [])
