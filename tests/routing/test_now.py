import json
from datetime import UTC, datetime

import pytest

from routekit import Router, Turn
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


def test_tomorrow_is_in_the_tables_zone():
    evening = datetime(2027, 3, 10, 20, tzinfo=UTC)
    days = [
        load({"timezone": zone}).route("deploy tomorrow", now=evening).arguments["day"]
        for zone in ("UTC", "Asia/Shanghai")
    ]
    assert days == ["2027-03-11", "2027-03-12"]


def test_a_later_turn_counts_from_its_own_now():
    router = load()
    history = [Turn.after(router.route("deploy to dev today", now=datetime(2027, 3, 10)))]
    decision = router.route("明天", history, now=datetime(2027, 5, 1))
    assert decision.arguments == {"env": "dev", "day": "2027-05-02"}


def test_the_command_takes_now_and_explains_each_value(routekit, tmp_path):
    (tmp_path / "routes").mkdir()
    table = {"settings": {"encoder": "none"}, "routes": [ROUTE]}
    (tmp_path / "routes" / "table.yaml").write_text(json.dumps(table))
    shown = routekit("route", "deploy Next Friday", "--now", "2027-03-10", "--explain").stdout
    assert '{"day": "2027-03-19"}' in shown
    assert 'day: from "Next Friday" (7-18)' in shown
    lines = '{"text": "deploy today", "now": "2030-01-02T09:00"}\n{"text": "deploy today"}\n'
    batch = routekit("route", "--batch", "-", "--now", "2027-03-10", stdin=lines).stdout
    days = [json.loads(line)["arguments"]["day"] for line in batch.splitlines()]
    assert days == ["2030-01-02", "2027-03-10"]
