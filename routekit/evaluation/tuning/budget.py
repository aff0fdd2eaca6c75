"""What the user will accept, and what a setting delivers."""

from collections.abc import Sequence
from dataclasses import dataclass

from routekit.core.table import EvalGates
from routekit.evaluation.judge import Result
from routekit.evaluation.metrics import Share
from routekit.evaluation.summary import Slice, slice_of

_USUAL_PRECISION = 0.95


@dataclass(frozen=True, slots=True)
class Delivery:
    """With no LLM: what rules and retrieval do alone."""

    golden: Slice
    unsure: Share
    """The cases that an LLM would be asked to settle."""
    wrong_risky: int

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Delivery":
        return cls(
            slice_of([result for result in results if not result.case.fuzzy]),
            Share.of(result.unsure for result in results),
            sum(bool(result.wrong_risky) for result in results),
        )


@dataclass(frozen=True, slots=True)
class Budget:
    precision: float | None = None
    llm_share: float | None = None

    @classmethod
    def asked(cls, precision: float | None, llm_share: float | None, gates: EvalGates) -> "Budget":
        """The table's gates stand where nothing else is asked."""
        budget = cls(
            gates.min_precision if precision is None else precision,
            gates.max_llm_share if llm_share is None else llm_share,
        )
        return cls(_USUAL_PRECISION) if budget == cls() else budget

    def is_met(self, delivery: Delivery, margin: float = 0) -> bool:
        """With `margin` standard errors to spare; a negative one gives the benefit of the doubt."""
        worse, better = (0, 1) if margin >= 0 else (1, 0)
        precision = delivery.golden.precision.interval(abs(margin))[worse]
        unsure = delivery.unsure.interval(abs(margin))[better]
        return precision >= (self.precision or 0) and (
            self.llm_share is None or unsure <= self.llm_share
        )

    def worth(self, delivery: Delivery) -> float:
        """What to make the most of: whichever side of the trade the budget leaves free."""
        precision = delivery.golden.precision
        return precision.interval(1)[0] if self.precision is None else precision.count

    def __str__(self) -> str:
        limits = (
            ("at least {:g}% precision", self.precision),
            ("at most {:g}% to the LLM", self.llm_share),
        )
        return " and ".join(text.format(100 * share) for text, share in limits if share is not None)
