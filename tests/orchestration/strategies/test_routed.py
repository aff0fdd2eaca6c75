import pytest

from routekit import RoutekitError
from tests.orchestration.support import bind, path_of, tool

LOOKUP = tool("lookup", takes="order!", extract={"order": r"A\d+"})


def test_fallbacks_carry_the_arguments_that_they_take(load):
    router = load(
        LOOKUP | {"fallback": "nobody"},
        tool("nobody", fallback="mirror"),
        tool("mirror", takes="order! task!"),
    )
    bind(router, "lookup", OSError("down"))
    calls = bind(router, "mirror", "shipped", OSError("gone"))
    run = router.run("lookup A1")
    assert (run.answer, path_of(run)) == ("shipped", ["lookup:failed", "mirror:ok"])
    assert run.reason == "`mirror` stood in for `lookup` (OSError: down)"
    assert calls == [{"order": "A1", "task": "lookup A1"}]
    run = router.run("lookup A1")
    assert (run.status, run.answer) == ("gave_up", None)
    assert run.reason == "tried `lookup`: OSError: down; `mirror`: OSError: gone"


@pytest.mark.parametrize("more", [{"fallback_consent": True}, {}])
def test_a_fallback_passes_the_gate(load, more):
    router = load(
        LOOKUP | {"fallback": "other"} | more, tool("other", risk="read" if more else "write")
    )
    first, second = bind(router, "lookup", OSError()), bind(router, "other", "rough")
    waiting = router.run("lookup A1", pre_approve=["other"] if more else [])
    assert (waiting.approval.route, second) == ("other", [])
    assert (router.approve(waiting.approval.id).answer, len(first)) == ("rough", 1)


@pytest.mark.parametrize("nothing", [None, "", [], {}])
def test_empty_asks_and_never_falls_back(load, nothing):
    router = load(LOOKUP | {"fallback": "web"}, tool("web"))
    calls, web = bind(router, "lookup", nothing, "shipped"), bind(router, "web", "invented")
    waiting = router.run("lookup A1")
    assert (waiting.status, path_of(waiting)) == ("needs_input", ["lookup:empty"])
    assert router.answer(waiting.id, "A2").answer == "shipped"
    assert (calls, web) == ([{"order": "A1"}, {"order": "A2"}], [])
    with pytest.raises(RoutekitError, match="has no question"):
        router.answer(waiting.id, "A3")


def test_on_empty_is_taken_and_zero_is_a_result(load):
    router = load(LOOKUP | {"on_empty": "recent"}, tool("recent"))
    bind(router, "lookup", [], 0, False)
    bind(router, "recent", ["A7"])
    assert path_of(router.run("lookup A1")) == ["lookup:empty", "recent:ok"]
    assert [router.run("lookup A1").answer for _ in range(2)] == [0, False]


def test_missing_arguments_are_asked_for_until_given(load):
    count = {"properties": {"count": {"type": "integer"}}, "required": ["count"]}
    router = load(LOOKUP, tool("print", parameters=count))
    lookups, prints = bind(router, "lookup", "found"), bind(router, "print", "printed")
    run = router.run("lookup")
    assert run.question.missing == ["order"]
    assert router.answer(run.id, "no idea").status == "needs_input"
    assert router.answer(run.id, "it is A5").status == "done"
    router.answer(router.run("print").id, "0")
    router.answer(router.run("print").id, arguments={"count": "2"})
    router.run("print", {"count": "3"})
    assert (lookups, prints) == ([{"order": "A5"}], [{"count": 0}, {"count": 2}, {"count": 3}])
    assert "takes the argument `cuont`" in router.run("print", {"cuont": "3"}).reason


def test_each_of_several_requests_is_carried_out(load):
    router = load(LOOKUP, tool("refund", takes="order!", risk="write", extract={"order": r"A\d+"}))
    lookups, refunds = bind(router, "lookup", "shipped"), bind(router, "refund", "refunded")
    run = router.approve(router.run("please lookup A1, and then please refund A2").approval.id)
    assert (run.status, run.answer) == ("done", ["shipped", "refunded"])
    assert (lookups, refunds) == ([{"order": "A1"}], [{"order": "A2"}])


def test_an_unclear_task_is_put_to_the_user(load):
    same = {"keywords": ["report"], "description": "A report."}
    router = load(tool("sales", **same), tool("stock", **same))
    bind(router, "stock", "counted")
    run = router.run("report")
    assert sorted(run.question.options) == ["sales", "stock"]
    assert router.answer(run.id, "stock").answer == "counted"


def test_with_no_way_it_gives_up(load):
    router = load(LOOKUP)
    assert router.run("lookup A1").reason == "`lookup` has no handler"
    run = router.run("?")
    assert (run.status, run.answer, run.steps) == ("gave_up", None, [])


def test_a_fallback_that_cannot_run_is_named(load):
    router = load(LOOKUP | {"fallback": "person"}, tool("person"))
    bind(router, "lookup", OSError("down"))
    assert router.run("lookup A1").reason.endswith("its fallback `person` has no handler on offer")


def test_an_answer_that_does_not_help_is_said_to(load):
    router = load(tool("look", takes="order!", extract={"order": r"A\d"}))
    bind(router, "look", "seen")
    again = router.answer(router.run("look").id, "no idea")
    assert again.question.text == "That answer gave no valid value. `look` needs order."
    assert router.answer(again.id, "A1").answer == "seen"


def test_a_task_that_no_route_fits_says_why(load):
    router = load(tool("erase", risk="write"))
    bind(router, "erase", "erased")
    assert "negated" in router.run("do not erase it").reason


def test_the_task_and_its_answers_count_dates_from_now(load):
    day = {"type": "string", "format": "date"}
    parameters = {"required": ["start", "end"], "properties": {"start": day, "end": day}}
    route = tool("away", {"python": "tools:away"}, parameters=parameters)
    router = load(route, code="def away(start, end): return [start, end]")
    asked = router.run("away from tomorrow", now="2031-03-10T09:00")
    assert router.answer(asked.id, "Friday").answer == ["2031-03-11", "2031-03-14"]
