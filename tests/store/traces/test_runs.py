from routekit.core.decision import Decision, LLMUsage
from routekit.core.request import Request
from routekit.routing.recording import Origin
from routekit.store.privacy.masking import MASK
from routekit.store.sql.database import store_location
from routekit.store.traces.query import find_trace
from routekit.store.traces.stats import summarise
from routekit.store.traces.writer import TraceWriter


def test_a_run_goes_on_under_one_id(each_store, make_recorder, flush):
    run = make_recorder().run("refund A1")
    run.decision(Request("refund A1"), Decision("confirm", "refund", "rule"))
    run.event("think", llm=LLMUsage("m", 1, 0, 10, 5, 0.25))
    run.finish("needs_approval")
    flush()
    assert find_trace("last").outcome == "needs_approval"

    resumed = make_recorder().run("", resume=run.id)
    resumed.event("call", route="refund", arguments={"id": "A1"}, status="ok", result="x" * 9000)
    resumed.finish("done", answer="Refunded.")
    flush()
    trace = find_trace(run.id)
    assert (trace.text, trace.outcome) == ("refund A1", "done")
    names = " ".join(event["event"] for event in trace.events)
    assert names == "started decision think ended resumed call ended"
    assert len(trace.events[5]["result"]) == 2001
    summary = summarise()
    assert (summary["runs"], summary["routes"]) == ({"done": 1}, {"refund": 1})
    assert (summary["llm"]["tokens"], summary["llm"]["cost"]) == (15, 0.25)


def test_the_parts_of_a_run_may_arrive_in_any_order(each_store, make_recorder):
    here, there = make_recorder(), make_recorder()
    here._writer = TraceWriter(store_location())  # As another replica would have.
    with here._writer._writing:
        run = here.run("refund A1", Origin("ann"))
        run.finish("needs_approval")
        there.run("", Origin("approver"), resume=run.id).finish("done")
        there.flush()
    here.flush()
    trace = find_trace(run.id)
    assert (trace.owner, trace.text, trace.outcome) == ("ann", "refund A1", "done")
    assert [event["event"] for event in trace.events] == ["started", "ended", "resumed", "ended"]


def test_a_secret_that_a_call_reveals_is_masked_in_the_task(make_recorder, on_disk, flush):
    run = make_recorder().run("open it with tulip")
    flush()
    run.event("call", route="unlock", arguments={"combo": "tulip"}, error="'tulip' is wrong")
    run.finish("gave_up", answer="tried tulip")
    assert b"tulip" not in on_disk()
    assert find_trace(run.id).text == f"open it with {MASK}"


def test_a_table_that_keeps_no_text_keeps_no_results(make_recorder, on_disk):
    run = make_recorder(text=False).run("tulip")
    run.event("call", route="refund", arguments={"id": "tulip"}, status="ok", result="tulip")
    run.finish("done", answer="tulip")
    assert b"tulip" not in on_disk()
    assert find_trace(run.id).events[1]["status"] == "ok"
