import random

from routekit.lint import grouping
from routekit.lint.linter import lint


def test_a_table_compared_in_groups_gives_the_findings_of_comparing_every_pair(monkeypatch):
    rng = random.Random(0)
    texts = [["".join(rng.choices("bdgkmprtz", k=6)) for _ in range(8)] for _ in range(200)]
    texts += [[*words[:-1], "also"] for words in texts[:20]]
    routes = [{"id": f"r{n}", "description": " ".join(words)} for n, words in enumerate(texts)]

    def findings():
        table = {"settings": {"encoder": "none"}, "routes": routes}
        return [problem.finding for problem in lint(table, only=["similar-descriptions"]).problems]

    every_pair = findings()
    monkeypatch.setattr(grouping, "_COMPARED", 150)
    assert len(every_pair) == 20
    assert findings() == every_pair
