"""The same cases under two tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from routekit.core.decision import Decision
from routekit.evaluation.judge import Result, as_json, describe, describe_part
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

    def describe(self) -> str:
        """What differs, leaving out what does not."""
        before, after = self.before, self.after
        if before.fault or after.fault:
            old, new = (r.fault or describe(r.decision) for r in (before, after))
            return f"was {old}, now {new}"
        found = list(_differences(before.decision, after.decision))
        for old_part, new_part in zip_longest(before.decision.also, after.decision.also):
            if old_part and new_part:
                found += [f"further request: {d}" for d in _differences(old_part, new_part)]
            elif new_part:
                found.append(f"now has a further request, {describe_part(new_part)}")
            else:
                found.append(f"no longer has the further request {describe_part(old_part)}")
        if before.decision.chosen and before.decision.chosen == after.decision.chosen:
            found = found or list(after.problems or (f"no longer {p}" for p in before.problems))
            return f"still {after.decision.chosen}; {'; '.join(found)}"
        return "; ".join(found or after.problems or ["the case now passes"])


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
        """Marking a case as a known failure accepts breaking it, but never a new risky route."""
        return self.newly_risky + [change for change in self.broken if not change.after.known]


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


def _differences(old: Decision, new: Decision) -> Iterator[str]:
    if old.chosen != new.chosen:
        yield f"was {describe_part(old)}, now {describe_part(new)}"
        return
    if old.outcome != new.outcome:
        yield f"the outcome was {old.outcome}, now {new.outcome}"
    for name in {**old.arguments, **new.arguments}:
        was, now = (
            as_json(d.arguments[name]) if name in d.arguments else "absent" for d in (old, new)
        )
        if was != now:
            yield f"the argument {name} was {was}, now {now}"


def _choices(result: Result) -> list[object]:
    return [(part.outcome, part.chosen, part.arguments) for part in result.parts]
