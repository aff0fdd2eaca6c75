"""Dates and times in a text, worked out from the present."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from fractions import Fraction

from routekit.language.values.calendar import Clock, Day, DayPart, Leaning, Period, shifted
from routekit.language.values.found import Found, compiled
from routekit.language.values.languages import either, modules
from routekit.language.values.units import DAY, MONTH, Unit
from routekit.language.values.wording import Surroundings

_STAMP = r"""(?<![\w.-])(?P<date>\d{4}-\d\d-\d\d)t(?P<time>\d\d:\d\d(?::\d\d(?:\.\d+)?)?)
    (?P<zone>z|[-+]\d\d:?\d\d)?(?![\w:])"""
_YEAR_FIRST = r"(?<![\w./])(?<![a-z]-)((?:19|20)\d\d)([-/.])(\d\d?)\2(\d\d?)(?![\w/]|\.\d)"
_YEAR_LAST = r"(?<![\w./-])(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d)(?![\w/]|\.\d)"
_NO_YEAR = r"(?<![\w./$])(\d\d?)(/|\.(?=\d\d?[号日]))(\d\d?)(?:[号日]|(?![\w/%]|\.\d))"
_REACH = 40


def said_days(text: str) -> Iterator[Found]:
    """Each as a `Day` or a `Period`, the surest readings first."""
    for match in compiled(_STAMP).finditer(text):
        try:
            yield Found(*match.span(), "instant", datetime.fromisoformat(match[0].upper()))
        except ValueError:
            yield Found(*match.span(), "instant", None)
    for match in compiled(_YEAR_FIRST).finditer(text):
        yield Found(*match.span(), "date", Day(int(match[1]), int(match[3]), int(match[4]) or -1))
    for match in compiled(_YEAR_LAST).finditer(text):
        year = int(match[4]) + 2000 * (len(match[4]) == 2)
        yield Found(*match.span(), "date", _either_order(int(match[1]), int(match[3]), year))
    for match in compiled(_NO_YEAR).finditer(text):
        first, second = int(match[1]), int(match[3])
        day = (
            _either_order(first, second) if text.isascii() else Day(None, first or -1, second or -1)
        )
        yield Found(*match.span(), "date", day, weak=True)
    for language in modules("times", text.isascii()):
        yield from language.days(text)


def said_clocks(text: str) -> Iterator[Found]:
    for language in modules("times", text.isascii()):
        yield from language.clocks(text)


def _either_order(first: int, second: int, year: int | None = None) -> Day | None:
    """3/4 is in March for some and in April for others."""
    if first == second or max(first, second) > 12:
        return Day(year, min(first, second) or -1, max(first, second))
    return None


def dated(
    text: str, said: list[Found], today: date, leaning: Leaning, *, ranged: bool
) -> list[Found]:
    """The days and periods as dates. Each end of a range lends the other what it leaves out.
    Unless two days are known to be `ranged`, the second may be a move to an earlier one."""
    around = Surroundings(text)
    until = either("times", "UNTIL", text.isascii())
    found: list[Found] = []
    for place, each in enumerate(said):
        day, since = each.value, None
        if isinstance(day, Period):
            first = day.first.on(today, leaning)
            last = first and day.last.on(today, leaning, first)
            found.append(each._replace(value=last and (first, last)))
            continue
        after = said[place + 1] if place + 1 < len(said) else each
        if isinstance(day, Day) and not day.day and _restates(text, each, after):
            continue
        if not isinstance(day, Day):
            found.append(each)
            continue
        if found and found[-1].kind == "date":
            ends = around.before("SECOND_BEFORE", each.start) or around.after(
                "SECOND_AFTER", each.end
            )
            since = (
                found[-1].value
                if ends or until.fullmatch(text, found[-1].end, each.start)
                else None
            )
        if since and day.weekday is not None and not ranged:
            since = max(since - timedelta(since.weekday()), min(since, today))
        value = day.on(today, leaning, since)
        if value and isinstance(after.value, Day) and until.fullmatch(text, each.end, after.start):
            value = _not_after(day, value, after.value, today, leaning)
        found.append(each._replace(value=value, weak=each.weak and not since))
    return found


def _restates(text: str, day: Found, after: Found) -> bool:
    """As the date does in "next Friday (2027-03-19)"."""
    dated = isinstance(after.value, Day) and after.value.day
    return bool(
        dated and day.end <= after.start and text[day.end : after.start] in ("", " ", " (", "(")
    )


def _not_after(first: Day, value: date, last: Day, today: date, leaning: Leaning) -> date | None:
    """The start of "1 March to 5 March 2025", or of "Monday to yesterday"."""
    end = last.on(today, leaning)
    if not end or first.year or first.years is not None:
        return value
    if first.month and last.year:
        start = replace(first, year=last.year).on(today, leaning)
        return start if not start or start <= end else shifted(start, months=-12)
    fixed = last.day is None and last.weekday is None
    return first.on(today, "past") if fixed and value > end else value


def timed(text: str, said: list[Found]) -> list[Found]:
    """The clocks as the time since midnight."""
    until, zone = (either("times", name, text.isascii()) for name in ("UNTIL", "OTHER_ZONE"))
    found: list[Found] = []
    for place, each in enumerate(said):
        clock: Clock | None = each.value
        if clock is None or zone.match(text, each.end):
            found.append(each._replace(value=None))
            continue
        part = _day_part(text, each)
        # In Chinese, digits with a colon are the 24-hour clock unless the words say otherwise.
        written = not part and not text.isascii() and ":" in text[each.start : each.end]
        value = replace(clock, exact=clock.exact or written).since_midnight(part)
        after = said[place + 1] if place + 1 < len(said) else each
        if (
            not clock.part
            and after.value
            and after.value.part
            and until.fullmatch(text, each.end, after.start)
        ):
            value, end = clock.since_midnight(after.value.part), after.value.since_midnight(None)
            if value and end and value > end:  # "11 to 1pm"
                value = clock.since_midnight("morning")
        elif found and found[-1].value and _runs_on(text, found[-1], each):
            value = _next_after(clock, found[-1].value) or value
        found.append(each._replace(value=value))
    return found


def _runs_on(text: str, first: Found, last: Found) -> bool:
    """Whether the two are a range, with no word for the part of the day between them."""
    around = Surroundings(text)
    return around.is_("BARE_RANGE", first.end, last.start) and not around.holds("MOVE")


def _next_after(clock: Clock, start: timedelta) -> timedelta | None:
    """The end of 上午十点到一点, if it does not give its own half of the day."""
    if clock.part or clock.exact or clock.hour > 12 or abs(clock.minute) > 59:
        return None
    half = timedelta(hours=12)
    return start + ((timedelta(hours=clock.hour, minutes=clock.minute) - start) % half or half)


def _day_part(text: str, clock: Found) -> DayPart | None:
    """The nearest before the clock, or else after it."""
    low = max(0, clock.start - _REACH)
    named = [
        (match.start() > clock.start, abs(match.start() - clock.start), part)
        for language in modules("times", text.isascii())
        for part, words in language.DAY_PARTS.items()
        for match in compiled(words).finditer(text, low, clock.end + _REACH)
    ]
    return min(named)[2] if named else None


def counted_from_now(text: str, length: Found, now: datetime) -> Found | None:
    """ "In two hours" and 三天前 as instants, and "the last 7 days" as a period."""
    low, unit = max(0, length.start - 16), time_unit(length)
    for language in modules("times", text.isascii()):
        for (before, after), way in ((language.BACK, -1), (language.AHEAD, 1)):
            opening = compiled(f"(?:{before})$").search(text, low, length.start)
            closing = compiled(after).match(text, length.end)
            if unit and (opening or closing):
                end = closing.end() if closing else length.end
                start = opening.start() if opening else length.start
                moment = moved(now, length.value and way * length.value, unit)
                if (unit.size or 0) >= (DAY.size or 0):
                    return Found(start, end, "date", moment and moment.date())
                return Found(start, end, "instant", moment)
        for words, way in ((language.RECENT, -1), (language.UPCOMING, 1)):
            if unit and compiled(f"(?:{words})$").search(text, low, length.start):
                other = moved(now, length.value and way * length.value, unit)
                days = other and tuple(sorted((now.date(), other.date())))
                return Found(length.start, length.end, "period", days)
    return None


def counted_from_day(text: str, length: Found, day: Found) -> Found | None:
    """ "Two days before 5 March", "a week from Friday"."""
    for name, way in (("LATER_THAN", 1), ("EARLIER_THAN", -1)):
        unit = time_unit(length)
        if unit and either("times", name, text.isascii()).fullmatch(text, length.end, day.start):
            start = day.value and datetime.combine(day.value, datetime.min.time())
            moment = start and moved(start, length.value and way * length.value, unit)
            return Found(length.start, day.end, "date", moment and moment.date())
    return None


def is_later(text: str, length: Found) -> bool:
    return bool(either("times", "LATER", text.isascii()).match(text, length.end))


def time_unit(found: Found) -> Unit | None:
    return next((unit for unit in found.units if unit.dimension == "time"), None)


def moved(start: datetime, count: Fraction | None, unit: Unit) -> datetime | None:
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
