import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from routekit.core.decision import Decision, LLMUsage
from routekit.core.request import Request
from routekit.routing.recording import Origin
from routekit.store.traces.query import find_trace

TRACE, PARENT = "ab" * 16, "cd" * 8


@pytest.fixture
def collector(monkeypatch, flush):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.posts.append((self.path, self.headers, body))
            self.send_response(server.status)
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    def spans():
        flush()
        requests = [ExportTraceServiceRequest.FromString(body) for *_, body in server.posts]
        groups = [group for request in requests for group in request.resource_spans]
        return [span for group in groups for scope in group.scope_spans for span in scope.spans]

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.status, server.spans = [], 200, spans
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        yield server
        server.shutdown()


def attributes(span):
    return {a.key: getattr(a.value, a.value.WhichOneof("value")) for a in span.attributes}


def test_a_decision_joins_the_callers_trace_without_its_text(collector, record, monkeypatch):
    monkeypatch.setenv("OTEL_SERVICE_NAME", "shop-agent")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-team=blue")
    trace_id = record(
        "tulip",
        reason="tulip",
        arguments={"a": "tulip"},
        llm=LLMUsage("gemini/m", 1, 0, 30, 4, None, 20),
        timings_ms={"rules": 1, "retrieval": 4, "llm": 20, "total": 25},
        origin=Origin(session="s1", traceparent=f"00-{TRACE}-{PARENT}-01"),
    )
    retrieval, chat, route = collector.spans()
    assert (route.trace_id.hex(), route.parent_span_id.hex()) == (TRACE, PARENT)
    assert retrieval.parent_span_id == chat.parent_span_id == route.span_id
    assert route.end_time_unix_nano - route.start_time_unix_nano == pytest.approx(25e6, abs=1e3)
    expected = {"routekit.trace_id": trace_id, "gen_ai.conversation.id": "s1"}
    assert attributes(route).items() >= expected.items()
    expected = {"gen_ai.provider.name": "gcp.gemini", "gen_ai.usage.input_tokens": 30}
    assert (chat.name, attributes(chat).items() >= expected.items()) == ("chat m", True)
    [(path, headers, body)] = collector.posts
    assert (path, headers["x-team"]) == ("/v1/traces", "blue")
    assert b"shop-agent" in body
    assert b"tulip" not in body


def test_text_on_opt_in_is_still_masked(collector, record, monkeypatch):
    monkeypatch.setenv("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "true")
    record("password: tulip", origin=Origin(traceparent="nonsense"))
    assert attributes(collector.spans()[0])["routekit.text"] == "password: [masked]"


def test_a_run_is_one_span_over_its_steps(collector, make_recorder, flush):
    run = make_recorder().run("tulip")
    run.decision(Request("tulip"), Decision("matched", "refund", "rule"))
    flush()
    run.event("call", route="refund", arguments={"a": "tulip"}, status="failed", ms=1)
    run.finish("gave_up")
    route, call, whole = collector.spans()
    assert (call.name, attributes(call)["gen_ai.tool.name"]) == ("execute_tool refund", "refund")
    assert route.parent_span_id == call.parent_span_id == whole.span_id
    assert call.status.code == call.status.STATUS_CODE_ERROR
    assert b"tulip" not in collector.posts[0][2]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OTEL_SDK_DISABLED", "true"),
        ("OTEL_TRACES_EXPORTER", "none"),
        ("OTEL_TRACES_SAMPLER", "always_off"),
    ],
)
def test_the_standard_switches(collector, record, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    record()
    assert collector.spans() == []


def test_a_failing_collector_is_reported_once(collector, record, flush, caplog):
    collector.status = 400
    for _ in range(3):
        trace_id = record()
        flush()
    assert caplog.text.count("the collector took no spans") == len(collector.posts) == 1
    assert find_trace("last").id == trace_id


def test_a_missing_extra_names_its_command(collector, record, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "routekit.store.traces.otlp", None)
    assert record()
    assert "pip install '.[otel]'" in caplog.text
