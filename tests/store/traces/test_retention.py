from routekit.store.traces.query import read_traces, traced_tables
from routekit.store.traces.retention import remove_before
from routekit.store.traces.schema import trace_database

DAY = 86_400


def test_a_table_is_held_to_its_own_age_limit(each_store, record, make_recorder, flush):
    record("kept", age=20 * DAY)
    brief = make_recorder("brief", keep_days=1)
    record("old", by=brief, age=2 * DAY)
    record("new", by=brief)
    flush()
    assert [trace.text for trace in read_traces()] == ["new", "kept"]


def test_the_latest_settings_cover_earlier_versions(record, make_recorder, flush):
    record("old", age=20 * DAY)
    flush()
    record("new", by=make_recorder(keep_days=7))
    flush()
    assert [trace.text for trace in read_traces()] == ["new"]


def test_size_is_bounded_and_the_oldest_go(record, make_recorder, flush, home):
    record("other")
    small = make_recorder("small", max_megabytes=0.5)
    for number in range(3000):
        record(f"{number} " + "字" * 100, by=small)
    flush()
    trace_database().close()
    *kept, other = (trace.text.split()[0] for trace in read_traces())
    assert other == "other"
    assert kept == [str(number) for number in range(2999, 2999 - len(kept), -1)]
    assert 2**17 < (home / "store/traces.db").stat().st_size < 2**19 + 2**16


def test_nothing_is_left_of_removed_traces(each_store, make_recorder, flush):
    make_recorder().run("tulip").finish("done")
    flush()
    assert remove_before(trace_database(), float("inf"), traced_tables()) == 1
    for table in ("traces", "trace_events", "trace_versions", "trace_tables"):
        assert trace_database().row(f"SELECT COUNT(*) FROM {table}") == (0,)
