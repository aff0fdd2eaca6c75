"""Sums up traces: in all, over time, and for each version of a table."""

import json
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.store.traces.query import REAL_TRAFFIC, TraceFilter, iso_time
from routekit.store.traces.schema import SHADOW, latency_ms, trace_database

_PERIODS = (60, 600, 3600, 6 * 3600, 86_400, 7 * 86_400, 30 * 86_400)
_MOST_PERIODS = 32
_LEAST_RISE = 0.02


@dataclass
class _Tally:
    stages: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    routes: Counter[str] = field(default_factory=Counter)
    degraded: Counter[str] = field(default_factory=Counter)
    latencies: Counter[int] = field(default_factory=Counter)
    runs: Counter[str] = field(default_factory=Counter)
    llm: Counter[str] = field(default_factory=Counter)

    def to_dict(self) -> dict[str, Any]:
        decisions = self.stages.total()
        return {
            "decisions": decisions,
            "outcomes": dict(self.outcomes.most_common()),
            "stages": dict(self.stages.most_common()),
            "routes": dict(self.routes.most_common()),
            "degraded": dict(self.degraded.most_common()),
            "latency_ms": {f"p{n}": _percentile(self.latencies, n) for n in (50, 90, 95, 99)},
            "llm": {
                "share": self.stages["llm"] / decisions if decisions else 0,
                "tokens": self.llm["tokens"],
                "cost": round(self.llm["cost"], 9),
                "unpriced": self.llm["unpriced"],
            },
            "runs": dict(self.runs.most_common()),
        }


@dataclass(frozen=True)
class _Version:
    id: int
    table: str
    fingerprint: str
    variant: str
    routes: str
    tally: _Tally


def summarise(wanted: TraceFilter = REAL_TRAFFIC, compare: Sequence[str] = ()) -> dict[str, Any]:
    """`compare` names versions to set side by side: each a variant, or a fingerprint's start.
    A table in shadow is among the versions, and counts toward nothing else."""
    with_shadows = replace(wanted, shadow=None)
    length, starts = _periods(with_shadows)
    periods = {}
    for start in starts:  # One short read after another, so that writers get their turn.
        since, until = max(start, wanted.since or 0), min(start + length, wanted.until or math.inf)
        periods[start] = _tally(replace(with_shadows, since=since, until=until))
    versions = _versions(list(periods.values()))
    real = [version for version in versions if version.variant != SHADOW]
    total = _merge(version.tally for version in real)
    over_time = [
        {"start": iso_time(start), **_brief(_merge(tallies[v.id] for v in real if v.id in tallies))}
        for start, tallies in periods.items()
    ]
    return {
        **total.to_dict(),
        "never_chosen": _never_chosen(real),
        "rising_llm_share": _llm_rise(wanted, total.stages.total(), total.stages["llm"]),
        "period_seconds": length,
        "over_time": over_time,
        "versions": [
            {"table": v.table, "fingerprint": v.fingerprint, "variant": v.variant or None}
            | _brief(v.tally)
            for v in versions
        ],
        "compared": {name: _named(versions, name).to_dict() for name in compare},
    }


def _versions(periods: list[dict[int, _Tally]]) -> list[_Version]:
    """Those that have traces in the periods, the one used last at the end."""
    rows = trace_database().rows(
        "SELECT id, path, fingerprint, variant, routes FROM trace_versions ORDER BY used_at"
    )
    return [
        _Version(key, path, fingerprint, variant, routes, _merge(tallies))
        for key, path, fingerprint, variant, routes in rows
        if (tallies := [period[key] for period in periods if key in period])
    ]


def _periods(wanted: TraceFilter) -> tuple[int, range]:
    where, values = wanted.where()
    first, last = (
        trace_database().row(f"SELECT at FROM traces WHERE {where} ORDER BY {by} LIMIT 1", values)
        for by in ("at", "at DESC")
    )
    if first is None or last is None:
        return _PERIODS[0], range(0)
    fitting = (each for each in _PERIODS if last[0] - first[0] < each * _MOST_PERIODS)
    length = next(fitting, _PERIODS[-1])
    start = int(first[0]) - (int(first[0]) + time.localtime(first[0]).tm_gmtoff) % length
    return length, range(start, int(last[0]) + 1, length)


def _tally(wanted: TraceFilter) -> dict[int, _Tally]:
    database = trace_database()
    where, values = wanted.where()
    tallies: dict[int, _Tally] = defaultdict(_Tally)
    groups = "version, route, outcome, stage, degraded, also"
    for version, route, outcome, stage, degraded, also, count, *spent in database.rows(
        f"SELECT {groups}, COUNT(*), COUNT(cost), SUM(tokens), SUM(cost) FROM traces"
        f" WHERE {where} GROUP BY {groups}",
        values,
    ):
        tally, (priced, tokens, cost) = tallies[version], spent
        tally.llm.update(tokens=int(tokens), cost=cost or 0, unpriced=count - priced)
        if not stage:
            tally.runs[outcome] += count
            continue
        tally.outcomes[outcome] += count
        tally.stages[stage] += count
        tally.routes.update(dict.fromkeys(filter(None, [route, *also.split("\n")]), count))
        tally.degraded.update(dict.fromkeys(filter(None, degraded.split(",")), count))
    for version, step, count in database.rows(
        f"SELECT version, latency, COUNT(*) FROM traces WHERE {where} AND stage != ''"
        " GROUP BY latency, version",
        values,
    ):
        tallies[version].latencies[step] = count
    return tallies


def _merge(tallies: Iterable[_Tally]) -> _Tally:
    merged = _Tally()
    for tally in tallies:
        for name, counts in vars(tally).items():
            getattr(merged, name).update(counts)
    return merged


def _brief(tally: _Tally) -> dict[str, Any]:
    return {key: value for key, value in tally.to_dict().items() if key != "routes"}


def _percentile(steps: Counter[int], percent: int) -> float | None:
    ordered, rank = sorted(steps), steps.total() * percent / 100
    for step, reached in zip(ordered, accumulate(steps[step] for step in ordered), strict=True):
        if reached >= rank:
            return round(latency_ms(step), 3)
    return None


def _never_chosen(versions: list[_Version]) -> list[str]:
    """Of each table as it was last used, the routes that none of its versions chose."""
    chosen: dict[str, set[str]] = defaultdict(set)
    for version in versions:
        chosen[version.table].update(version.tally.routes)
    latest = {version.table: version.routes for version in versions}
    return sorted(
        {r for table in latest for r in json.loads(latest[table]) if r not in chosen[table]}
    )


def _llm_rise(wanted: TraceFilter, decisions: int, by_llm: int) -> dict[str, float] | None:
    """The LLM's share in the earlier and the later half, if it rose by more than chance would."""
    half = decisions // 2
    if not half or by_llm in (0, decisions):
        return None
    where, values = wanted.where()
    [(early,)] = trace_database().rows(
        f"SELECT COUNT(*) FROM (SELECT stage FROM traces WHERE {where} AND stage != ''"
        " ORDER BY at LIMIT ?) AS earlier WHERE stage = 'llm'",
        [*values, half],
    )
    before, after, overall = early / half, (by_llm - early) / (decisions - half), by_llm / decisions
    standard_error = math.sqrt(overall * (1 - overall) * 2 / half)
    rose = after - before >= max(_LEAST_RISE, 2 * standard_error)
    return {"before": before, "after": after} if rose else None


def _named(versions: list[_Version], name: str) -> _Tally:
    labelled = [version for version in versions if version.variant == name]
    alike = [version for version in versions if version.fingerprint.startswith(name)]
    found = labelled or [v for v in alike if v.variant in ("", "stable")] or alike
    if not labelled and len({version.fingerprint for version in found}) != 1:
        names = dict.fromkeys(v.variant or v.fingerprint[:8] for v in reversed(versions))
        raise RoutekitError(
            f"`{name}` does not name one version of a table in these traces",
            f"choose from {', '.join(list(names)[:10])}" if names else "route some requests first",
        )
    return _merge(version.tally for version in found)
