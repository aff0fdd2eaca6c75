import pytest

from routekit import Router
from routekit.core.decision import Candidate, Decision, Hit, LLMUsage
from routekit.core.request import Turn
from routekit.store.privacy.masking import MASK
from routekit.store.traces.query import find_trace


def test_the_stored_form_of_a_decision(each_store, record, flush):
    """Stored traces must stay readable: a key here may be added, but never renamed."""
    trace_id = record(
        "退款 A1",
        stage="llm",
        arguments={"n": 10**30},
        candidates=(Candidate("refund", 0.5, {"bm25": 2.5}),),
        hits=(Hit("refund", "keyword", "退款", 1, 0, 2, "negated"),),
        llm=LLMUsage("openai/m", 2, 1, 30, 4, None, 12.5),
        degraded=("encoder",),
        timings_ms={"total": 14},
        history=(Turn("hi", "weather"),),
    )
    flush()
    trace = find_trace(trace_id)
    assert trace.decision["arguments"] == {"n": 10**30}
    assert trace.decision["candidates"] == [
        {"route": "refund", "confidence": 0.5, "scores": {"bm25": 2.5}}
    ]
    assert trace.decision["hits"][0].items() >= {"text": "退款", "ignored": "negated"}.items()
    assert trace.decision["llm"].items() >= {"repairs": 1, "latency_ms": 12.5, "cost": None}.items()
    assert trace.to_dict().items() >= {"stage": "llm", "timings_ms": {"total": 14}}.items()
    assert trace.to_case() == {"text": "退款 A1", "history": [{"text": "hi", "route": "weather"}]}


UNLOCK = {"route": "unlock", "arguments": {"combo": "tulip", "door": "north"}}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("refund, password: tulip", {"reason": "they said tulip"}),
        (
            "open north with TULIP",
            {**UNLOCK, "hits": (Hit("unlock", "pattern", "tulip", 1, 0, 1),)},
        ),
        ("refund and open with tulip", {"also": (Decision("matched", text="tulip", **UNLOCK),)}),
        ("again tulip", {"history": (Turn("open with tulip", **UNLOCK),)}),
        ("thanks", {"history": (Turn("open with tulip", "unlock"),)}),
        ("thanks", {"history": (Turn("token=tulip", "gone"),)}),
        ("try Z9999", {"outcome": "clarify", "candidates": (Candidate("unlock", 0.4),)}),
    ],
)
def test_no_secret_reaches_the_disk(record, on_disk, text, fields):
    trace_id = record(text, **fields)
    stored = on_disk().lower()
    assert find_trace(trace_id).text.split()[0] == text.split()[0]
    assert b"tulip" not in stored
    assert b"z9999" not in stored


def test_the_caller_keeps_the_real_arguments(record, flush):
    record("open with tulip", **UNLOCK)
    flush()
    assert UNLOCK["arguments"]["combo"] == "tulip"
    assert find_trace("last").decision["arguments"] == {"combo": MASK, "door": "north"}


def test_text_can_be_left_out(record, make_recorder, on_disk):
    said = {"reason": "tulip", "arguments": {"a": "tulip"}, "history": (Turn("tulip"),)}
    record("tulip", by=make_recorder(text=False), **said)
    assert b"tulip" not in on_disk()
    assert (find_trace("last").text, find_trace("last").chosen) == (None, "refund")


def test_any_text_can_be_stored(each_store, record, flush):
    record("a\0b\udcff")
    assert flush()
    assert find_trace("last").text == "a\ufffdb\ufffd"


@pytest.mark.parametrize("text", [True, False])
def test_the_words_that_gave_a_value_are_hidden_with_it(home, text):
    digits = {"type": "integer", "writeOnly": text}
    route = {"id": "unlock", "keywords": ["unlock"], "extract": {"n": r"with (\S+)"}}
    routes = [route | {"parameters": {"properties": {"n": digits}}}]
    table = {"settings": {"traces": {"text": text}}, "routes": routes}
    router = Router.load(table, mode="rules", record=True)
    assert router.route("unlock with 7,391").arguments == {"n": 7391}
    router.recorder.flush()
    assert b"7,391" not in (home / "store" / "traces.db").read_bytes()
