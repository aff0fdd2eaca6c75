import json

import pytest

from routekit.core.errors import RoutekitError
from routekit.server.tables.rollout import read_plan
from tests.orchestration.support import eventually
from tests.server.serving import serving
from tests.server.shop import write_shop

TOKEN, APPROVER = "token-of-the-default-caller", "token-of-the-one-who-approves"


def test_a_second_table_takes_its_share_and_then_runs_in_shadow(tmp_path, routekit):
    second, plan = tmp_path / "next.yaml", tmp_path / "rollout.yaml"
    original = write_shop(tmp_path).read_text()
    second.write_text(original.replace("id: refund", "id: refund2"))
    plan.write_text("{table: next.yaml, share: 0.2}")
    options = ("-t", "routes.yaml", "--rollout", plan, "--allow-run")
    env = {"ROUTEKIT_TOKEN": TOKEN, "ROUTEKIT_APPROVER_TOKEN": APPROVER}
    with serving(tmp_path, *options, env=env) as server:

        def taken(sessions):
            requests = [{"text": "refund A1001", "session": each} for each in sessions]
            decisions = server.post("/v1/route/batch", TOKEN, requests=requests).json()["decisions"]
            return [s for s, d in zip(sessions, decisions, strict=True) if d["route"] == "refund2"]

        sessions = [f"user {number}" for number in range(40)]
        few = taken(sessions)
        assert 3 <= len(few) <= 14
        assert taken(sessions) == few
        assert 120 < len(taken([None] * 1000)) < 280

        run = server.post("/v1/runs", TOKEN, task="refund A1001", session=few[0]).json()
        approved = server.post(f"/v1/approvals/{run['approval']['id']}/approve", APPROVER)
        assert approved.headers["Routekit-Variant"] == "candidate"
        assert approved.json()["steps"][0]["route"] == "refund2"

        with server.reloading("second table"):
            second.write_text("routes: [")
        with server.reloading("roll-out file"):
            plan.write_text("{table: next.yaml, share: 0.6}")
        assert set(few) < set(taken(sessions)) < set(sessions)
        assert server.metric("routekit_table_share", TOKEN, variant="candidate") == 0.6
        assert server.metric("routekit_decisions_total", TOKEN, variant="candidate") > 120

        with server.reloading("second table"):
            second.write_text(original.replace("id: refund", "id: refund2"))
            plan.write_text("{table: next.yaml, shadow: true}")
        assert eventually(lambda: server.metric("routekit_table_share", TOKEN, variant="shadow"))
        texts = ["refund A1001", "status A1001", "and A1002?"]
        routes = [server.route(text, TOKEN, session="new")["route"] for text in texts]
        assert routes == ["refund", "status", "status"]
        assert eventually(lambda: server.metric("routekit_shadowed_total", TOKEN) == 3)
        assert server.metric("routekit_shadowed_total", TOKEN, result="same") == 2
        assert len(server.get("/v1/traces", TOKEN, session="new").json()["traces"]) == 3

    stats = routekit("trace", "stats", "--compare", "stable", "shadow", "--json")
    compared = json.loads(stats.stdout)["compared"]
    assert compared["shadow"]["routes"] == {"status": 2, "refund2": 1}
    assert "refund2" not in compared["stable"]["routes"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{table: next, share: 10}", "1 or less"),
        ("{table: next, share: 10%}", "number"),
        ("{table: next, share: 1, shadow: }", "`shadow` has no value"),
        ("{table: next}", "no `share`"),
        ("{share: 0.1}", "no `table`"),
        ("{table: next, shadwo: true}", "did you mean `shadow`"),
    ],
)
def test_an_unclear_plan_is_refused(tmp_path, text, said):
    (tmp_path / "rollout.yaml").write_text(text)
    with pytest.raises(RoutekitError, match=f"rollout.yaml:1: .*{said}"):
        read_plan(tmp_path / "rollout.yaml")
