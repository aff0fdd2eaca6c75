"""Days and times of day as they are said, and the dates that they come to."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

Leaning = Literal["past", "near", "coming"]
DayPart = Literal["morning", "noon", "afternoon", "night"]

_STILL_THIS_YEAR = timedelta(days=120)
LAST_DAY = 99


@dataclass(frozen=True, slots=True)
class Day:
    """What was said of a day. The rest is worked out from today."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    """Monday is 0, and begins the week."""
    days: int = 0
    weeks: int | None = None
    months: int | None = None
    years: int | None = None
    """These four count from today's day, week, month and year."""
    leaning: Leaning | None = None

    def on(self, today: date, leaning: Leaning, since: date | None = None) -> date | None:
        """`since` is the start of the range that this day ends. None if there is no such day."""
        try:
            return self._on(today, self.leaning or leaning, since) + timedelta(self.days)
        except (ValueError, OverflowError):
            return None

    def _on(self, today: date, leaning: Leaning, since: date | None) -> date:
        if self.weekday is not None:
            if self.weeks is not None:
                return today + timedelta(self.weekday - today.weekday(), weeks=self.weeks)
            if leaning == "past" and not since:
                return today - timedelta((today.weekday() - self.weekday) % 7)
            return (since or today) + timedelta((self.weekday - (since or today).weekday()) % 7)
        if self.day is None:
            return today
        if self.month is None:
            return self._in_its_month(today, leaning, since)
        if self.year or self.years is not None:
            return self._in(self.year or today.year + (self.years or 0), self.month)
        if since:
            found = self._in(since.year, self.month)
            return found if (since - found).days < 183 else self._in(since.year + 1, self.month)
        found = self._in(today.year, self.month)
        if leaning == "past":
            early = found - today > _STILL_THIS_YEAR
            return self._in(today.year - 1, self.month) if early else found
        gone = today - found > _STILL_THIS_YEAR
        return self._in(today.year + 1, self.month) if gone else found

    def _in_its_month(self, today: date, leaning: Leaning, since: date | None) -> date:
        months, base, day = self.months, today, self.day or 1
        if months is None and since:
            months, base = int(day < since.day - 15), since
        elif months is None:
            months = {"past": -(day > today.day), "near": 0, "coming": day < today.day}[leaning]
        month = shifted(base.replace(day=1), months=int(months))
        return self._in(month.year, month.month)

    def _in(self, year: int, month: int) -> date:
        if self.day == LAST_DAY:
            return shifted(date(year, month, 1), months=1) - timedelta(1)
        return date(year, month, self.day or 1)


@dataclass(frozen=True, slots=True)
class Period:
    first: Day
    last: Day

    @classmethod
    def of_week(cls, weeks: int, first: int = 0) -> "Period":
        return cls(Day(weekday=first, weeks=weeks), Day(weekday=6, weeks=weeks))

    @classmethod
    def of_month(cls, month: Day) -> "Period":
        return cls(replace(month, day=1), replace(month, day=LAST_DAY))

    @classmethod
    def of_year(cls, years: int) -> "Period":
        return cls(Day(month=1, day=1, years=years), Day(month=12, day=31, years=years))


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int
    minute: int = 0
    """Negative for "ten to three"."""
    second: int = 0
    part: DayPart | None = None
    exact: bool = False
    """Whether it is written as a 24-hour clock shows it."""

    def since_midnight(self, part: DayPart | None) -> timedelta | None:
        """More than a day for the small hours of a night. None if the half of the day is in doubt:
        "at 3" is seldom 03:00, and "at 7" is as often 19:00."""
        hour, part = self.hour, self.part or (None if self.exact else part)
        if hour > 24 or abs(self.minute) > 59 or self.second > 59:
            return None
        if 0 < hour <= 12:
            if part == "morning":
                hour %= 12
            elif part == "afternoon" or (part == "noon" and hour < 4):
                hour = hour % 12 + 12
            elif part == "night":
                hour += 24 if hour < 5 else 12
            elif not part and not self.exact and hour < (7 if self.minute else 8):
                return None
        return timedelta(hours=hour, minutes=self.minute, seconds=self.second)


def shifted(day: date, *, months: int) -> date:
    from dateutil.relativedelta import relativedelta

    return day + relativedelta(months=months)
