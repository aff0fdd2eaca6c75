"""Every value in a normalised text. No two overlap, so the 3 of "3 pm" is not also a number."""

from collections.abc import Callable, Collection, Iterator
from datetime import date, datetime
from typing import TYPE_CHECKING

from routekit.language.values.found import Claims, Found, Kind, compiled
from routekit.language.values.wording import Surroundings

if TYPE_CHECKING:
    from routekit.language.values.calendar import Leaning

_URI = r"""(?<![a-z0-9+.-])(?:[a-z][a-z0-9+.-]{1,20}://|www\.(?=[a-z0-9-]+\.))
    (?:[!\#-&*-;=?-Z\\^-z|\x7e]|\([!\#-&*-z]{0,200}\))++"""
_EMAIL = r"(?<![\w.+-])(?<!\w')\w[\w.+'-]{0,63}@[a-z0-9-]++(?:\.[a-z0-9-]++)++"
_TEMPORAL = {"date", "time", "instant"}


def addresses(text: str) -> Iterator[Found]:
    """Their values are left to the caller, who has the user's own capitals."""
    if "://" in text or "www." in text:
        for match in compiled(_URI).finditer(text):
            uri = match[0].rstrip(".,;:!?")
            # A link that runs into Chinese may end there or go on.
            cut = uri.endswith(("/", "=")) and not text[match.end() : match.end() + 1].isascii()
            yield Found(match.start(), match.start() + len(uri), "uri", None if cut else uri)
    if "@" in text:
        for match in compiled(_EMAIL).finditer(text):
            yield Found(*match.span(), "email", match[0])


def scan(
    text: str,
    wanted: Collection[Kind],
    now: Callable[[], datetime],
    leaning: "Leaning" = "coming",
    taken: Collection[tuple[int, int]] = (),
) -> list[Found]:
    """Words with two readings get the `wanted` one: "in 2 hours" is an instant or a duration, and
    5号 a date or a number. `leaning` places a day such as "Friday". `taken` spans hold no value."""
    claims = Claims(len(text))
    found = claims.first_come(addresses(text))
    if not {"number", "duration", *_TEMPORAL} & set(wanted):
        return found
    for span in taken:
        claims.take(*span)
    from routekit.language.values import moments
    from routekit.language.values.quantities import quantities

    dated, timed = ({kind, "instant"} & set(wanted) for kind in ("date", "time"))
    days = claims.first_come(f for f in moments.said_days(text) if dated or not f.weak)
    clocks = claims.first_come(f for f in moments.said_clocks(text) if timed or not f.weak)
    numbers = quantities(text, claims)
    if dated or timed:
        leaning = "past" if Surroundings(text).holds("PAST") else leaning
        days = moments.dated(text, days, now().date(), leaning, ranged="period" in wanted)
        clocks = moments.timed(text, clocks)
        days, numbers = _with_relative(text, days, numbers, wanted, now())
    return sorted([*found, *days, *clocks, *numbers], key=lambda each: each.start)


def _with_relative(
    text: str, days: list[Found], numbers: list[Found], wanted: Collection[Kind], now: datetime
) -> tuple[list[Found], list[Found]]:
    """Turns the lengths of time that count from now, or from a day, into days and instants."""
    from routekit.language.values import moments

    by_start, plain = {day.start: day for day in days}, []
    # In "on 12 March, and back a week later", the week counts from that day.
    origin = days[0] if len(days) == 1 and isinstance(days[0].value, date) else None
    for number in numbers:
        moment, start = None, now
        if (
            origin
            and origin.end < number.start
            and "period" in wanted
            and moments.is_later(text, number)
        ):
            start = datetime.combine(origin.value, now.time())
        if moments.time_unit(number):
            following = (by_start.get(number.end + gap) for gap in range(1, 12))
            day = next(filter(None, following), None)
            lasting = "duration" in wanted and text.endswith("for ", 0, number.start)
            if day and day.kind == "date" and not lasting:
                moment = moments.counted_from_day(text, number, day)
            if moment and day:
                del by_start[day.start]
            moment = moment or moments.counted_from_now(text, number, start)
        if moment and moment.kind == "period" and "period" not in wanted:
            moment = None
        if moment:
            by_start[moment.start] = moment
        else:
            plain.append(number)
    return list(by_start.values()), plain
