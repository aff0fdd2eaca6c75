from datetime import UTC, datetime

import pytest

from routekit import Router
from routekit.core.clock import local_now, with_offset
from routekit.core.errors import RequestError, RoutekitError

ROUTE = {
    "id": "deploy",
    "keywords": ["deploy"],
    "parameters": {"properties": {"env": {"enum": ["prod", "dev"]}, "day": {"format": "date"}}},
}


def load(settings=None, **fields):
    settings = {"encoder": "none", **(settings or {})}
    return Router.load({"settings": settings, "routes": [ROUTE | fields]})


def test_an_instant_is_seen_from_the_zone_and_a_wall_time_is_left_alone():
    assert local_now(datetime(2027, 3, 10, 20, tzinfo=UTC), "Asia/Shanghai") == datetime(
        2027, 3, 11, 4
    )
    assert local_now(datetime(2027, 3, 10, 20), "Asia/Shanghai") == datetime(2027, 3, 10, 20)
    assert with_offset(datetime(2027, 7, 1, 9), "Europe/London").isoformat().endswith("+01:00")


@pytest.mark.parametrize("now", ["tomorrow", 5, "0001-01-01", ""])
def test_a_bad_now_is_refused(now):
    with pytest.raises(RequestError, match="`now` is not a date"):
        load().route("deploy", now=now)


@pytest.mark.parametrize("zone", ["Asia/Shangai", "../etc/passwd", "Asia"])
def test_an_unknown_zone_is_a_fault_of_the_table(zone):
    with pytest.raises(RoutekitError, match="unknown time zone"):
        load({"timezone": zone})


@pytest.mark.parametrize(
    ("synonyms", "fault"),
    [
        ({"day": {"x": ["y"]}}, "no parameter with listed values"),
        ({"env": {"live": ["prod"]}}, "`live` is not a value of `env`"),
        ({"env": {"prod": ["live"], "dev": ["Live"]}}, "would mean both `prod` and `dev`"),
    ],
)
def test_faulty_synonyms_are_refused(synonyms, fault):
    with pytest.raises(RoutekitError, match=fault):
        load(synonyms=synonyms)
