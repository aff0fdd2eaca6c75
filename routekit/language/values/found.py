"""A value that a text holds, before it is known which parameter it is for."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from typing import Any, Literal, NamedTuple

from routekit.language.values.calendar import DayPart
from routekit.language.values.units import Unit

Kind = Literal["number", "duration", "date", "period", "time", "instant", "email", "uri", "other"]


class Found(NamedTuple):
    start: int
    end: int
    kind: Kind
    value: Any
    """None if the words are of this kind but give no one value: "a few", 3/4/2027."""
    weak: bool = False
    """Whether the words often mean something else, as "one" and 一个 do."""
    units: tuple[Unit, ...] = ()
    """More than one if the spelling is ambiguous, as in 5m."""
    numeral: tuple[int, int] | None = None
    """The span of a number without its unit."""


class Earlier(NamedTuple):
    """What a conversation has already settled, by which a reply is read."""

    start: date | None = None
    """The day that "until Wednesday" counts from."""
    clock: timedelta | None = None
    """The time that "make it 4:30" is near to."""
    day: date | None = None
    """The day in whose week "make it Friday" is, and in whose month "the 21st"."""
    part: DayPart | None = None
    """The part of the day that a bare "9" is in, after "tonight"."""


class Claims:
    """The characters of a text that are already part of a value."""

    def __init__(self, length: int) -> None:
        self._taken = bytearray(length)

    def free(self, start: int, end: int) -> bool:
        return self._taken.find(1, start, end) < 0

    def take(self, start: int, end: int) -> None:
        self._taken[start:end] = b"\1" * (end - start)

    def first_come(self, candidates: Iterable[Found]) -> list[Found]:
        """Takes each one that overlaps none before it. The result is in the text's order."""
        kept = []
        for found in candidates:
            if self.free(found.start, found.end):
                self.take(found.start, found.end)
                kept.append(found)
        return sorted(kept, key=lambda found: found.start)


@cache
def compiled(source: str) -> re.Pattern[str]:
    """A verbose pattern, compiled on first need. In it `~` is a space, and `\\b` also lies between
    Chinese and Latin letters."""
    return re.compile(source.replace("~", r"\x20"), re.VERBOSE | re.ASCII)
