import json
import random

import pytest

from routekit.evaluation.suite import load_suite
from routekit.evaluation.trial import try_cases
from routekit.evaluation.tuning.thresholds import router_with, sweep
from routekit.routing.compiling.compiled import compile_table

WORDS = {
    "weather": "will it rain tomorrow sunny Paris",
    "parcel": "where is my package order shipped",
    "human": "let me talk to a person",
    None: "purple monkeys juggle seven bananas quietly",
}


def traffic(count):
    """Each route's words, diluted more or less with those of no route."""
    chance = random.Random(0)
    for route in chance.choices(list(WORDS), k=count):
        own = chance.sample(WORDS[route].split(), chance.randint(2, 5))
        others = chance.sample(f"{WORDS[None]} {WORDS['weather']}".split(), chance.randint(1, 2))
        yield {"text": " ".join(own + others), "route": route}


def tuned(project, *arguments):
    return json.loads(project.run("tune", "--json", *arguments).stdout)


def test_write_changes_only_the_settings_and_eval_agrees(project):
    settings = "# Ours.\nsettings:\n  confidence: 0.99  # cautious\n  encoder: none"
    project.edit("settings: {encoder: none}", settings)
    project.cases(*traffic(120))
    before, served = project.table.read_text("utf-8"), project.report()["recall"]
    proposal = tuned(project, "--precision", "90%")
    assert project.table.read_text("utf-8") == before
    assert proposal["fitted_cases"] + proposal["held_out"]["cases"] == 120
    assert project.run("tune", "--precision", "90%", "--write").exit_code == 0
    assert project.table.read_text("utf-8") == before.replace("0.99", str(proposal["confidence"]))
    report = project.report("--min-precision", "90%")
    assert report["passed"]
    assert report["recall"] > served + 0.3
    assert tuned(project, "--precision", "90%")["changes"] == {}


def test_the_order_of_cases_does_not_matter(project):
    project.cases(*traffic(60))
    first = tuned(project)
    project.cases(*list(traffic(60))[::-1])
    assert tuned(project) == first


def test_a_smaller_llm_share_takes_a_lower_threshold(project):
    project.cases(*traffic(120))
    tight, loose = (tuned(project, "--max-llm-share", share) for share in ("35%", "70%"))
    assert tight["confidence"] < loose["confidence"]
    assert loose["held_out"]["after"]["llm_share"] <= 0.7


def test_weights_that_hurt_are_mended(project):
    project.edit("encoder: none", "encoder: none, weights: {ngram: 0, bm25: 0}")
    project.cases(*traffic(200))
    proposal = tuned(project, "--precision", "90%", "--write")
    assert proposal["held_out"]["after"]["recall"] > proposal["held_out"]["before"]["recall"] + 0.3
    weights = compile_table("routes").table.settings.weights
    assert weights.ngram + weights.bm25 > 0
    assert weights.ngram == proposal["weights"]["ngram"]


def test_a_budget_out_of_reach_writes_nothing(project):
    project.cases(*traffic(60))
    before = project.table.read_bytes()
    done = project.run("tune", "--precision", "100%", "--max-llm-share", "1%", "--write")
    assert done.exit_code == 1
    assert "no setting gives at least 100% precision and at most 1% to the LLM" in done.stdout
    assert project.table.read_bytes() == before


@pytest.mark.parametrize(("ending", "held_out"), [("d", False), ("g", True)])
def test_it_never_writes_a_setting_that_opens_a_risky_route(project, ending, held_out):
    project.edit("encoder: none", "encoder: none, confidence: 0.99")
    project.cases(*traffic(60), {"text": f"close my profile {ending}"})
    assert project.failed_gates("--min-accuracy", "0") == []
    objection = tuned(project, "--precision", "60%", "--write")["objection"] or ""
    assert ("cases.jsonl:61 would newly reach the risky route" in objection) == held_out
    assert project.failed_gates("--min-accuracy", "0") == []


def test_too_few_cases(project):
    project.cases(*list(traffic(10)) * 10)
    assert "too few cases to tune on: 10" in project.error("tune", "--write")
    project.cases(*traffic(40))
    notes = project.run("tune", "--precision", "98%").stdout
    assert "too few cases to confirm 98% precision: that takes 189" in notes


def test_the_sweep_equals_routing_every_case_at_each_threshold(project):
    history = [{"text": "will it rain", "route": "weather"}]
    project.cases(*traffic(20), {"text": "and my package?", "history": history})
    compiled = compile_table("routes")
    cases = load_suite(None, compiled.table)
    for settings, results in list(sweep(compiled, compiled.table.settings, cases))[::6]:
        direct = try_cases(router_with(compiled, settings), cases)
        assert [result.chosen for result in results] == [result.chosen for result in direct]
