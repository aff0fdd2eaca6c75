"""Prometheus metrics. No label takes its value from a caller."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from routekit.core.decision import Decision
from routekit.store.traces.entries import spent
from routekit.store.traces.writer import trace_writer

_SECONDS = (0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10)


class Metrics:
    def __init__(self, status: Callable[[], dict[str, Any]]) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.registry.register(_Status(status))
        self.in_flight = Gauge(
            "routekit_requests_in_flight", "Requests being served.", registry=self.registry
        )
        self.responses = self._counter("responses", "HTTP replies.", "endpoint", "status")
        self.response_seconds = self._histogram("response", "Time to a reply.", "endpoint")
        self.runs = self._counter("runs", "Runs that ended or paused.", "variant", "status")
        self.shadowed = self._counter("shadowed", "Shadow against stable decisions.", "result")
        self._decisions = self._counter("decisions", "Decisions.", "variant", "stage", "outcome")
        self._seconds = self._histogram("decision", "Time to decide.", "variant")
        self._degraded = self._counter("degraded", "Decisions without a part.", "variant", "part")
        self._tokens = self._counter("llm_tokens", "Tokens spent on decisions.", "variant")

    def count(self, variant: str, decision: Decision) -> None:
        self._decisions(variant, decision.stage, decision.outcome).inc()
        self._seconds(variant).observe(decision.timings_ms["total"] / 1000)
        for part in decision.degraded:
            self._degraded(variant, part).inc()
        if decision.llm:
            self._tokens(variant).inc(spent(decision)[0])

    def _counter(self, name: str, meaning: str, *labels: str) -> Callable[..., Counter]:
        return cache(Counter(f"routekit_{name}", meaning, labels, registry=self.registry).labels)

    def _histogram(self, name: str, meaning: str, *labels: str) -> Callable[..., Histogram]:
        name = f"routekit_{name}_seconds"
        return cache(
            Histogram(name, meaning, labels, registry=self.registry, buckets=_SECONDS).labels
        )


class _Status(Collector):
    def __init__(self, status: Callable[[], dict[str, Any]]) -> None:
        self._status = status

    def collect(self) -> Iterable[Metric]:
        return _families(self._status())


def _families(status: dict[str, Any]) -> Iterator[Metric]:
    shares = GaugeMetricFamily(
        "routekit_table_share", "A table's share of traffic.", labels=["variant", "fingerprint"]
    )
    for table in status["tables"]:
        shares.add_metric([table["variant"], table["fingerprint"][:12]], table["share"])
    reloads = CounterMetricFamily("routekit_reloads", "Edits taken up.", labels=["file"])
    broken = GaugeMetricFamily("routekit_broken", "1 while an edit is refused.", labels=["file"])
    for file in status["files"]:
        reloads.add_metric([file["name"]], file["reloads"])
        broken.add_metric([file["name"]], bool(file["faults"]))
    yield from (shares, reloads, broken)
    yield CounterMetricFamily("routekit_traces_lost", "Traces not stored.", trace_writer().lost)
