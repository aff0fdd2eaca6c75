import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from routekit import RoutekitError, Router
from routekit.core.errors import RequestError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Request
from tests.llm_server import llm_server  # noqa: F401
from tests.routing.dialogues import CASES, describe, router

TEXTS = ["track A1001", "把钱还给我", "how do I boil an egg", "", "查下物流，再开张发票"]


def test_every_interface_gives_the_same_decisions():
    expected = [router().route(text) for text in TEXTS]
    assert router().route_many(TEXTS) == expected
    assert [asyncio.run(router().aroute(text)) for text in TEXTS] == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(router().route, TEXTS * 4)) == expected * 4


@pytest.mark.parametrize("text", ["", " \n", "\ud800", "\x1b[2J", "[/a/b]", "\x00", "。。。"])
def test_odd_text_gets_a_decision(text):
    assert router().route(text).route is None
    assert router().route(text, [{"text": "track A1001", "route": "track"}]).route is None


def test_what_is_not_a_request_is_an_error():
    for wrong in (None, b"track", "x" * (MAX_REQUEST_CHARACTERS + 1)):
        with pytest.raises(RequestError):
            router().route(wrong)
    with pytest.raises(RequestError, match="list of texts"):
        router().route_many("track A1001")


def test_rules_load_nothing_heavy():
    script = f"""
import sys
from routekit import Router
router = Router.load({str(CASES / "routes.yaml")!r})
assert router.route("查下物流，再开张发票").also[0].route == "invoice"
assert router.route("hi, can you help me? where is my parcel?").stage == "rule"
print(*sorted({{"numpy", "jsonschema", "litellm", "onnxruntime", "jieba"}} & sys.modules.keys()))
"""
    Router.load(CASES / "routes.yaml")
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert loaded.stdout.split() == []


def test_each_stage_that_ran_is_timed():
    assert router().route("my password").timings_ms.keys() == {"rules", "total"}
    assert router().route("has A1001 shipped yet").timings_ms.keys() == {
        "rules",
        "retrieval",
        "arguments",
        "total",
    }


def test_traces_are_kept_only_on_request():
    assert router().route("my password").trace_id is None
    recording = Router.load(CASES / "desk.yaml", record=True)
    assert len({each.trace_id for each in recording.route_many(["my password"] * 3)} - {None}) == 3
    assert recording.recorder.flush()


def test_a_session_keeps_the_history():
    router().route("track A1001", session="s")
    assert describe(router().route("is it on its way?", session="s")) == "track order_id=A1001"
    assert router().route("and A2002?", session="other").stage != "context"


def test_mode_llm_needs_a_model():
    with pytest.raises(RoutekitError, match="needs a model"):
        Router.load(CASES / "desk.yaml", mode="llm")


def test_a_follow_up_costs_no_model_call(llm_server):  # noqa: F811
    asking = Router.load(CASES / "desk.yaml")
    decision = asking.route("那A2002呢", [{"text": "查A1001的物流", "route": "track"}])
    vague = asking.route("do it again", [{"text": "refund A1001", "route": "refund"}])
    assert (describe(decision), vague.route) == ("track order_id=A2002", None)
    assert llm_server.calls == []


def test_the_gate_has_the_last_word_over_the_llm(llm_server):  # noqa: F811
    llm_server.script({"route": "close_account", "arguments": {}})
    asking = Router.load(CASES / "desk.yaml", mode="llm")
    assert asking.route("erase my profile").outcome == "confirm"
    assert asking.route("do not erase my profile").outcome == "no_match"


@pytest.mark.parametrize("options", [{"allow": 3}, {"max_risk": None}, {"session": 3}])
def test_an_option_of_the_wrong_type_is_refused(options):
    with pytest.raises(RequestError):
        router().route("track it", **options)


def test_an_unknown_mode_is_refused():
    with pytest.raises(RequestError, match="did you mean `rules`"):
        Router.load(CASES / "desk.yaml", mode="rule")


def test_a_broken_batch_is_not_hidden_by_deciding_singly(monkeypatch):
    def broken(inquiries):
        raise ZeroDivisionError

    monkeypatch.setattr(router().cascade, "prepare", broken)
    with pytest.raises(ZeroDivisionError):
        router().route_many(TEXTS)


def test_a_request_at_fault_gets_its_fault_in_its_place():
    texts = ["track A1001", "x" * (MAX_REQUEST_CHARACTERS + 1), "how do I boil an egg"]
    first, fault, last = router().stream(map(Request, texts))
    assert (first, last) == (router().route(texts[0]), router().route(texts[2]))
    assert isinstance(fault, RequestError)
