"""Fitting settings to two thirds of the cases, and checking them on the rest."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from routekit.core.cases import Case
from routekit.core.errors import RoutekitError
from routekit.core.table import Settings
from routekit.evaluation.comparison import Change
from routekit.evaluation.judge import Result
from routekit.evaluation.metrics import Z_95
from routekit.evaluation.sameness import copied_examples, text_key
from routekit.evaluation.trial import Track, try_cases, untracked
from routekit.evaluation.tuning.budget import Budget, Delivery
from routekit.evaluation.tuning.thresholds import THRESHOLDS, router_with, sweep
from routekit.evaluation.tuning.weights import FEWEST_CASES, search_weights
from routekit.routing.compiling.compiled import CompiledTable

FEWEST_GOLDEN = 30
_MARGIN = 1
"""In standard errors. A setting that only just meets the budget would miss it half the time."""


@dataclass(frozen=True, slots=True)
class Option:
    settings: Settings
    delivery: Delivery
    """On the cases that were fitted to."""
    safe: bool
    """Whether no case newly reaches a risky route."""


@dataclass(frozen=True, slots=True)
class Tuning:
    budget: Budget
    current: Settings
    proposed: Settings
    fitted_cases: int
    held_out_cases: int
    before: Delivery
    after: Delivery
    """Both on the held-out cases."""
    objection: str | None
    """Why the proposal must not be used."""
    notes: list[str]

    @property
    def changes(self) -> dict[str, float]:
        now = tuned_values(self.current)
        return {name: new for name, new in tuned_values(self.proposed).items() if new != now[name]}


def tuned_values(settings: Settings) -> dict[str, float]:
    """By dotted name."""
    weights = {f"weights.{name}": value for name, value in asdict(settings.weights).items()}
    return {"confidence": settings.confidence, **weights}


def tune(
    compiled: CompiledTable, cases: Sequence[Case], budget: Budget, track: Track = untracked
) -> Tuning:
    current = compiled.table.settings
    copied = {case.text for case in copied_examples(compiled.table, cases)}
    fitted, held_out = _split([case for case in cases if case.text not in copied and not case.run])
    router = router_with(compiled, current)
    standing = try_cases(router, fitted, track, "current settings")
    weights = search_weights(router, standing)
    options = []
    for tried in dict.fromkeys((current.weights, weights or current.weights)):
        swept = sweep(compiled, replace(current, weights=tried), fitted)
        options += _options(track(swept, len(THRESHOLDS), "thresholds"), standing, budget)
    best = _best([Option(current, Delivery.of(standing), safe=True), *options], budget)
    proposed = best.settings if best else current
    before = after = try_cases(router, held_out, track, "held out")
    if proposed != current:
        after = try_cases(router_with(compiled, proposed), held_out, track, "held out")
    delivery = Delivery.of(after)
    notes = list(_notes(budget, delivery, fitted)) if best else []
    bolder = _best([replace(option, safe=True) for option in options], budget)
    if best and bolder and budget.worth(bolder.delivery) > budget.worth(best.delivery):
        notes.append("a setting that does better would send cases to a wrong risky route")
    if copied:
        notes.append(f"cases that are also in the table were left out: {len(copied):,}")
    if weights is None:
        notes.append(f"too few cases for weights: under {FEWEST_CASES} came to retrieval")
    objection = _objection(budget, before, after) if best else _out_of_reach(options, budget)
    sizes = len(fitted), len(held_out)
    return Tuning(
        budget, current, proposed, *sizes, Delivery.of(before), delivery, objection, notes
    )


def _split(cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    """By a hash of the words: order does not matter, and repeats fall on one side."""
    hashed = [(hashlib.sha256(text_key(case.text).encode()).digest(), case) for case in cases]
    hashed.sort(key=lambda pair: pair[0])
    fitted = [case for digest, case in hashed if digest[-1] % 3]
    held_out = [case for digest, case in hashed if not digest[-1] % 3]
    distinct = len({(digest, str(case.history)) for digest, case in hashed if not case.fuzzy})
    if distinct < FEWEST_GOLDEN or not (fitted and held_out):
        raise RoutekitError(
            f"too few cases to tune on: {distinct} are labelled, distinct and not in the table",
            f"give at least {FEWEST_GOLDEN}, and a few hundred for a result to rely on",
        )
    return fitted, held_out


def _options(
    swept: Iterable[tuple[Settings, list[Result]]], standing: Sequence[Result], budget: Budget
) -> list[Option]:
    """Stops once a higher threshold could only serve fewer, for precision that is not asked."""
    options, enough = [], 0.0
    for settings, results in swept:
        option = Option(settings, Delivery.of(results), not _newly_risky(standing, results))
        if budget.worth(option.delivery) < enough:
            break
        if budget.precision and option.safe and budget.is_met(option.delivery, _MARGIN):
            enough = budget.worth(option.delivery)
        options.append(option)
    return options


def _best(options: Sequence[Option], budget: Budget) -> Option | None:
    """Of equals, the nearest to the first, which is the current setting."""
    current = options[0].settings

    def rank(option: Option) -> tuple[float, bool, float]:
        moved = abs(option.settings.confidence - current.confidence)
        return budget.worth(option.delivery), option.settings.weights == current.weights, -moved

    for margin in (_MARGIN, 0):
        if fitting := [o for o in options if o.safe and budget.is_met(o.delivery, margin)]:
            return max(fitting, key=rank)
    return None


def _newly_risky(before: Sequence[Result], after: Sequence[Result]) -> list[Result]:
    return [change.after for change in map(Change, before, after) if change.newly_risky]


def _out_of_reach(options: Sequence[Option], budget: Budget) -> str:
    if any(budget.is_met(option.delivery) for option in options):
        return f"each setting that gives {budget} sends more cases to a wrong risky route"
    within = [o.delivery for o in options if Budget(llm_share=budget.llm_share).is_met(o.delivery)]
    if within:
        best = max(delivery.golden.precision.value or 0 for delivery in within)
        return f"no setting gives {budget}: the best precision is {best:.1%}"
    least = min(option.delivery.unsure.value or 0 for option in options)
    return f"no setting gives {budget}: the least share for the LLM is {least:.1%}"


def _objection(budget: Budget, before: Sequence[Result], after: Sequence[Result]) -> str | None:
    if risky := _newly_risky(before, after):
        case, route = risky[0].case, risky[0].unexpected_risky[0]
        return f"{case.location} would newly reach the risky route {route}: {case.text}"
    if not budget.is_met(Delivery.of(after), -Z_95):
        return f"the held-out cases clearly miss {budget}"
    return None


def _notes(budget: Budget, held_out: Delivery, fitted: Sequence[Case]) -> Iterator[str]:
    if not budget.is_met(held_out) and budget.is_met(held_out, -Z_95):
        yield "the held-out cases miss the budget, by no more than chance could explain"
    if budget.precision is not None and budget.precision < 1:
        needed = math.ceil(Z_95**2 * budget.precision / (1 - budget.precision))
        if (chosen := held_out.golden.precision.total) < needed:
            yield (
                f"too few cases to confirm {100 * budget.precision:g}% precision: that takes"
                f" {needed:,} held-out choices with no mistake, and there are {chosen:,}"
            )
    if not any(case.has_route and case.route is None for case in fitted):
        yield "no case is off topic (`route: null`), so real traffic will see a lower precision"
