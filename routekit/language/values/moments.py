"""Dates and times in a text, worked out from the present."""

from bisect import bisect_left
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from datetime import date, datetime, timedelta

from routekit.language.values.calendar import Clock, Day, DayPart, Leaning, Period, shifted
from routekit.language.values.found import Claims, Found, compiled
from routekit.language.values.languages import either, modules
from routekit.language.values.neighbours import Neighbours
from routekit.language.values.quantities import quantities

_STAMP = r"""(?<![\w.-])(?P<date>\d{4}-\d\d-\d\d)t(?P<time>\d\d:\d\d(?::\d\d(?:\.\d+)?)?)
    (?P<zone>z|[-+]\d\d:?\d\d)?(?![\w:])"""
_YEAR_FIRST = r"(?<![\w./])(?<![a-z]-)((?:19|20)\d\d)([-/.])(\d\d?)\2(\d\d?)(?![\w/]|\.\d)"
_YEAR_LAST = r"(?<![\w./-])(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d)(?![\w/]|\.\d)"
_NO_YEAR = r"(?<![\w./$])(\d\d?)(/|\.(?=\d\d?{}))(\d\d?)(?:[号日]|(?![\w/%]|\.\d))"
_AFTER_A_DAY = "(?:[号日]|[上中下]午|[早晚]上|[那当]天)"
_AFTER_NO_AMOUNT = r"(?!\d|~?[a-z个小分秒天周月年块元万千米公斤克升度折倍版])"
_REACH = 40
_SMALL_MOVE = timedelta(hours=4)


def said_days(text: str, *, decimals: bool = True) -> Iterator[Found]:
    """Each as a `Day` or a `Period`, the surest readings first. Unless `decimals` are expected,
    3.8 is a day in Chinese."""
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
    dotted = _AFTER_A_DAY if decimals or text.isascii() else _AFTER_NO_AMOUNT
    for match in compiled(_NO_YEAR.format(dotted)).finditer(text):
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


def bare_hours(text: str) -> Iterator[Found]:
    """The 9 of "make it 9", where only a time can be meant."""
    around = Neighbours(text)
    for match in compiled(r"(?<=~)\d\d?(?=\W*$|~(?:instead|then|please)\b)").finditer(text):
        if around.before("AMENDED_BEFORE", match.start()):
            yield Found(*match.span(), "time", Clock(int(match[0])), weak=True)


def _either_order(first: int, second: int, year: int | None = None) -> Day | None:
    """3/4 is in March for some and in April for others."""
    if first == second or max(first, second) > 12:
        return Day(year, min(first, second) or -1, max(first, second))
    return None


def amending(said: list[Found], earlier: date, today: date) -> list[Found]:
    """A lone "Friday" or "the 21st" stays in the week or the month of the day that it replaces."""
    if len(said) != 1 or not isinstance(day := said[0].value, Day):
        return said
    if day == Day(weekday=day.weekday):
        meant = None if day.weekday is None else replace(day, weeks=0).on(earlier, "near")
    else:
        meant = day.on(earlier, "near") if day == Day(day=day.day) else None
    if not meant or (meant < today <= earlier):
        return said
    return [said[0]._replace(value=Day(meant.year, meant.month, meant.day))]


def dated(
    text: str, said: list[Found], today: date, usual: Leaning, start: date | None, *, ranged: bool
) -> list[Found]:
    """The days and periods as dates. Each end of a range lends the other what it leaves out.
    Unless two days are known to be `ranged`, the second may be a move to an earlier one."""
    around = Neighbours(text)
    until = either("times", "UNTIL", text.isascii())
    found: list[Found] = []
    for place, each in enumerate(said):
        day, since = each.value, start if len(said) == 1 else None
        leaning = "past" if around.holds("PAST", *around.clause(each.start, each.end)) else usual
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
            since = found[-1].value if _goes_on(around, found[-1], each, ranged=ranged) else None
        if since and day.weekday is not None and not ranged:
            since = max(since - timedelta(since.weekday()), min(since, today))
        value = day.on(today, leaning, since)
        if value and isinstance(after.value, Day) and until.fullmatch(text, each.end, after.start):
            value = _not_after(day, value, after.value, today, leaning)
        found.append(each._replace(value=value, weak=each.weak and not since))
    return found


def _goes_on(around: Neighbours, first: Found, last: Found, *, ranged: bool) -> bool:
    """Whether the second day ends what the first begins."""
    until = either("times", "UNTIL", around.text.isascii())
    if until.fullmatch(around.text, first.end, last.start):
        return True
    if around.before("FIRST_BEFORE", last.start) or around.after("FIRST_AFTER", last.end):
        return False
    if around.before("SECOND_BEFORE", last.start) or around.after("SECOND_AFTER", last.end):
        return True
    return ranged and not around.holds("CORRECTION", first.end, last.start)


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


def timed(
    text: str, said: list[Found], earlier: timedelta | None, settled: DayPart | None
) -> list[Found]:
    """The clocks as the time since midnight. `earlier` is the time that they may amend, and
    `settled` the part of the day that an earlier turn named."""
    until, zone = (either("times", name, text.isascii()) for name in ("UNTIL", "OTHER_ZONE"))
    found: list[Found] = []
    for place, each in enumerate(said):
        clock: Clock | None = each.value
        if clock is None or zone.match(text, each.end):
            found.append(each._replace(value=None))
            continue
        part = _day_part(text, each) or settled
        # In Chinese, digits with a colon are the 24-hour clock unless the words say otherwise.
        written = not part and not text.isascii() and ":" in text[each.start : each.end]
        value = replace(clock, exact=clock.exact or written).since_midnight(part)
        if earlier is not None and not (part or clock.part or clock.exact):
            value = _near(clock, earlier) or value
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


def _near(clock: Clock, earlier: timedelta) -> timedelta | None:
    """After 8 pm, "make it 9" is in the evening too."""
    halves = (clock.since_midnight("morning"), clock.since_midnight("afternoon"))
    return next((each for each in halves if each and abs(each - earlier) <= _SMALL_MOVE), None)


def _runs_on(text: str, first: Found, last: Found) -> bool:
    """Whether the two are a range, with no word for the part of the day between them."""
    around = Neighbours(text)
    ranged = around.is_("BARE_RANGE", first.end, last.start) or (
        around.before("ENDING_BEFORE", last.start) and not _day_part(text, last)
    )
    return bool(ranged) and not around.holds("MOVE")


def _next_after(clock: Clock, start: timedelta) -> timedelta | None:
    """The end of 上午十点到一点, if it does not give its own half of the day."""
    if clock.part or clock.exact or clock.hour > 12 or abs(clock.minute) > 59:
        return None
    half = timedelta(hours=12)
    return start + ((timedelta(hours=clock.hour, minutes=clock.minute) - start) % half or half)


def last_day_part(text: str) -> DayPart | None:
    return _day_part(text, Found(len(text), len(text), "time", None), len(text))


def _day_part(text: str, clock: Found, reach: int = _REACH) -> DayPart | None:
    """The nearest before the clock, or else after it."""
    low = max(0, clock.start - reach)
    named = [
        (match.start() > clock.start, abs(match.start() - clock.start), part)
        for language in modules("times", text.isascii())
        for part, words in language.DAY_PARTS.items()
        for match in compiled(words).finditer(text, low, clock.end + _REACH)
    ]
    return min(named)[2] if named else None


def not_numbers(text: str, clocks: list[Found], claims: Claims, *, amends: bool) -> list[Found]:
    """Where a number is wanted too, a bare hour must leave one: "for 4 at 8" does, and "keep it at
    8" does not. Nor is "from 12 to 5" then a time. A reply that `amends` need leave none."""
    if not any(clock.weak for clock in clocks):
        return clocks
    around, trial = Neighbours(text), deepcopy(claims)
    sure = [clock.start for clock in trial.first_come(clocks) if not clock.weak]
    leaves_one = amends or any(not number.weak for number in quantities(text, trial))

    def stands(clock: Found) -> bool:
        said, place = text[clock.start : clock.end], bisect_left(sure, clock.end)
        if (
            not (clock.weak and said.isascii())
            or " " in said
            or around.after("HOUR_AFTER", clock.end)
            or around.before("DAY_BEFORE", clock.start)
        ):
            return True
        if place < len(sure) and around.is_("BARE_RANGE", clock.end, sure[place]):
            return True
        return (
            leaves_one
            and clock.value.hour <= 12
            and bool(around.before("HOUR_BEFORE", clock.start))
        )

    return list(filter(stands, clocks))
