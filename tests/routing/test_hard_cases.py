import json

import pytest

from tests.routing.dialogues import CASES, router

HARD = [json.loads(line) for line in (CASES / "hard.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", HARD, ids=[case["text"] for case in HARD])
def test_a_hard_case_passes_with_no_llm(case):
    decision = router("routes.yaml").route(case["text"], case.get("history"))
    routes = [part.route for part in (decision, *decision.also)]
    if "route" in case or "routes" in case:
        assert routes == case.get("routes", [case.get("route")])
    assert not set(routes) & set(case.get("not", ()))
    assert decision.outcome == case.get("outcome", decision.outcome)
    assert decision.arguments == case.get("arguments", decision.arguments)
