import json
import threading

import pytest

from routekit import Router
from tests.llm_server import KEY, Hang, Slow, Status, llm_server  # noqa: F401

pytestmark = pytest.mark.usefixtures("llm_server")

ROUTES = [
    {
        "id": "weather",
        "description": "The forecast for a city.",
        "not_for": "Climate history.",
        "keywords": ["umbrella"],
        "examples": ["will it rain tomorrow", "how hot is it outside"],
    },
    {"id": "parcel", "examples": ["where is my parcel", "track my delivery"]},
    {"id": "music", "examples": ["play some jazz", "skip this song"]},
    {"id": "close_account", "risk": "dangerous", "examples": ["delete my account", "erase me"]},
]
UNSURE = "is it going to rain"


def table(routes=ROUTES, groups=None, **llm):
    settings = {"encoder": "none", "confidence": 1, "top_k": 3, "llm": llm}
    return {"settings": settings, "routes": routes, **({"groups": groups} if groups else {})}


def load(routes=ROUTES, mode="hybrid", **llm):
    return Router.load(table(routes, **llm), mode=mode)


def numbered(count, groups=0):
    return [
        {"id": f"r{n:03}", "description": f"Task {n:03}."}
        | ({"group": f"g{n % groups}"} if groups else {})
        for n in range(count)
    ]


def picks(*wanted):
    return lambda call: {"route": next((name for name in call.offered if name in wanted), None)}


@pytest.fixture
def server(request):
    return request.getfixturevalue("llm_server")


def test_the_model_settles_an_unsure_request_among_the_top_candidates(server):
    server.script({"route": "weather", "arguments": {}, "reason": "about\nrain"})
    decision = load().route(UNSURE)
    assert (decision.outcome, decision.route, decision.stage) == ("matched", "weather", "llm")
    assert (decision.confidence, decision.reason) == (None, "about rain")
    assert decision.to_dict()["llm"]["cost"] == "unknown"
    (call,) = server.calls
    assert call.offered == [candidate.route for candidate in decision.candidates]
    assert len(call.offered) == 3
    assert all(text in call.prompt for text in ("forecast", "Climate history", "rain tomorrow"))


@pytest.mark.parametrize("text", ["do I need an umbrella", "", " \u200b\n"])
def test_it_is_not_asked_when_a_rule_decides_or_the_request_is_empty(text, server):
    assert load().route(text).llm is None
    assert server.calls == []


@pytest.mark.parametrize("mode", ["retrieval", "lexical", "rules"])
def test_shorter_modes_never_ask(mode, server):
    assert load(mode=mode).route(UNSURE).route is None
    assert server.calls == []


@pytest.mark.parametrize("none", [None, "none", "null"])
def test_it_may_choose_none(none, server):
    server.script({"route": none})
    decision = load().route(UNSURE)
    assert (decision.outcome, decision.stage, len(server.calls)) == ("no_match", "llm", 1)


@pytest.mark.parametrize("bad", [{"route": "admin"}, {"route": ["weather"]}, {}, "weather", None])
def test_a_bad_reply_gets_one_repair_and_then_no_route(bad, server):
    server.script(bad)
    decision = load().route(UNSURE)
    assert (decision.route, decision.degraded, len(server.calls)) == (None, (), 2)
    server.script(bad, '<think>rain</think>```json\n{"route": "weather",}\n```')
    decision = load().route(UNSURE)
    assert (decision.route, decision.llm.repairs) == ("weather", 1)


def test_the_gate_applies_to_its_choice(server):
    server.script({"route": "close_account"})
    assert load().route("please remove the account").outcome == "confirm"
    assert load().route("do not delete my account").route is None


def test_a_request_for_an_excluded_route_is_not_forced_on_another(server):
    server.script(lambda call: {"route": call.offered[0]})
    assert load().route("delete my account now", max_risk="read").route is None
    assert load().route(UNSURE, allow=[]).route is None
    assert server.calls == []


@pytest.mark.parametrize("mode", ["hybrid", "llm"])
def test_an_excluded_route_is_never_shown_or_accepted(mode, server):
    server.script({"route": "close_account"})
    history = [{"text": "hello there", "route": "close_account"}]
    assert load(mode=mode).route(UNSURE, history, max_risk="read").route is None
    assert "close_account" not in json.dumps(server.calls[0].body)


def test_the_prompt_grows_with_neither_table_nor_history(server):
    server.script({"route": None})
    for size in (10, 200):
        history = [{"text": "earlier " * 100, "route": "r007"}] * size
        load(numbered(size)).route("I have a completely different task for you today", history)
    small, large = server.calls
    assert len(small.prompt) == len(large.prompt)
    assert '"route":"r007"' in large.prompt
    assert "r007" in large.offered


def test_when_it_is_down_the_user_is_asked(server):
    server.script(Status(503))
    decision = load().route(UNSURE)
    assert (decision.outcome, decision.degraded) == ("clarify", ("llm",))
    assert decision.candidates[0].route == "weather"


def test_or_a_read_route_takes_the_top_candidate(server):
    server.script(Status(503))
    router = load(when_down="top_candidate")
    decision = router.route("will it rain today")
    assert (decision.route, decision.stage, decision.degraded) == ("weather", "retrieval", ("llm",))
    assert router.route("delete my account now").outcome == "clarify"
    assert router.route("讲个笑话").route is None


def test_words_that_retrieval_cannot_rank_go_to_the_whole_table(server):
    server.script(picks("weather"))
    assert load().route("明天下雨吗").route == "weather"
    assert len(server.calls[0].offered) == len(ROUTES)


def test_so_do_unclear_requests_when_the_encoder_is_down(server):
    server.embed = Status(401)
    server.script(picks("weather"))
    document = table()
    document["settings"]["encoder"] = "litellm:openai/broken"
    decision = Router.load(document).route("should one expect a storm")
    assert (decision.route, decision.degraded) == ("weather", ("encoder",))
    assert len(server.calls[0].offered) == len(ROUTES)


@pytest.mark.parametrize(
    ("mode", "count", "groups", "calls"),
    [("llm", 40, 5, 2), ("llm", 40, 0, 5), ("llm", 200, 10, 5), ("hybrid", 200, 10, 2)],
)
def test_it_never_faces_more_than_eight_options(mode, count, groups, calls, server):
    server.script(picks("g3", "r033"))
    described = groups and {"g3": "The third group."}
    router = Router.load(table(numbered(count, groups), described, by_group=True), mode=mode)
    assert router.route("task 033").route == "r033"
    assert len(server.calls) == calls
    assert max(len(call.offered) for call in server.calls) <= 8
    assert any("The third group." in call.prompt for call in server.calls) == bool(groups)


def test_the_winners_of_heats_meet(server):
    server.script(picks("r001", "r033"))
    assert load(numbered(40), "llm").route("anything").route == "r001"
    assert server.calls[-1].offered == ["r001", "r033"]


def test_too_many_ungrouped_routes_are_refused_before_any_call(server):
    decision = load(numbered(401), "llm").route("anything")
    assert (decision.degraded, server.calls) == (("llm",), [])
    assert "401 routes" in decision.reason


def test_the_cache_is_keyed_by_table_model_text_history_and_scope(server):
    server.script({"route": "weather", "reason": "rain"})
    first, again = load().route(UNSURE), load().route(UNSURE)
    assert (again.route, again.reason, len(server.calls)) == (first.route, first.reason, 1)
    assert (again.llm.cached, again.llm.calls, again.llm.cost) == (True, 0, 0)
    load(timeout=9).route(UNSURE)
    Router.load(table(), llm="openai/another").route(UNSURE)
    load().route(UNSURE + " later")
    load().route(UNSURE, [{"text": "hello", "route": None}])
    load().route(UNSURE, max_risk="write")
    assert len(server.calls) == 6


def test_a_batch_asks_concurrently_within_the_limit(server):
    meeting = threading.Barrier(6, timeout=10)
    server.script(lambda call: (meeting.wait(), Slow(0.02, {"route": "weather"}))[1])
    decisions = load(concurrency=6).route_many(f"{UNSURE} {n}" for n in range(12))
    assert {decision.route for decision in decisions} == {"weather"}
    assert server.most_in_flight == 6


def test_the_command_prints_only_its_result_and_loads_litellm_only_to_call(
    server, routekit, tmp_path
):
    # Less time than the import takes.
    (tmp_path / "t.yaml").write_text(json.dumps(table(timeout=2)))
    (tmp_path / "batch.txt").write_text(f"{UNSURE}\n{UNSURE} hang\n{UNSURE} refuse\n")
    steps = {"hang": Hang(), "refuse": Status(401, KEY), "": {"route": "weather"}}
    server.script(lambda call: next(steps[word] for word in steps if f'{word}"\n<' in call.prompt))
    done = routekit("route", "-t", "t.yaml", "--batch", "batch.txt", env={"LITELLM_LOG": "DEBUG"})
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [result["degraded"] for result in results] == [[], ["llm"], ["llm"]]
    assert len(done.stderr.splitlines()) == 2
    assert KEY not in done.stdout + done.stderr

    again = routekit("route", "-t", "t.yaml", "-q", UNSURE, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert again.stdout == "weather\n"
    assert "routekit.llm.client" in again.stderr
    assert "litellm" not in again.stderr


@pytest.mark.parametrize(
    ("reply", "chosen", "stage"),
    [
        ({"route": None}, None, "llm"),
        ({"route": "wipe"}, "wipe", "rule"),
        (Status(400), "wipe", "rule"),
    ],
)
def test_the_model_may_veto_a_doubtful_risky_keyword(server, reply, chosen, stage):
    server.script(reply, reply, reply)
    routes = [{"id": "wipe", "keywords": ["wipe"], "risk": "dangerous"}]
    decision = Router.load({"settings": {"confidence": 1}, "routes": routes}).route("wipe the disk")
    assert (decision.chosen, decision.stage, bool(server.calls)) == (chosen, stage, True)
