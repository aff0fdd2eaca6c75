import json

import pytest

TABLE = """\
settings: {encoder: none}
routes:
  - {id: pdf, kind: skill, description: Fill in PDF forms., keywords: [pdf], path: pdf/SKILL.md}
  - {id: weather, keywords: [weather]}
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project" / "t.yaml").write_text(TABLE)
    return "project/t.yaml"


@pytest.mark.parametrize(
    "given",
    [
        json.dumps({"hook_event_name": "UserPromptSubmit", "prompt": "fill in this pdf"}),
        "at line 7\n" * 5000 + "\nNow fill in this pdf",
    ],
    ids=["json", "long text"],
)
def test_the_hook_names_the_skill_and_its_file(routekit, table, tmp_path, given):
    done = routekit("hook", "-t", table, stdin=given)
    assert done.returncode == 0
    assert f"- pdf ({tmp_path}/project/pdf/SKILL.md): Fill in PDF forms.\n" in done.stdout


@pytest.mark.parametrize("prompt", ["the weather today", ""])
def test_it_is_silent_when_no_skill_fits(routekit, table, prompt):
    done = routekit("hook", "-t", table, stdin=json.dumps({"prompt": prompt}))
    assert (done.returncode, done.stdout) == (0, "")


def test_a_fault_does_not_block_the_prompt(routekit):
    done = routekit("hook", "-t", "absent", stdin="hello")
    assert (done.returncode, done.stdout, "no route table" in done.stderr) == (1, "", True)


def test_a_decision_gives_the_path(routekit, table, tmp_path):
    decision = json.loads(routekit("route", "-t", table, "--json", "my pdf").stdout)
    assert decision["path"] == f"{tmp_path}/project/pdf/SKILL.md"
