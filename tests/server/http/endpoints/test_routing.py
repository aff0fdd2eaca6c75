import json

import pytest
from openapi_spec_validator import validate

from tests.server.serving import serving
from tests.server.shop import check_shape

PARCEL = "我的快递到哪了"


def test_a_decision_has_the_published_shape_and_a_trace(starter):
    decision = starter.route(PARCEL)
    assert (decision["outcome"], decision["route"]) == ("matched", "track_parcel")
    check_shape(starter, "Decision", decision)
    trace = starter.get(f"/v1/traces/{decision['trace_id']}").json()
    assert (trace["text"], trace["route"], trace["variant"]) == (PARCEL, "track_parcel", "stable")
    check_shape(starter, "Trace", trace)
    assert starter.get("/v1/traces", limit=1).json() == {"traces": [trace]}


def test_the_openapi_document_is_valid(starter):
    document = starter.get("/openapi.json").json()
    validate(document)
    assert document["paths"]["/v1/route"]["post"]["security"] == [{"token": []}]


def test_history_and_sessions_both_carry_a_conversation(starter):
    history = [{"text": PARCEL, "route": "track_parcel"}]
    starter.route(PARCEL, session="talk")
    for decision in starter.route("A1001", history=history), starter.route("A1001", session="talk"):
        assert decision["route"] == "track_parcel"
        assert decision["arguments"] == {"order_id": "A1001"}


def test_a_batch_keeps_its_order_and_its_faults_in_place(starter):
    turns = [{"text": text, "session": "batch"} for text in (PARCEL, "A1002")]
    reply = starter.post("/v1/route/batch", requests=["", "x" * 10_001, *turns]).json()
    check_shape(starter, "Decisions", reply)
    empty, long, first, second = reply["decisions"]
    assert empty["outcome"] == "no_match"
    assert "10,001 characters" in long["error"]
    assert first["missing"] == ["order_id"]
    assert second["arguments"] == {"order_id": "A1002"}


def test_a_whole_case_may_be_sent_and_a_request_may_limit_its_routes(starter):
    assert starter.route(PARCEL, route="other", tags=["zh"])["route"] == "track_parcel"
    assert starter.route(PARCEL, allow=["order_status"])["route"] != "track_parcel"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b"", "`body`: Field required"),
        (b"{", "invalid JSON"),
        (b"[]", "send an object"),
        (b"{}", "`text`: Field required"),
        (b'{"text": 3}', "`text`"),
        (b'{"text": "a", "max_rsk": "read"}', "`max_rsk`"),
        (b'{"text": "a", "allow": ["track_parcle"]}', "did you mean `track_parcel`"),
        (b'{"text": "a", "history": [{"txt": "b"}]}', "unknown key `txt`"),
        (b'{"text": "a", "session": "\\u0000"}', "session id"),
        (b'{"text": "a", "history": [{"text": "b", "arguments": {"n": NaN}}]}', "invalid JSON"),
        ('{"text": "退款"}'.encode("gbk"), "UTF-8"),
        pytest.param(b"[" * 100_000, "nested", id="deep"),
        pytest.param(b'{"text":"a","history":%s%s}' % (b"[" * 500, b"]" * 500), "nested", id="500"),
    ],
)
def test_a_bad_body_gets_400_and_its_cause(starter, body, said):
    response = starter.client.post("/v1/route", content=body)
    assert response.status_code == 400
    check_shape(starter, "Fault", response.json())
    assert said in response.text


@pytest.mark.parametrize(
    "body", [f'\ufeff{{"text": "{PARCEL}"}}', f'{{"text": "{PARCEL} \\ud83d \\u0000"}}']
)
def test_json_is_read_as_people_send_it(starter, body):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    decision = starter.client.post("/v1/route", content=body.encode(), headers=form).json()
    assert decision["route"] == "track_parcel"
    assert starter.get(f"/v1/traces/{decision['trace_id']}").status_code == 200


def test_the_callers_trace_context_is_kept(starter):
    parent = f"00-{'a' * 32}-{'b' * 16}-01"
    starter.client.post("/v1/route", json={"text": PARCEL}, headers={"traceparent": parent})
    assert starter.get("/v1/traces/last").json()["context"]["traceparent"] == parent


def test_traces_of_the_command_line_are_not_served(starter, routekit):
    env = {"ROUTEKIT_HOME": str(starter.folder / "home")}
    made = routekit("route", PARCEL, "--json", cwd=starter.folder, env=env)
    trace_id = made.stdout.partition('"trace_id": "')[2][:16]
    assert len(trace_id) == 16
    assert starter.get(f"/v1/traces/{trace_id}").status_code == 404


def test_health_readiness_and_metrics(starter):
    assert starter.get("/healthz").json() == {"status": "ok"}
    assert starter.get("/readyz").json() == {"status": "ready", "stale": False}
    before = starter.metric("routekit_decisions_total", stage="rule", outcome="matched")
    starter.route(PARCEL)
    assert starter.metric("routekit_decisions_total", stage="rule", outcome="matched") == before + 1
    assert starter.get("/no/such/path").status_code == 404
    assert "/no/such/path" not in starter.get("/metrics").text


def test_a_filter_that_cannot_be_applied_is_refused(starter):
    starter.route(PARCEL)
    assert starter.get("/v1/traces", text="no such words").json() == {"traces": []}
    for query in ({"sesion": "a"}, {"outcome": "fine"}):
        assert starter.get("/v1/traces", **query).status_code == 400


def test_relative_dates_count_from_the_now_that_is_sent(tmp_path):
    parameters = {"properties": {"day": {"type": "string", "format": "date"}}}
    route = {"id": "visit", "keywords": ["visit"], "parameters": parameters}
    settings = {"encoder": "none", "timezone": "Asia/Shanghai"}
    (tmp_path / "routes").mkdir()
    (tmp_path / "routes" / "a.yaml").write_text(
        json.dumps({"settings": settings, "routes": [route]})
    )
    with serving(tmp_path) as server:
        decision = server.route("visit tomorrow", now="2027-03-10T20:00:00Z")
        assert decision["arguments"] == {"day": "2027-03-12"}
        assert "`now` is not a date" in server.post("/v1/route", text="visit", now="soon").text
