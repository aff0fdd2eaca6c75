"""Lengths of time that count from now or from a day: "in two hours", 三天前, "the last 7 days"."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from fractions import Fraction

from routekit.language.values.calendar import shifted
from routekit.language.values.found import Found, Kind, compiled
from routekit.language.values.languages import either, modules
from routekit.language.values.neighbours import Neighbours
from routekit.language.values.units import DAY, MONTH, Unit

_LONGEST_LINK = 12


def with_relative(
    text: str, days: list[Found], numbers: list[Found], wanted: Collection[Kind], now: datetime
) -> list[Found]:
    """The days and numbers, with such lengths turned into days, periods and instants."""
    found = {each.start: each for each in (*days, *numbers)}
    later = either("times", "LATER", text.isascii())
    for length in filter(_time_unit, numbers):
        origin = now
        # In "on 12 March, and back a week later", the week counts from that day.
        ends_a_stay = "period" in wanted and len(days) == 1 and days[0].end < length.start
        if ends_a_stay and isinstance(days[0].value, date) and later.match(text, length.end):
            origin = datetime.combine(days[0].value, now.time())
        following = (found.get(length.end + gap) for gap in range(1, _LONGEST_LINK))
        day = next(filter(None, following), None)
        lasts = "duration" in wanted and text.endswith("for ", 0, length.start)
        lasts = lasts or Neighbours(text).holds("NIGHTS", length.start, length.end)
        moment = None
        if (
            day
            and day.kind == "date"
            and not lasts
            and (moment := _counted_from_day(text, length, day))
        ):
            del found[day.start]
        moment = moment or _counted_from_now(text, length, origin)
        if moment and _is_wanted(moment, wanted):
            found[length.start] = moment
    return list(found.values())


def _is_wanted(moment: Found, wanted: Collection[Kind]) -> bool:
    if moment.kind == "instant":  # Unlike the duration in "ran it in 52 minutes".
        return "time" in wanted or "instant" in wanted or "duration" not in wanted
    return moment.kind != "period" or "period" in wanted


def _counted_from_now(text: str, length: Found, now: datetime) -> Found | None:
    """ "In two hours" and 三天前 as instants, and "the last 7 days" as a period."""
    low, unit = max(0, length.start - 16), _time_unit(length)
    for language in modules("times", text.isascii()):
        for (before, after), way in ((language.BACK, -1), (language.AHEAD, 1)):
            opening = compiled(f"(?:{before})$").search(text, low, length.start)
            closing = compiled(after).match(text, length.end)
            if unit and (opening or closing):
                end = closing.end() if closing else length.end
                start = opening.start() if opening else length.start
                moment = _moved(now, length.value and way * length.value, unit)
                if (unit.size or 0) >= (DAY.size or 0):
                    return Found(start, end, "date", moment and moment.date())
                return Found(start, end, "instant", moment)
        for words, way in ((language.RECENT, -1), (language.UPCOMING, 1)):
            if unit and compiled(f"(?:{words})$").search(text, low, length.start):
                other = _moved(now, length.value and way * length.value, unit)
                days = other and tuple(sorted((now.date(), other.date())))
                return Found(length.start, length.end, "period", days)
    return None


def _counted_from_day(text: str, length: Found, day: Found) -> Found | None:
    """ "Two days before 5 March", "a week from Friday"."""
    for name, way in (("LATER_THAN", 1), ("EARLIER_THAN", -1)):
        unit = _time_unit(length)
        if unit and either("times", name, text.isascii()).fullmatch(text, length.end, day.start):
            start = day.value and datetime.combine(day.value, datetime.min.time())
            moment = start and _moved(start, length.value and way * length.value, unit)
            return Found(length.start, day.end, "date", moment and moment.date())
    return None


def _time_unit(found: Found) -> Unit | None:
    return next((unit for unit in found.units if unit.dimension == "time"), None)


def _moved(start: datetime, count: Fraction | None, unit: Unit) -> datetime | None:
    if count is None or not unit.size or not MONTH.size:
        return None
    months, seconds = 0, count * unit.size
    if unit.system == "calendar":
        months = int(seconds / MONTH.size)
        seconds -= months * MONTH.size
    try:
        day = shifted(start.date(), months=months) if months else start.date()
        return datetime.combine(day, start.time()) + timedelta(seconds=float(seconds))
    except (ValueError, OverflowError):
        return None
