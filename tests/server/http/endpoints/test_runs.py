"""Runs, approvals, and what keeps callers apart."""

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser import page  # noqa: F401
from tests.server.serving import own_home, serving
from tests.server.shop import check_shape, refunds, write_shop

ENTRIES = {
    "ann": {"role": "run"},
    "bob": {"role": "run"},
    "ann-narrow": {"name": "ann", "role": "run", "max_risk": "read"},
    "reader": {},
    "limited": {"role": "run", "allow": ["status", "stauts"]},
    "boss": {"role": "approve"},
    "junior": {"role": "approve", "max_risk": "write"},
    "bobs-boss": {"role": "approve", "approves_for": ["bob"]},
    "skills": {"kinds": ["skill"]},
}
ANN, BOB, ANN_NARROW, READER, LIMITED, BOSS, JUNIOR, BOBS_BOSS, SKILLS = (
    f"{name}-0123456789abcdef" for name in ENTRIES
)


def write_tokens(folder, entries):
    tokens = [{"name": k, "token": f"{k}-0123456789abcdef"} | v for k, v in entries.items()]
    (folder / "tokens.yaml").write_text(yaml.safe_dump({"tokens": tokens}))


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    write_tokens(folder, ENTRIES | {"leaver": {}})
    options = ("-t", write_shop(folder), "--tokens", "tokens.yaml", "--allow-run")
    with serving(folder, *options, env=own_home(folder)) as server:
        yield server
    assert "0123456789abcdef" not in server.log


def start(shop, task, token=ANN, **body):
    response = shop.post("/v1/runs", token, task=task, **body)
    assert response.status_code == 200, response.text
    check_shape(shop, "Run", response.json())
    return response.json()


def test_all_but_the_probes_and_the_page_need_a_token(shop):
    public = {"/healthz", "/readyz"}
    for path, methods in shop.get("/openapi.json").json()["paths"].items():
        for method in methods:
            assert shop.client.request(method, path).status_code == (200 if path in public else 401)
    assert shop.post("/mcp").status_code == 401


def test_a_run_asks_is_answered_and_can_be_read_back(shop):
    run = start(shop, "status")
    assert run["status"] == "needs_input"
    done = shop.post(f"/v1/runs/{run['id']}/answer", ANN, text="A1001").json()
    assert (done["status"], done["answer"]) == ("done", "A1001 has shipped")
    assert shop.get(f"/v1/runs/{run['id']}", ANN).json()["status"] == "done"
    assert shop.get(f"/v1/traces/{run['trace_id']}", ANN).json()["status"] == "done"
    assert shop.post(f"/v1/runs/{run['id']}/answer", ANN, text="A1002").status_code == 409


def test_only_an_entitled_approver_approves_and_only_once(shop):
    run = start(shop, "refund A2001")
    path = f"/v1/approvals/{run['approval']['id']}/approve"
    assert run in shop.get("/v1/runs", BOSS, status="needs_approval").json()["runs"]
    refused = [shop.post(path, token).status_code for token in (ANN, READER, JUNIOR, BOBS_BOSS)]
    assert refused == [403, 403, 403, 404]
    assert shop.post(f"/v1/runs/{run['id']}/resume", ANN).json()["status"] == "needs_approval"
    assert "A2001" not in refunds(shop.folder)
    assert shop.post(path, BOSS).json()["answer"] == "A2001 refunded"
    assert shop.post(path, BOSS).status_code == 409
    assert refunds(shop.folder).count("A2001") == 1


def test_a_denied_call_is_not_made(shop):
    run = start(shop, "", route="refund", arguments={"order": "A2002"})
    denied = shop.post(f"/v1/approvals/{run['approval']['id']}/deny", BOSS).json()
    assert [step["status"] for step in denied["steps"]] == ["denied"]
    assert "A2002" not in refunds(shop.folder)


def test_only_a_running_token_starts_runs_and_it_cannot_approve_ahead(shop):
    for token in (READER, BOSS):
        assert shop.post("/v1/runs", token, task="status A1001").status_code == 403
    assert shop.post("/v1/runs", ANN, task="refund", pre_approve=["refund"]).status_code == 400


def test_one_caller_sees_nothing_of_another(shop):
    run = start(shop, "status")
    decision = shop.route("status A3001", ANN, session="same")
    for path in (f"runs/{run['id']}", f"traces/{run['id']}", f"traces/{decision['trace_id']}"):
        assert [shop.get(f"/v1/{path}", token).status_code for token in (ANN, BOB)] == [200, 404]
    assert shop.post(f"/v1/runs/{run['id']}/answer", BOB, text="A1001").status_code == 404
    assert shop.get("/v1/runs", BOB).json() == {"runs": []}
    assert shop.get("/v1/traces", BOB).json() == {"traces": []}
    assert shop.route("and A3002?", BOB, session="same")["route"] is None
    assert shop.route("and A3002?", ANN, session="same")["route"] == "status"


def test_a_limited_token_neither_reaches_nor_learns_of_other_routes(shop):
    assert shop.route("status A1001", LIMITED)["route"] == "status"
    decision = shop.route("REFUND A4001", LIMITED, max_risk="dangerous", kinds=["intent"])
    run = start(shop, "REFUND A4001", LIMITED)
    assert (decision["route"], run["approval"]) == (None, None)
    traces = [
        shop.get(f"/v1/traces/{each['trace_id']}", LIMITED).json() for each in (decision, run)
    ]
    assert "refund" not in str([decision, run, traces])
    for limit in ({"allow": ["refund"]}, {"allow": ["refnud"]}, {"groups": ["monye"]}):
        refused = shop.post("/v1/route", LIMITED, text="a", **limit)
        assert refused.status_code == 400
        assert "did you mean" not in refused.text
    assert shop.post("/v1/runs", LIMITED, task="", route="refund").status_code == 400
    assert [shop.get(path, LIMITED).status_code for path in ("/metrics", "/v1/status")] == [403] * 2
    assert "unknown route `stauts`" in shop.log


def test_a_top_risk_holds_for_decisions_and_for_runs_already_started(shop):
    assert shop.route("refund A4002", ANN_NARROW)["route"] is None
    run = start(shop, "refund")
    assert shop.post(f"/v1/runs/{run['id']}/answer", ANN_NARROW, text="A4002").status_code == 403


def test_a_token_is_revoked_without_a_restart(shop):
    assert shop.get("/v1/traces", "leaver-0123456789abcdef").status_code == 200
    with shop.reloading("tokens file"):
        write_tokens(shop.folder, ENTRIES)
    assert shop.get("/v1/traces", "leaver-0123456789abcdef").status_code == 401


def test_the_page_asks_for_a_token(shop, page):  # noqa: F811
    page.goto(shop.url)
    page.get_by_label("Token").fill(READER)
    page.get_by_label("Request").fill("status A5001")
    page.keyboard.press("Enter")
    expect(page.locator("#route")).to_have_text("status", timeout=30_000)


def test_a_direct_call_needs_no_task_and_an_approver_gets_one_list(shop):
    call = {"route": "status", "arguments": {"order_id": "A1001"}}
    ids = [shop.post("/v1/runs", token, **call).json()["id"] for token in (ANN, BOB, ANN)]
    assert [run["id"] for run in shop.get("/v1/runs", BOSS, limit=3).json()["runs"]] == ids[::-1]
    assert shop.post("/v1/runs", ANN).json()["error"] == "the task is empty"


def test_a_waiting_calls_secret_is_shown_only_to_an_approver_who_asks(shop):
    run = start(shop, "", route="refund", arguments={"order": "A6001 password: Zebra77x"})
    path = f"/v1/runs/{run['id']}"
    for token in (ANN, BOSS):
        shown = shop.get(path, token)
        assert shown.json()["approval"]["arguments"] == {"order": "A6001 password: [masked]"}
        assert "Zebra77x" not in shown.text
    assert shop.get(path, BOSS, reveal=True).json() == run
    refused = [shop.get(path, token, reveal=True).status_code for token in (ANN, JUNIOR, BOBS_BOSS)]
    assert refused == [403, 403, 404]


def test_a_request_cannot_widen_a_tokens_kinds(shop):
    kinds = ["intent", "tool", "skill"]
    assert shop.route("status A1001", READER, kinds=kinds)["route"] == "status"
    assert shop.route("status A1001", SKILLS, kinds=kinds)["route"] is None
