"""What a taught encoder's head says of a text."""

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from routekit.matching.arrays import Floats

USUAL = 0.4
"""A route whose own texts take a stance this often is asked for in that way."""


class Stances(NamedTuple):
    """Probabilities that add up to 1."""

    order: float
    """It asks for something to be done."""
    question: float
    """It asks to be told or shown something."""
    need: float
    """It only states a problem or a wish, from which a request follows."""
    refusal: float
    mention: float
    """It asks for nothing: it reports, supposes, quotes or chats."""

    @property
    def asked(self) -> float:
        return self.order + self.question + self.need


class Heard(NamedTuple):
    whole: Stances
    by_token: "Floats"
    ends: list[int]
    """Where in the text each token ends."""

    def over(self, start: int, end: int) -> Stances | None:
        """The mean over a span, or None if that lies past what the encoder reads."""
        first, last = bisect_right(self.ends, start), bisect_left(self.ends, end)
        if first >= len(self.ends):
            return None
        rows = self.by_token[first : min(last + 1, len(self.ends))]
        return Stances(*rows.mean(axis=0).tolist())
