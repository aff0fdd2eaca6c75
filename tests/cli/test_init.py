import json

import yaml

from routekit.table.reader import load_table


def test_init_writes_a_table_that_routes(routekit, tmp_path):
    assert routekit("init", "新").returncode == 0
    table, _ = load_table(tmp_path / "新" / "routes")
    assert {route.risk for route in table.routes} == {"read", "write", "dangerous"}
    assert not (tmp_path / "新" / "evals" / "benchmarks").exists()
    decision = json.loads(routekit("route", "我的快递到哪了", "--json", cwd=tmp_path / "新").stdout)
    assert (decision["route"], decision["stage"]) == ("track_parcel", "rule")


def test_other_tools_can_read_the_starter(routekit, tmp_path):
    routekit("init")
    files = list(tmp_path.rglob("*.yaml"))
    assert files
    for file in files:
        assert yaml.safe_load(file.read_bytes()), file


def test_init_overwrites_nothing(routekit, tmp_path):
    (tmp_path / "routes").mkdir()
    (tmp_path / "routes" / "orders.yaml").write_text("# mine")
    result = routekit("init")
    assert result.returncode == 0
    assert "orders.yaml" in result.stderr
    assert (tmp_path / "routes" / "orders.yaml").read_text() == "# mine"


def test_init_does_not_join_another_table(routekit, tmp_path):
    (tmp_path / "routes").mkdir()
    (tmp_path / "routes" / "mine.yaml").write_text("# mine")
    assert routekit("init").returncode == 2
    assert len(list((tmp_path / "routes").iterdir())) == 1


def test_schema_prints_json(routekit):
    assert "routes" in json.loads(routekit("schema").stdout)["properties"]
