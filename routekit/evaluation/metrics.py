"""Statistics of answers that are right or wrong. Nothing here knows of routes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

Scored = Sequence[tuple[float, bool]]
"""For each answer, its confidence and whether it is right."""

Z_95 = 1.959964
_BINS = 10


@dataclass(frozen=True, slots=True)
class Share:
    count: int = 0
    total: int = 0

    @classmethod
    def of(cls, flags: Iterable[object]) -> "Share":
        counted = [bool(flag) for flag in flags]
        return cls(sum(counted), len(counted))

    @property
    def value(self) -> float | None:
        return self.count / self.total if self.total else None

    def interval(self, z: float = Z_95) -> tuple[float, float]:
        """Wilson's, which unlike the normal one still has a width at 0% and 100%."""
        if not self.total:
            return 0, 1
        centre, scale = self.count + z * z / 2, self.total + z * z
        spread = z * math.sqrt(self.count * (self.total - self.count) / self.total + z * z / 4)
        return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)


@dataclass(frozen=True, slots=True)
class Bin:
    """The answers in one tenth of the range of confidence."""

    confidence: float
    accuracy: float
    count: int


@dataclass(frozen=True, slots=True)
class Point:
    """What serving every answer with at least this confidence would give."""

    threshold: float
    coverage: float
    precision: float


def reliability(scored: Scored) -> list[Bin]:
    bins = []
    for _, members in groupby(sorted(scored), lambda s: max(1, math.ceil(s[0] * _BINS))):
        confidences, rights = zip(*members, strict=True)
        count = len(rights)
        bins.append(Bin(sum(confidences) / count, sum(rights) / count, count))
    return bins


def calibration_error(scored: Scored) -> float | None:
    """How far confidence is from accuracy, on average over the answers."""
    gaps = [abs(b.confidence - b.accuracy) * b.count for b in reliability(scored)]
    return sum(gaps) / len(scored) if scored else None


def precision_coverage(scored: Scored) -> list[Point]:
    """A point for each distinct confidence, surest first."""
    points, served, right = [], 0, 0
    for threshold, members in groupby(sorted(scored, reverse=True), lambda s: s[0]):
        for _, is_right in members:
            served += 1
            right += is_right
        points.append(Point(threshold, served / len(scored), right / served))
    return points


def served_at_precision(scored: Scored, precision: float) -> float:
    """The share of all answers that are right and among the surest that reach `precision`."""
    points = precision_coverage(scored)
    return max((p.coverage * p.precision for p in points if p.precision >= precision), default=0)


def percentile(values: Sequence[float], rank: float) -> float:
    """By nearest rank, so that it is a value that was measured."""
    return sorted(values)[max(0, math.ceil(rank * len(values) / 100) - 1)]
