import pytest

from routekit.core.decision import Decision, LLMUsage
from routekit.core.errors import RoutekitError
from routekit.routing.recording import Origin
from routekit.store.traces.query import TraceFilter
from routekit.store.traces.stats import summarise


def test_totals(each_store, record, flush):
    for number in range(1, 98):
        record(age=number * 3600, timings_ms={"total": number})
    slow = {"timings_ms": {"total": 500}, "stage": "llm"}
    record(**slow, llm=LLMUsage("m", 1, 0, 10, 2, 0.5), also=(Decision("matched", "weather"),))
    record(**slow, llm=LLMUsage("m", 1, 0, 10, 2), origin=Origin("ann"))
    record(**slow, outcome="clarify", route="unlock", degraded=("encoder", "llm"))
    flush()
    summary = summarise()
    assert summary["decisions"] == sum(each["decisions"] for each in summary["over_time"]) == 100
    assert summary["period_seconds"] == 6 * 3600
    assert summary["routes"] == {"refund": 99, "weather": 1}
    assert summary["stages"] == {"rule": 97, "llm": 3}
    assert summary["outcomes"] == {"matched": 99, "clarify": 1}
    assert summary["degraded"] == {"encoder": 1, "llm": 1}
    assert summary["llm"] == {"share": 0.03, "tokens": 24, "cost": 0.5, "unpriced": 1}
    expected = {"p50": 50, "p90": 90, "p95": 95, "p99": 500}
    assert summary["latency_ms"] == pytest.approx(expected, rel=0.011)
    assert summary["never_chosen"] == ["unlock"]
    assert summary["rising_llm_share"] is None
    assert summarise(TraceFilter(owner="ann"))["decisions"] == 1


@pytest.mark.parametrize(
    ("early", "late", "rise"),
    [(5, 30, {"before": 0.05, "after": 0.3}), (30, 5, None), (20, 24, None)],
)
def test_a_rise_in_the_llm_share_beyond_chance(record, flush, early, late, rise):
    for asked in (early, late):
        for number in range(100):
            record(stage="llm" if number < asked else "rule")
    flush()
    assert summarise()["rising_llm_share"] == rise


def test_two_versions_side_by_side(each_store, record, make_recorder, flush):
    record()
    record(route="weather", by=make_recorder("next", "canary", keep_days=9))
    flush()
    first = summarise()["versions"][0]["fingerprint"][:8]
    compared = summarise(compare=(first, "canary"))["compared"]
    assert [side["routes"] for side in compared.values()] == [{"refund": 1}, {"weather": 1}]
    with pytest.raises(RoutekitError, match=f"choose from canary, {first}"):
        summarise(compare=("nope", "canary"))


def test_an_empty_store(each_store):
    assert (summarise()["decisions"], summarise()["latency_ms"]["p50"]) == (0, None)


def test_a_shadow_counts_only_as_a_version(each_store, record, make_recorder, flush):
    record(by=make_recorder(variant="stable"))
    record(route="weather", stage="llm", by=make_recorder(variant="shadow"))
    flush()
    fingerprint = summarise()["versions"][0]["fingerprint"]
    summary = summarise(compare=(fingerprint, "shadow"))
    assert (summary["routes"], summary["stages"]) == ({"refund": 1}, {"rule": 1})
    assert sum(period["decisions"] for period in summary["over_time"]) == 1
    assert summary["never_chosen"] == ["unlock", "weather"]
    assert [version["variant"] for version in summary["versions"]] == ["stable", "shadow"]
    compared = [side["routes"] for side in summary["compared"].values()]
    assert compared == [{"refund": 1}, {"weather": 1}]
