import time

import pytest

from routekit.core.decision import Decision
from routekit.core.errors import RoutekitError
from routekit.routing.recording import Origin
from routekit.store.traces.query import TraceFilter, TraceNotFoundError, find_trace, read_traces


def test_filters(each_store, record, make_recorder, flush, tmp_path):
    record("Old 100%", age=500)
    record("天气", route="weather", stage="llm", origin=Origin("ann", "s1"))
    record("both", also=(Decision("matched", "weather"),), by=make_recorder("next", "canary"))
    record("none", outcome="no_match", route="weather", stage="none")
    flush()

    def texts(**conditions):
        return [trace.text for trace in read_traces(TraceFilter(**conditions))]

    assert texts() == ["none", "both", "天气", "Old 100%"]
    assert texts(route="weather") == ["both", "天气"]
    assert texts(route="weath") == texts(tables=[]) == texts(text="_") == []
    assert texts(outcome="no_match") == ["none"]
    assert texts(stage="llm") == texts(session="s1") == texts(owner="ann") == ["天气"]
    assert texts(text="%") == texts(text="oLD") == texts(until=time.time() - 99) == ["Old 100%"]
    assert texts(since=time.time() - 99, stage="rule") == ["both"]
    assert texts(tables=[str(tmp_path / "next.yaml")]) == ["both"]


def test_paging_gives_each_trace_once(each_store, record, flush, monkeypatch):
    monkeypatch.setattr("routekit.store.traces.query._PAGE", 2)
    ids = [record() for _ in range(90)]
    flush()
    assert [trace.id for trace in read_traces(oldest_first=True)] == ids
    assert [trace.id for trace in read_traces(limit=6)] == ids[:-7:-1]
    assert [trace.id for trace in read_traces(TraceFilter(text="x"))] == ids[::-1]


def test_a_prefix_must_be_unique_and_the_callers_own(each_store, record, flush):
    ann, bob = (record(origin=Origin(owner)) for owner in ("ann", "bob"))
    flush()
    assert find_trace(ann[:12].upper()).id == ann
    with pytest.raises(RoutekitError, match="several traces"):
        find_trace(ann[:3])
    for name in ("last", ann[:3]):
        assert find_trace(name, TraceFilter(owner="ann")).id == ann
    for name in (bob, "%", ""):
        with pytest.raises(TraceNotFoundError):
            find_trace(name, TraceFilter(owner="ann"))


def test_a_shadows_decisions_are_read_only_when_asked_for(each_store, record, make_recorder, flush):
    real, shadowed = record(), record(by=make_recorder(variant="shadow"))
    flush()
    assert [trace.id for trace in read_traces()] == [find_trace("last").id] == [real]
    assert [trace.id for trace in read_traces(TraceFilter(shadow=True))] == [shadowed]
    assert find_trace(shadowed).variant == "shadow"
