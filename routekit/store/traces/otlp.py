"""Sends spans over OTLP. The only module that imports OpenTelemetry."""

import json
import logging
import os
import time
from collections.abc import Sequence
from importlib.metadata import entry_points
from typing import Any

from opentelemetry.context import Context
from opentelemetry.sdk.resources import SERVICE_NAME, OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor, SpanExporter, SpanExportResult
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.trace import SpanKind, StatusCode, set_span_in_context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from routekit.store.traces.insertion import Entry
from routekit.store.traces.spans import Span, decision_span, origin_attributes, run_span

log = logging.getLogger(__name__)
logging.getLogger("opentelemetry").addHandler(logging.NullHandler())

_TRACES_AT_ONCE = 256
_MOST_OPEN_RUNS = 1000
_TIMEOUT_SECONDS = 2
_PAUSE_SECONDS = 30


class Exporter:
    """Has a provider of its own, so an application's set-up is left alone. It sends each of the
    writer's batches, where the SDK's batch processor would drop what overflows its queue."""

    def __init__(self, protocol: str, *, timeout_is_set: bool) -> None:
        self._sender = _sender(protocol, timeout_is_set)
        self._finished = InMemorySpanExporter()
        named = Resource({SERVICE_NAME: "routekit"}).merge(OTELResourceDetector().detect())
        provider = TracerProvider(
            resource=Resource.create(named.attributes), shutdown_on_exit=False
        )
        provider.add_span_processor(SimpleSpanProcessor(self._finished))
        self._tracer = provider.get_tracer("routekit")
        capture = os.environ.get("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "")
        self._with_content = capture.lower() in ("true", "span_only", "span_and_event")
        self._open_runs: dict[str, list[dict[str, Any]]] = {}
        self._paused_until = 0.0

    def export(self, entries: Sequence[Entry]) -> None:
        for start in range(0, len(entries), _TRACES_AT_ONCE):
            for entry in entries[start : start + _TRACES_AT_ONCE]:
                self._describe(entry)
            spans = self._finished.get_finished_spans()
            self._finished.clear()
            if not spans or time.monotonic() < self._paused_until:
                continue
            if self._sender.export(spans) is not SpanExportResult.SUCCESS:
                if not self._paused_until:
                    log.warning("the collector took no spans: check OTEL_EXPORTER_OTLP_ENDPOINT")
                self._paused_until = time.monotonic() + _PAUSE_SECONDS

    def _describe(self, entry: Entry) -> None:
        row, version = entry.row, entry.version
        body = json.loads(row.body)
        if row.kind == "decision":
            span = decision_span(body["decision"], row.at)
        elif entry.event and (events := self._whole_run(row.id, json.loads(entry.event))):
            span = run_span(row.id, row.text, events)
        else:
            return
        span.attributes.update(origin_attributes(version.fingerprint, version.variant, row.session))
        self._emit(span, TraceContextTextMapPropagator().extract(body.get("context", {})))

    def _whole_run(self, trace_id: str, event: dict[str, Any]) -> list[dict[str, Any]] | None:
        self._open_runs.setdefault(trace_id, []).append(event)
        if event["event"] == "ended":
            return self._open_runs.pop(trace_id)
        if len(self._open_runs) > _MOST_OPEN_RUNS:
            del self._open_runs[next(iter(self._open_runs))]
        return None

    def _emit(self, span: Span, parent: Context) -> None:
        given = span.attributes | span.content if self._with_content else span.attributes
        attributes = {key: value for key, value in given.items() if value not in (None, "", [])}
        started = self._tracer.start_span(
            span.name, parent, SpanKind[span.kind], attributes, start_time=int(span.start * 1e9)
        )
        if "error.type" in attributes:
            started.set_status(StatusCode.ERROR)
        for child in span.children:
            self._emit(child, set_span_in_context(started))
        started.end(int(span.end * 1e9))


def _sender(protocol: str, timeout_is_set: bool) -> SpanExporter:
    name = {"http/protobuf": "otlp_proto_http", "grpc": "otlp_proto_grpc"}.get(protocol, protocol)
    for installed in entry_points(group="opentelemetry_traces_exporter", name=name):
        # The SDK's ten seconds of retries would hold up a command whose collector is down.
        timeout = None if timeout_is_set else _TIMEOUT_SECONDS
        sender: SpanExporter = installed.load()(timeout=timeout)
        return sender
    raise ValueError(
        f"no exporter is installed for the protocol {protocol}"
        " (the otel extra has http/protobuf; grpc is opentelemetry-exporter-otlp-proto-grpc)"
    )
