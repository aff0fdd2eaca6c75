import time

from routekit.store.llm_cache import LLMCache


def test_the_newest_entries_are_kept(each_store):
    cache = LLMCache(most_entries=3)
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
