"""The table that `routekit init` writes, with its real handlers and with its scripted cases."""

import pytest

from routekit import Router
from routekit.cases import read_cases
from routekit.cli.starter import write_starter
from routekit.evaluation.runs import play
from tests.orchestration.support import path_of


@pytest.fixture
def router(tmp_path):
    write_starter(tmp_path)
    with Router.load(tmp_path / "routes") as router:
        yield router


def test_it_runs_with_no_key_and_leaves_the_folder_as_it_was(router, tmp_path):
    def files():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    before = files()
    assert router.run("order status of A1001").answer["state"] == "dispatched"
    assert path_of(router.run("order status of A9999")) == ["order_status:empty"]
    assert path_of(router.run("查快递 A1005")) == ["track_parcel:failed", "order_status:ok"]
    assert router.approve(router.run("A1002申请退款").approval.id).answer["refunded"] == 129
    assert router.run("refund status of A1002").answer["refunded"] is True
    report = router.run("分析上周的销售数据并写一份摘要")
    assert path_of(report) == ["sales_report:ok", "analyse_sales:ok", "write_summary:ok"]
    assert (
        f"{sum(row['revenue'] for row in report.steps[1].result['rows']):,.0f} 元" in report.answer
    )
    assert "seven days" in router.run("What is your return policy?").answer[0]["text"]
    router.run("请记住我对花生过敏", pre_approve="remember_fact")
    assert router.run("你还记得我对什么过敏吗").answer == ["我对花生过敏"]
    assert files() == before


def test_its_run_cases_pass_and_store_nothing(router, tmp_path, home):
    cases = read_cases(tmp_path / "evals" / "runs.yaml")
    faults = {str(case.location): play(router, case.text, case.run)[1] for case in cases}
    assert len(faults) > 20
    assert {where: found for where, found in faults.items() if found} == {}
    assert not list(home.rglob("*.db"))


def test_a_case_fails_on_any_difference(router):
    script = {"status": "done", "steps": [], "user": ["approve"], "results": {"nobody": []}}
    faults = play(router, "refund status of A1001", script)[1]
    assert [fault[:21] for fault in faults] == [
        "the user was to say `",
        "a result is scripted ",
        "`refund_status` was c",
        "`human_agent` was cal",
        'expected status "done',
        "expected the steps []",
    ]


def test_a_request_that_no_route_serves_is_named(routekit):
    routekit("init")
    done = routekit("run", "track my parcel A1001 and then book me a flight to Paris")
    assert done.returncode != 0
    assert "“book me a flight to Paris” was not done" in " ".join(
        (done.stdout + done.stderr).split()
    )
