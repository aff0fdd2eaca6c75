"""The same cases under two tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from routekit.evaluation.judge import Result
from routekit.evaluation.metrics import Share


@dataclass(frozen=True, slots=True)
class Change:
    before: Result
    after: Result

    @property
    def newly_risky(self) -> bool:
        """Whether it now reaches a risky route that it did not, and that the case does not name."""
        return not set(self.after.unexpected_risky) <= set(self.before.unexpected_risky)

    @property
    def differs(self) -> bool:
        return _choices(self.before) != _choices(self.after)


@dataclass(frozen=True, slots=True)
class Comparison:
    """Each case that differs is in one list: the first that fits it."""

    against: str
    accuracy_before: Share
    newly_risky: list[Change] = field(default_factory=list)
    broken: list[Change] = field(default_factory=list)
    fixed: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    inherited: set[Result] = field(default_factory=set)
    """Unlabelled requests that reach the same risky routes under both tables."""

    @property
    def regressions(self) -> list[Change]:
        """Marking a case as a known failure is how a change accepts breaking it."""
        return [change for change in self.broken if not change.after.known]


def compare(against: str, before: Sequence[Result], after: Sequence[Result]) -> Comparison:
    comparison = Comparison(against, Share.of(r.passed for r in before if not r.case.fuzzy))
    for change in map(Change, before, after):
        old, new = change.before, change.after
        if change.newly_risky:
            comparison.newly_risky.append(change)
            continue
        if old.passed != new.passed:
            (comparison.fixed if new.passed else comparison.broken).append(change)
        elif change.differs:
            comparison.changed.append(change)
        if new.wrong_risky and new.case.fuzzy:
            comparison.inherited.add(new)
    return comparison


def _choices(result: Result) -> list[object]:
    return [(part.outcome, part.chosen, part.arguments) for part in result.parts]
