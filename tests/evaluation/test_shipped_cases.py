from tests.conftest import ROOT


def test_the_starter_cases_pass_and_are_not_copies(project):
    report = project.report("--table", ROOT / "routes", ROOT / "evals")
    assert (report["failures"], report["wrong_risky"], report["copied_from_table"]) == ([], [], [])
    assert report["golden"] - report["tags"]["run"]["cases"] >= 300
    assert report["cases"] - report["golden"] >= 100
    assert min(report["tags"][language]["accuracy"] for language in ("en", "zh")) > 0.85
