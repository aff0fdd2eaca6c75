"""Mentions of numbers, dates and addresses, written as each parameter wants them."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import cached_property
from typing import Any

from routekit.arguments.finding.mention import Mention
from routekit.arguments.slot import Slot
from routekit.core.clock import local_now, with_offset
from routekit.language.spelling import Spelling
from routekit.language.values.found import Found
from routekit.language.values.neighbours import Neighbours
from routekit.language.values.units import COIN, DAY, SECOND, WEEK, YUAN, iso_duration

_LONGEST_STAY = 366


@dataclass(frozen=True)
class Typed:
    """What was found in one text."""

    found: Sequence[Found]
    around: Neighbours
    spelling: Spelling
    now: Callable[[], datetime]
    timezone: str | None

    def mentions(self, slot: Slot) -> list[Mention]:
        mentions = []
        for found in self._instants if slot.kind == "instant" else self.found:
            if self._is_for(slot, found):
                mentions.append(
                    Mention(found.start, found.end, self.value(slot, found), None, found)
                )
        return mentions

    def unit_mentions(self, slot: Slot) -> list[Mention]:
        """The $ of $50, for a parameter that takes a currency."""
        names, mentions = slot.names_of_units, []
        dimension = next(iter(names)).dimension
        for found in self.found:
            said = [u for u in found.units if u.system and u.dimension == dimension]
            said = [YUAN] if COIN in found.units and YUAN in names else said
            if said:
                known = [names[unit] for unit in said if unit in names]
                mentions.append(
                    Mention(found.start, found.end, known[0] if len(known) == 1 else None)
                )
        return mentions

    def checked(self, slot: Slot, mention: Mention) -> Mention | None:
        """A pattern's match, held against the whole numeral or date that it is part of."""
        kinds = self._instants if slot.kind == "instant" else self.found
        place = bisect_right(kinds, mention.end - 1, key=lambda each: each.start) - 1
        found = kinds[place] if place >= 0 and kinds[place].end > mention.start else None
        if found is None:
            glued = self.around.text[mention.end : mention.end + 1]
            return (
                None
                if mention.span[1] == mention.end and glued.isascii() and glued.isalpha()
                else mention
            )
        if slot.kind not in ("number", "other"):
            value = self.value(slot, found) if self._is_for(slot, found) else None
            return Mention(mention.start, mention.end, value, mention.span, found)
        low, high = mention.span
        first, last = found.numeral or (found.start, found.end)
        whole = low <= first and last <= high
        if found.kind != "number":
            return mention if whole or found.weak or mention.context else None
        if not slot.pattern:
            return mention if whole and not found.units else None
        if whole and (mention.start, mention.end) != (first, last):
            return mention  # The pattern takes in the rest, as (\d+)万 does.
        return self._widened(slot, mention, found, whole=whole)

    def _widened(
        self, slot: Slot, mention: Mention, found: Found, *, whole: bool
    ) -> Mention | None:
        """3万 for the 3 that a pattern took, provided that it would have taken 30000."""
        value = slot.amount(found, as_said=mention.span[1] > (found.numeral or found)[1])
        if whole and value == found.value:
            value = value if slot.kind == "number" else mention.value
        elif value is None or not slot.fits(str(value)):
            if slot.kind != "number" and not slot.fits("5"):
                return None  # Digits that happen to look like a code.
            value = None
        elif slot.kind != "number":
            value = str(value)
        return Mention(found.start, found.end, value, mention.context, found._replace(weak=False))

    @staticmethod
    def _is_for(slot: Slot, found: Found) -> bool:
        if slot.kind == "duration":
            return any(unit.dimension == "time" for unit in found.units)
        return found.kind == slot.kind or (
            found.kind == "instant" and slot.kind in ("date", "time")
        )

    def value(self, slot: Slot, found: Found) -> Any:
        value = found.value
        if value is None:
            return None
        if slot.kind == "number":
            return slot.amount(found)
        if slot.kind == "duration":
            return iso_duration(value, next(u for u in found.units if u.dimension == "time"))
        if slot.kind in ("email", "uri"):
            typed = self.spelling.value(found.start, found.end)
            return f"https://{typed}" if slot.kind == "uri" and "://" not in typed else typed
        return self.written(slot, value)

    def written(self, slot: Slot, value: date | datetime | timedelta) -> str:
        if isinstance(value, timedelta):
            value = datetime.combine(self.now(), time()) + value
        elif not isinstance(value, datetime):
            value = datetime.combine(value, time())
        if slot.kind == "instant" and not slot.layout:
            aware = value if value.tzinfo else with_offset(value, self.timezone)
            return aware.isoformat(timespec="seconds")
        return slot.written(local_now(value, self.timezone))

    def stretch(self, slot: Slot) -> list[Mention]:
        """The length of "from 3 to 5 pm", or the nights of "Friday to Sunday"."""
        kind = "date" if slot.says("NIGHTS") else "time"
        times = [each for each in self.found if each.kind == kind]
        if len(times) != 2 or self.around.holds("MOVE"):
            return []
        first, last = times
        if None in (first.value, last.value) or not self.around.is_("RANGE", first.end, last.start):
            return []
        apart = last.value - first.value
        seconds = Fraction(apart.seconds if kind == "time" else int(apart.total_seconds()))
        if seconds <= 0 or (kind == "time" and slot.unit and slot.unit.size == DAY.size):
            return []
        length = Found(first.start, last.end, "number", seconds, units=(SECOND,))
        return [Mention(first.start, last.end, self.value(slot, length))]

    def end_after(self, slot: Slot, start: Mention, taken: Collection[int]) -> list[Mention]:
        """The end of "three nights from Friday". Three days end on the third or on the fourth, so
        those need a parameter that says it is the last day."""
        lengths = [f for f in self.found if {DAY, WEEK} & set(f.units) and f.start not in taken]
        if len(lengths) != 1 or not (start.found and isinstance(start.found.value, date)):
            return []
        length = lengths[0]
        days = length.value and length.value * (7 if WEEK in length.units else 1)
        nights = self.around.holds("NIGHTS", length.start, length.end)
        if not days or days.denominator > 1 or not 0 < days <= _LONGEST_STAY or length.weak:
            return []
        if self.around.holds("MOVE") or not (nights or slot.says("LAST_DAY_NAME")):
            return []
        last = start.found.value + timedelta(int(days) - (not nights))
        return [Mention(length.start, length.end, self.written(slot, last))]

    def period_end(self, slot: Slot, end: int, *, ahead: bool) -> list[Mention]:
        """The first (0) or last (1) day of "last month", but not of "until last month"."""
        return [
            Mention(each.start, each.end, each.value and self.written(slot, each.value[end]))
            for each in self.found
            if each.kind == "period"
            and not (ahead and each.value and each.value[1] < self.now().date())
            and self._is_bounded(each, end, ahead=ahead)
        ]

    def _is_bounded(self, period: Found, end: int, *, ahead: bool) -> bool:
        """ "Since last month" has only a start, and a search "from last month" has both ends."""
        around = self.around
        if around.before("SINCE_BEFORE", period.start) or around.after("SINCE_AFTER", period.end):
            return not (end or ahead)
        if around.before("FIRST_BEFORE", period.start):
            return not ahead and bool(around.after("CLAUSE_ENDS", period.end))
        return not around.before("SECOND_BEFORE", period.start)

    @cached_property
    def _instants(self) -> list[Found]:
        return sorted(self._days_with_times(), key=lambda each: each.start)

    def _days_with_times(self) -> Iterator[Found]:
        """A time is on the day beside it, or else on the day last spoken of, or else its next."""
        yield from (each for each in self.found if each.kind == "instant")
        said = [each for each in self.found if each.kind in ("date", "period", "time")]
        days = [each for each in said if each.kind != "time"]
        used: set[int] = set()
        latest = days[0] if len(days) == 1 else None
        for place, each in enumerate(said):
            if each.kind != "time":
                latest = each
                continue
            beside = [
                day
                for day in said[max(0, place - 1) : place + 2]
                if day.kind != "time"
                and day.start not in used
                and self.around.is_("BESIDE", min(day.end, each.end), max(day.start, each.start))
            ]
            latest = beside[0] if beside else latest
            start, end = (
                min(f.start for f in (each, *beside[:1])),
                max(f.end for f in (each, *beside[:1])),
            )
            used |= {latest.start} if latest else set()
            yield Found(start, end, "instant", self._instant(latest, each.value), each.weak)
        yield from (
            Found(d.start, d.end, "instant", None, d.weak) for d in days if d.start not in used
        )

    def _instant(self, day: Found | None, since_midnight: timedelta | None) -> datetime | None:
        if since_midnight is None or (day and not isinstance(day.value, date)):
            return None
        moment = datetime.combine(day.value if day else self.now(), time()) + since_midnight
        return moment + timedelta(days=not day and moment < self.now())
