from routekit.store.runs.rows import find_runs, save_run

RUN = {"id": "a1", "owner": "ann", "project": "shop", "status": "running"}


def test_of_two_writers_of_one_revision_only_the_first_succeeds(each_store):
    assert save_run(RUN | {"revision": 1}, 1)
    assert [save_run(RUN | {"revision": 2, "by": by}, 1) for by in "xy"] == [True, False]
    assert [run["by"] for run in find_runs("a1")] == ["x"]
