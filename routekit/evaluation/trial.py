"""Cases through a router."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from routekit.core.cases import Case
from routekit.core.decision import Decision
from routekit.core.errors import RoutekitError
from routekit.core.request import Request
from routekit.evaluation.judge import Result
from routekit.evaluation.metrics import percentile
from routekit.routing.router import BaseRouter

Item = TypeVar("Item")

_TIMED_CASES = 300
_REMEDIES = {
    "encoder": "restore it, or measure the outage with `routekit eval --mode lexical`",
    "llm": "restore it, or leave it out with `routekit eval --mode retrieval`",
}


class Track(Protocol):
    """Passes `items` on, showing how many have gone by."""

    def __call__(self, items: Iterable[Item], total: int, title: str) -> Iterable[Item]: ...


def untracked(items: Iterable[Item], total: int, title: str) -> Iterable[Item]:
    return items


def try_cases(
    router: BaseRouter, cases: Sequence[Case], track: Track = untracked, title: str = ""
) -> list[Result]:
    """A result for each case. A degraded run is a fault: its figures are not the table's."""
    return list(track(_results(router, cases), len(cases), title))


def _results(router: BaseRouter, cases: Sequence[Case]) -> Iterator[Result]:
    for case, answer in zip(cases, _answers(router, cases), strict=True):
        if not isinstance(answer, Decision):
            yield Result.of_fault(case, answer)
        elif lacking := [name for part in answer.parts for name in part.degraded]:
            cause = f"the run is degraded: the {lacking[0].replace('llm', 'LLM')} is unavailable"
            raise RoutekitError(cause, _REMEDIES[lacking[0]])
        else:
            yield Result(case, answer, run_problems=_played(router, case))


def _answers(router: BaseRouter, cases: Sequence[Case]) -> Iterator[Decision | Exception]:
    done = 0
    try:
        for answer in router.stream(map(_request, cases)):
            done += 1
            yield answer
    except RoutekitError:
        raise
    except Exception as crash:  # A finding about one case; the others still count.
        if len(cases) == 1:
            yield crash
        else:  # Cases are read many at once, so only by itself does the one at fault show.
            for case in cases[done:]:
                yield from _answers(router, [case])


def _played(router: BaseRouter, case: Case) -> tuple[str, ...]:
    if case.run is None:
        return ()
    from routekit.evaluation.runs import play

    if router.llm_model:  # The case scripts the model too.
        router = BaseRouter(router.compiled, mode="retrieval")
    try:
        return tuple(play(router, case.text, case.run)[1])
    except RoutekitError as fault:
        return (f"the run was refused: {fault}",)


def _request(case: Case) -> Request:
    return Request(case.text, case.history, now=case.now)


@dataclass(frozen=True, slots=True)
class Latency:
    """In milliseconds."""

    p50: float
    p95: float
    p99: float
    sample: int


def measure_latency(router: BaseRouter, results: Sequence[Result]) -> Latency | None:
    """Times a sample again, singly and with everything loaded: in the run, decisions waited for
    each other. The LLM is not asked again; the time that its calls took stands for them."""
    decided = [result for result in results if not result.fault]
    count = min(len(decided), _TIMED_CASES)
    times = []
    for result in (decided[n * len(decided) // count] for n in range(count)):
        if not (usage := result.decision.llm):
            start = time.perf_counter()
            router.decide(_request(result.case))
            times.append((time.perf_counter() - start) * 1000)
        elif not usage.cached:
            times.append(usage.latency_ms)
    if not times:
        return None
    p50, p95, p99 = (round(percentile(times, rank), 3) for rank in (50, 95, 99))
    return Latency(p50, p95, p99, len(times))
