import json
from pathlib import Path

import pytest

from tests.llm_server import Status, llm_server  # noqa: F401

WARNED = """\
settings: {encoder: none}
routes:
  - id: "a[x](y){0}"
    keywords: ["100%\\e[2J"]
  - id: b
    keywords: ["100%\\e[2J"]
"""
FOLDER = "路由, 1%"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / FOLDER / "t.yaml"
    path.parent.mkdir()
    (tmp_path / ".git").mkdir()
    path.write_text(WARNED, "utf-8")
    return path


def test_the_shipped_table_is_clean(routekit):
    result = routekit("lint", "--strict", cwd=Path(__file__).parents[2])
    assert (result.returncode, result.stdout) == (0, "No problems found.\n")


def test_text_shows_every_party_and_no_control_code(routekit, table):
    result = routekit("lint", "-t", table)
    assert result.returncode == 0
    assert f"{table}:4: warning [duplicate-keyword] the keyword `100%\\x1b[2J`" in result.stdout
    assert f"    {table}:6: b: " in result.stdout
    assert result.stdout.endswith("0 errors, 3 warnings\n")
    assert "no encoder, so what needs one was skipped in: similar-descriptions" in result.stderr


def test_json_and_strict(routekit, table):
    result = routekit("lint", "-t", table, "--strict", "--format", "json")
    problem = json.loads(result.stdout)["problems"][0]
    assert result.returncode == 1
    assert [problem[key] for key in ("rule", "severity", "file", "line", "routes")] == [
        *("duplicate-keyword", "warning", str(table), 4, ["a[x](y){0}", "b"])
    ]
    assert [place["line"] for place in problem["locations"]] == [4, 6]


def test_github_escapes_and_starts_paths_at_the_repository(routekit, table):
    result = routekit("lint", "-t", "t.yaml", "--format", "github", cwd=table.parent)
    first, *others = result.stdout.splitlines()
    assert first.startswith(
        "::warning file=路由%2C 1%25/t.yaml,line=4,title=routekit duplicate-keyword::"
        "the keyword `100%25"
    )
    assert "%0A路由, 1%25/t.yaml:6: b" in first
    assert [line[:10] for line in others] == ["::warning "] * 2


def test_sarif_has_relative_uris_related_locations_and_plain_text(routekit, table):
    (run,) = json.loads(routekit("lint", "-t", table, "--format", "sarif").stdout)["runs"]
    result = run["results"][0]
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%E8%B7%AF%E7%94%B1%2C%201%25/t.yaml"},
        "region": {"startLine": 4},
    }
    related = result["relatedLocations"]
    assert [place["physicalLocation"]["region"]["startLine"] for place in related] == [4, 6]
    assert r"a\[x\](y){{0}}" in result["message"]["text"]


@pytest.mark.parametrize(
    ("output", "shown"),
    [
        ("json", '"rule": "invalid-table", "severity": "error", "file": "t.yaml", "line": 3'),
        ("github", "::error file=t.yaml,line=3,title=routekit invalid-table::"),
        ("sarif", '"ruleId": "invalid-table"'),
    ],
)
def test_a_table_that_does_not_load_exits_2_in_the_format(routekit, tmp_path, output, shown):
    (tmp_path / "t.yaml").write_text("routes:\n  - id: a\n    keyword: [a]\n    examples: [a]\n")
    result = routekit("lint", "-t", "t.yaml", "--format", output)
    assert result.returncode == 2
    assert shown in result.stdout
    assert result.stderr.startswith("error: t.yaml:3: ")


def test_errors_exit_1_with_no_handler_llm_or_trace(routekit, tmp_path, home, llm_server):  # noqa: F811
    (tmp_path / "shop.py").write_text("open('imported', 'w')")
    (tmp_path / "t.yaml").write_text(
        """
        settings: {encoder: none}
        routes:
          - {id: a, examples: [pay my bill], risk: write, handler: {python: "shop:pay"}}
          - {id: b, examples: [pay my bill], counterexamples: [something else entirely]}
        """
    )
    result = routekit("lint", "-t", "t.yaml")
    assert (result.returncode, "error [duplicate-example]" in result.stdout) == (1, True)
    assert not (tmp_path / "imported").exists()
    assert not llm_server.calls
    assert {path.name for path in home.iterdir()} == {"compiled", "lexicons", "models", "vectors"}


def test_strict_does_not_pass_what_it_could_not_check(routekit, table, llm_server):  # noqa: F811
    llm_server.embed = Status(400)
    routes = "routes: [{id: bill, examples: [my invoice]}, {id: ship, examples: [my parcel]}]"
    table.write_text(f"settings: {{encoder: 'litellm:openai/embedder'}}\n{routes}")
    result = routekit("lint", "-t", table, "--strict")
    assert result.returncode == 2
    assert result.stdout == "0 errors, 0 warnings, and some checks did not run\n"
    assert "--strict cannot pass: the encoder is unavailable" in result.stderr
