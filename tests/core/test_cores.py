import pytest

from routekit.core.cores import usable_cores


@pytest.mark.parametrize(("asked", "cores"), [("2", 2), ("64", 4), ("0", 1), ("", 4), ("4,2", 4)])
def test_the_environment_may_only_lower_the_count(monkeypatch, asked, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1, 2, 3}, raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert usable_cores() == cores
