"""The distinct requests that a table has met, and what it makes of them today with no LLM."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from routekit.cases import stream_cases
from routekit.core.decision import Decision
from routekit.core.errors import RoutekitError
from routekit.core.request import Request
from routekit.evaluation.sameness import text_key
from routekit.learning.screen import Screen, tidy
from routekit.routing.router import BaseRouter
from routekit.store.traces.query import TraceFilter, read_traces
from routekit.store.traces.schema import table_path


@dataclass(frozen=True, slots=True)
class Heard:
    text: str | None
    """None if the trace keeps no text."""
    follow_up: bool = False
    llm_route: str | None = None


@dataclass(frozen=True, slots=True)
class Seen:
    text: str
    times: int
    decision: Decision
    llm_route: str | None
    """The route that the LLM gave it, if it always gave the same one."""


def from_file(path: Path) -> Iterator[Heard]:
    for case in stream_cases(path):
        if isinstance(case, RoutekitError):
            raise case
        yield Heard(case.text, bool(case.history))


def from_traces(table: Path) -> Iterator[Heard]:
    """Newest first."""
    for trace in read_traces(TraceFilter(kinds=("decision",), tables=[table_path(table)])):
        # Among fewer routes, or for one part of a text, the model answered another question.
        settled = trace.stage == "llm" and not trace.scope and not trace.decision.get("also")
        # After other turns, a request that rules or retrieval decided still stands by itself.
        follow_up = bool(trace.history) and trace.stage not in ("rule", "retrieval")
        yield Heard(trace.text, follow_up, trace.chosen or None if settled else None)


def review(router: BaseRouter, heard: Iterable[Heard], screen: Screen) -> list[Seen]:
    texts: dict[str, str] = {}
    times: Counter[str] = Counter()
    answers: defaultdict[str, set[str]] = defaultdict(set)
    for request in heard:
        if request.text is None:
            screen.left_out["recorded without text"] += 1
        elif request.follow_up:
            screen.left_out["following earlier turns"] += 1
        elif screen.admits(text := tidy(request.text)):
            texts.setdefault(key := text_key(text), text)
            times[key] += 1
            if request.llm_route and request.llm_route in router.table.by_id:
                answers[key].add(request.llm_route)
    traffic = []
    for (key, text), decision in zip(texts.items(), decide(router, texts.values()), strict=True):
        if decision.also:
            screen.left_out["with several requests in one"] += times[key]
        else:
            agreed = answers[key].pop() if len(answers.get(key, ())) == 1 else None
            traffic.append(Seen(text, times[key], decision, agreed))
    return traffic


def decide(router: BaseRouter, texts: Iterable[str]) -> Iterator[Decision]:
    for decision in router.stream(map(Request, texts)):
        if isinstance(decision, RoutekitError):
            raise decision
        if decision.degraded:
            raise RoutekitError("the encoder is unavailable", "restore it, and learn then")
        yield decision
