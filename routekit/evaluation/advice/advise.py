"""Ranks the causes of failure, and measures the changes that can be tried."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from routekit.evaluation.advice.causes import Cause, find_causes, under_threshold
from routekit.evaluation.advice.edits import Edit, SetThreshold
from routekit.evaluation.comparison import Comparison, compare
from routekit.evaluation.judge import Result
from routekit.evaluation.trial import Track, try_cases, untracked
from routekit.routing.compiling.compiled import CompiledTable
from routekit.routing.router import BaseRouter

_FEWEST_FIXED = 2
"""One case is too little to change a table for."""
_FIXED_A_MISTAKE = 4
_RISKY_WEIGHT = 3
_MOST_TRIALS = 6
_TEXTS_TRIED = 12_000
"""Cases and examples over all trials of keywords, so that a large suite gets fewer."""
_FEWEST_OFF_TOPIC = 10
"""With fewer such cases, a lower threshold would seem to cost nothing."""
_THRESHOLDS = tuple(step / 20 for step in range(8, 20))


@dataclass(frozen=True, slots=True)
class Advice:
    cause: Cause
    effect: Comparison | None = None
    """Of the cause's edit, with no LLM, if it was tried."""

    @property
    def edit(self) -> Edit | None:
        """The edit, if it was tried and is safe to make."""
        return self.cause.edit if self.effect and _is_sound(self.effect) else None

    @property
    def worth(self) -> float:
        """In cases. What is measured counts for more than what may be hoped."""
        cases = self.cause.cases
        risky = _RISKY_WEIGHT * sum(bool(result.wrong_risky) for result in cases)
        if self.edit and self.effect:
            return 2 * len(self.effect.fixed) + risky
        return len(cases) / (2 if self.cause.kind == "threshold" else 1) + risky


def advise(
    compiled: CompiledTable,
    results: Sequence[Result],
    *,
    with_llm: bool = False,
    trying: bool = True,
    track: Track = untracked,
) -> list[Advice]:
    """The most worthwhile first. Trials never call the LLM, so with one the threshold is left."""
    failures = [r for r in results if not (r.passed or r.known or r.fault or r.case.run)]
    causes = sorted(find_causes(compiled, failures), key=lambda cause: -len(cause.cases))
    size = len(results) + sum(len(route.all_examples) for route in compiled.table.routes)
    tried = [cause for cause in causes if cause.edit and len(cause.cases) >= _FEWEST_FIXED]
    tried = tried[: min(_MOST_TRIALS, _TEXTS_TRIED // max(size, 1)) * trying]
    advice = [Advice(cause) for cause in causes if cause not in tried]
    if tried:
        standing = _routed(compiled, results) if with_llm else results
        for cause in track(tried, len(tried), "trying advice"):
            assert cause.edit is not None
            after = _routed(cause.edit.applied(compiled), results)
            advice.append(Advice(cause, compare("", standing, after)))
    if not with_llm and (threshold := under_threshold(compiled, failures)):
        advice.append(_lowered(compiled, results, threshold) if trying else Advice(threshold))
    return sorted(advice, key=lambda each: -each.worth)


def sound_edits(
    compiled: CompiledTable, results: Sequence[Result], advice: Sequence[Advice]
) -> list[Edit]:
    """Those that still do good, and no harm, on top of the ones before them."""
    kept = []
    for edit in (each.edit for each in advice if each.edit):
        after = _routed(changed := edit.applied(compiled), results)
        if _is_sound(compare("", results, after)):
            kept.append(edit)
            compiled, results = changed, after
    return kept


def new_mistakes(effect: Comparison) -> int:
    """Cases that failed by having no route, and now get a wrong one."""
    return sum(not c.before.chosen and c.after.has_wrong_route for c in effect.changed)


def _is_sound(effect: Comparison) -> bool:
    harmless = not (effect.broken or effect.newly_risky)
    least = max(_FEWEST_FIXED, _FIXED_A_MISTAKE * new_mistakes(effect))
    return harmless and len(effect.fixed) >= least


def _lowered(compiled: CompiledTable, results: Sequence[Result], cause: Cause) -> Advice:
    """The sound threshold that fixes most, or else the next one down, to show its price."""
    if sum(result.accepted == (None,) for result in results) < _FEWEST_OFF_TOPIC:
        fix = f"to try a lower one, add {_FEWEST_OFF_TOPIC} off-topic cases (`route: null`)"
        return Advice(replace(cause, fix=fix))
    best = None
    for threshold in sorted(_THRESHOLDS, reverse=True):
        if threshold >= compiled.table.settings.confidence:
            continue
        # Only a request that was left with no route can gain one.
        open_ = [r for r in results if r.unsure and _may_reach(r, threshold)]
        edit = SetThreshold(threshold)
        effect = compare("", open_, _routed(edit.applied(compiled), open_))
        tried = Advice(replace(cause, edit=edit), effect)
        if tried.edit and not (best and best.edit and best.worth >= tried.worth):
            best = tried
        elif effect.broken or effect.newly_risky:
            return best or tried
    return best or Advice(cause)


def _may_reach(result: Result, threshold: float) -> bool:
    return any((part.confidence or 1) >= threshold for part in result.parts if not part.chosen)


def _routed(compiled: CompiledTable, results: Sequence[Result]) -> list[Result]:
    return try_cases(BaseRouter(compiled, mode="retrieval"), [result.case for result in results])
