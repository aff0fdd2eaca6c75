import copy
import re
from pathlib import Path

import pytest
import yaml

from routekit.lint import rules
from routekit.lint.linter import lint
from routekit.lint.manual import with_current_rules
from routekit.lint.rules import RULES

PAGE = Path(__file__).parents[2] / "docs" / "lint.md"


def example(rule, verdict, folder):
    (text,) = re.findall(rf"```yaml\n# {verdict}\n(.*?)```", RULES[rule].manual, re.DOTALL)
    if more := re.search(r"# and (\d+) more like it", text):
        (route,) = yaml.safe_load(text)["routes"]
        copies = [copy.deepcopy(route) | {"id": f"r{n}"} for n in range(int(more[1]) + 1)]
        text = yaml.safe_dump({"routes": copies})
    path = folder / "routes.yaml"
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize("rule", RULES)
def test_the_failing_example_fails(rule, tmp_path):
    problems = lint(example(rule, "fails", tmp_path), only=[rule]).problems
    assert [problem.rule for problem in problems] == [rule]
    assert problems[0].finding.fix
    assert all(party.location.line for party in problems[0].finding.parties)


@pytest.mark.parametrize("rule", RULES)
def test_the_passing_example_passes(rule, tmp_path):
    assert lint(example(rule, "passes", tmp_path), only=[rule]).problems == ()


def test_every_file_is_a_listed_rule():
    files = Path(rules.__file__).parent.glob("[a-z]*.py")
    assert {file.stem.replace("_", "-") for file in files} == set(RULES)


def test_the_page_is_current():
    page = PAGE.read_text("utf-8")
    assert page == with_current_rules(page), "run: python -m routekit.lint.manual docs/lint.md"
