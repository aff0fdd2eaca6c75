"""Failing cases, grouped by what in the table makes them fail."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from routekit.core.decision import Hit
from routekit.core.errors import Location
from routekit.evaluation.advice.edits import Edit, RemoveKeyword
from routekit.evaluation.blame import deciding_hit, rule_location
from routekit.evaluation.judge import Result
from routekit.evaluation.plurals import counted
from routekit.evaluation.thinness import drafting_command, thin_routes
from routekit.routing.compiling.compiled import CompiledTable

Kind = Literal["rule", "threshold", "confused", "greedy", "thin", "missed", "argument"]

_NAMES_SHOWN = 3
_NOT_THESE = "in your own words (pasted in, these cases would test nothing)"


@dataclass(frozen=True, slots=True)
class Cause:
    kind: Kind
    location: Location
    finding: str
    fix: str
    cases: Sequence[Result]
    edit: Edit | None = None


class _Key(NamedTuple):
    kind: Kind
    routes: tuple[str, ...] = ()
    detail: str = ""


def find_causes(compiled: CompiledTable, failures: Iterable[Result]) -> Iterator[Cause]:
    """Each case has one cause, and may count toward the threshold's too."""
    thin = thin_routes(compiled.table)
    groups = defaultdict(list)
    for result in failures:
        if key := _key(result, thin):
            groups[key].append(result)
    for key, results in groups.items():
        yield _DESCRIBERS[key.kind](compiled, key, results)


def under_threshold(compiled: CompiledTable, failures: Iterable[Result]) -> Cause | None:
    settings, routes = compiled.table.settings, compiled.table.by_id
    lost = [
        result
        for result in failures
        if not result.chosen
        and (best := _best(result)) in _lacking(result)
        and (result.decision.confidence or 1) < settings.threshold(routes[best].risk)
    ]
    if not lost:
        return None
    return Cause(
        "threshold",
        compiled.source_map.at("settings", "confidence"),
        f"the threshold of {settings.confidence:g} costs {counted(len(lost), 'right answer')}",
        "more examples raise the confidence; `routekit tune` weighs a lower threshold",
        sorted(lost, key=lambda result: -(result.decision.confidence or 0)),
    )


def _key(result: Result, thin: Collection[str]) -> _Key | None:
    lacking, best = _lacking(result), _best(result)
    if wrong := _wrong(result):
        if hit := _hit(result, wrong):
            return _Key("rule", (wrong,), hit.text)
        return (
            _Key("confused", tuple(sorted((wrong, lacking[0]))))
            if lacking
            else _Key("greedy", (wrong,))
        )
    if not lacking:
        names = list(result.wrong_arguments) if result.chosen else []
        return _Key("argument", result.chosen[:1], names[0]) if names else None
    if lacking[0] in thin:
        return _Key("thin")
    if best and best not in result.named and result.decision.outcome == "clarify":
        return _Key("confused", tuple(sorted((best, lacking[0]))))
    return _Key("missed", (lacking[0],))


def _wrong(result: Result) -> str | None:
    unwanted = (route for route in result.chosen if result.is_right(route) is False)
    return next(iter((*result.wrong_risky, *unwanted)), None)


def _lacking(result: Result) -> list[str]:
    """The routes that the case wanted, and did not get."""
    met = None in result.accepted or result.decision.chosen in result.accepted
    wanted = [*([] if met else result.accepted), *result.case.routes]
    return [route for route in wanted if route and route not in result.chosen]


def _best(result: Result) -> str | None:
    return next((candidate.route for candidate in result.decision.candidates), None)


def _hit(result: Result, route: str) -> Hit | None:
    part = next(part for part in result.parts if part.chosen == route)
    return deciding_hit(part.hits, route) if part.stage == "rule" else None


def _victims(results: Iterable[Result]) -> str:
    """For example, "a (3), b (2) and 4 more"."""
    counts = Counter(next(iter(_lacking(result)), "no route") for result in results).most_common()
    if len(counts) == 1:
        return counts[0][0]
    names = ", ".join(f"{name} ({count})" for name, count in counts[:_NAMES_SHOWN])
    return names + f" and {len(counts) - _NAMES_SHOWN} more" * (len(counts) > _NAMES_SHOWN)


def _rule(compiled: CompiledTable, key: _Key, results: list[Result]) -> Cause:
    route = compiled.table.by_id[key.routes[0]]
    hit = _hit(results[0], route.id)
    assert hit is not None
    taken = f"{counted(len(results), 'case')} meant for {_victims(results)}"
    # Without examples, nothing would stand in for the keyword.
    removable = hit.kind == "keyword" and route.all_examples
    return Cause(
        "rule",
        rule_location(compiled, hit),
        f"the {hit.kind} `{hit.text}` of {route.id} takes {taken}",
        f"make the {hit.kind} more exact",
        results,
        RemoveKeyword(route.id, hit.text) if removable else None,
    )


def _confused(compiled: CompiledTable, key: _Key, results: list[Result]) -> Cause:
    (loser, _), *_ = Counter(_lacking(result)[0] for result in results).most_common()
    (other,) = set(key.routes) - {loser}
    where = compiled.source_map.route
    return Cause(
        "confused",
        where(loser),
        f"{loser} is confused with {other} ({where(other)}) in {counted(len(results), 'case')}",
        f"give both examples that show the difference, {_NOT_THESE}",
        results,
    )


def _greedy(compiled: CompiledTable, key: _Key, results: list[Result]) -> Cause:
    return Cause(
        "greedy",
        compiled.source_map.route(key.routes[0]),
        f"{key.routes[0]} takes {counted(len(results), 'case')} that it should leave alone",
        f"give it `counterexamples`, {_NOT_THESE}",
        results,
    )


def _thin(compiled: CompiledTable, key: _Key, results: list[Result]) -> Cause:
    routes = Counter(_lacking(result)[0] for result in results)
    subject = "a thin route misses" if len(routes) == 1 else f"{len(routes):,} thin routes miss"
    return Cause(
        "thin",
        compiled.source_map.route(routes.most_common()[0][0]),
        f"with too few examples, {subject} {counted(len(results), 'case')}: {_victims(results)}",
        f"`{drafting_command(compiled.source.name)}` has an LLM or a chat window write more",
        results,
    )


def _missed(compiled: CompiledTable, key: _Key, results: list[Result]) -> Cause:
    return Cause(
        "missed",
        compiled.source_map.route(key.routes[0]),
        f"{key.routes[0]} misses {counted(len(results), 'case')}",
        f"add examples of that kind, {_NOT_THESE}",
        results,
    )


def _argument(compiled: CompiledTable, key: _Key, results: list[Result]) -> Cause:
    route, name = compiled.table.by_id[key.routes[0]], key.detail
    path: tuple[str, ...]
    schema, path = route.properties.get(name), ("parameters", "properties", name)
    if name in route.extract:
        fix, path = "mend its pattern", ("extract", name)
    elif isinstance(schema, Mapping) and "enum" in schema:
        fix = "list other words for its values under `synonyms`"
    else:
        fix = "say in `parameters` what it looks like, or give it a pattern under `extract`"
    return Cause(
        "argument",
        compiled.source_map.route(route.id, *path),
        f"`{name}` of {route.id} is missed or misread in {counted(len(results), 'case')}",
        fix,
        results,
    )


_DESCRIBERS = {
    "rule": _rule,
    "confused": _confused,
    "greedy": _greedy,
    "thin": _thin,
    "missed": _missed,
    "argument": _argument,
}
