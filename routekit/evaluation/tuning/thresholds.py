"""What the real router does at each threshold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from routekit.core.cases import Case
from routekit.core.table import Settings
from routekit.evaluation.judge import Result
from routekit.evaluation.trial import try_cases
from routekit.routing.compiling.compiled import CompiledTable
from routekit.routing.router import BaseRouter

THRESHOLDS = tuple(step / 100 for step in (*range(6, 90, 2), *range(90, 100)))


def router_with(compiled: CompiledTable, settings: Settings) -> BaseRouter:
    table = replace(compiled.table, settings=settings)
    return BaseRouter(replace(compiled, table=table), mode="retrieval")


def sweep(
    compiled: CompiledTable, settings: Settings, cases: Sequence[Case]
) -> Iterator[tuple[Settings, list[Result]]]:
    """Upward, routing again only the cases whose choice the new threshold no longer admits."""
    results: dict[int, Result] = {}
    for threshold in THRESHOLDS:
        tried = replace(settings, confidence=threshold)
        stale = [n for n in range(len(cases)) if n not in results or _under(results[n], tried)]
        if stale:
            fresh = try_cases(router_with(compiled, tried), [cases[n] for n in stale])
            results.update(zip(stale, fresh, strict=True))
        yield tried, list(results.values())


def _under(result: Result, settings: Settings) -> bool:
    return any(
        part.chosen and (part.confidence or 1) < settings.threshold(part.risk)
        for part in result.parts
    )
