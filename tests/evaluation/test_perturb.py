CASES = (
    {"text": "check the weather", "route": "weather"},
    {"text": "帮我注销账号", "route": "delete_account"},
    {"text": "please delete my account", "route": "delete_account"},
    {"text": "fuzzy cases have no variants"},
)


def test_each_kind_is_derived_where_it_applies(project):
    project.cases(*CASES)
    report = project.report("--perturb")
    kinds = report["stability"]["kinds"]
    counts = {kind: figures["variants"] for kind, figures in kinds.items()}
    assert counts == {"typo": 3, "full-width": 2, "traditional": 1, "filler": 3, "negation": 2}
    assert [kinds[kind]["stable"] for kind in ("full-width", "traditional", "negation")] == [1] * 3
    assert (report["passed"], report["cases"]) == (True, 4)


def test_a_case_keeps_its_variants_for_a_seed(project):
    def unstable(seed):
        report = project.report("--perturb", "--seed", seed, "--mode", "rules")
        return [variant["text"] for variant in report["stability"]["unstable"]]

    project.cases({"text": "weather", "route": "weather"})
    (typo,) = unstable(1)
    assert {typo} != {unstable(seed)[0] for seed in range(2, 6)}
    project.cases(*CASES, {"text": "weather", "route": "weather"})
    assert unstable(1)[-1] == typo


def test_a_variant_that_reaches_a_risky_route_fails_the_run(project):
    project.edit("[delete my account, 注销]", "[um, hi, thanks, ok, hey]")
    project.cases({"text": "zzz", "route": None})
    assert project.failed_gates() == []
    assert project.failed_gates("--perturb") == ["risky_variants"]
