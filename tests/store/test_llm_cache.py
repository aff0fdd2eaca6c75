import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from routekit.store.llm_cache import LLMCache


def test_the_newest_entries_are_kept(each_store, monkeypatch):
    monkeypatch.setattr("routekit.store.llm_cache._MOST_ENTRIES", 3)
    cache = LLMCache()
    for number in range(5):
        cache.put(["request", number], {"route": number})
    found = [LLMCache().get(["request", number]) for number in range(5)]
    assert found == [None, None, {"route": 2}, {"route": 3}, {"route": 4}]


def test_entries_expire(monkeypatch):
    LLMCache().put("request", {"route": "a"})
    later = time.time() + 8 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    assert LLMCache().get("request") is None


def test_a_broken_store_is_a_miss_and_one_warning(home, caplog):
    (home / "store").mkdir()
    (home / "store" / "llm_cache.db").write_text("not a database" * 100)
    cache = LLMCache()
    cache.put("request", {"route": "a"})
    assert cache.get("request") is None
    assert len(caplog.records) == 1


def test_a_locked_store_is_waited_for_once(home, caplog):
    cache = LLMCache()
    cache.put("request", {"route": "a"})
    with closing(sqlite3.connect(home / "store" / "llm_cache.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda number: cache.put(number, {"route": "b"}), range(8)))
    assert ["locked" in record.message for record in caplog.records] == [True]


def test_a_long_reply_is_not_kept():
    cache = LLMCache(most_characters=20)
    for key in ("short", "long" * 5):
        cache.put(key, {"route": key})
    assert (cache.get("short"), cache.get("long" * 5)) == ({"route": "short"}, None)
