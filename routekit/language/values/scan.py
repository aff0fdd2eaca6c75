"""Every value in a normalised text. No two overlap, so the 3 of "3 pm" is not also a number."""

from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from typing import TYPE_CHECKING

from routekit.language.values.found import Claims, Earlier, Found, Kind, compiled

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
    earlier: Earlier | None = None,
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
    from routekit.language.values.relative import with_relative

    dated, timed = ({kind, "instant"} & set(wanted) for kind in ("date", "time"))
    days = claims.first_come(
        day for day in moments.said_days(text, decimals="number" in wanted) if dated or not day.weak
    )
    said = [clock for clock in moments.said_clocks(text) if timed or not clock.weak]
    start, clock, day, part = earlier or Earlier()
    if clock is not None and "number" not in wanted:
        said += moments.bare_hours(text)
    if "number" in wanted:
        said = moments.not_numbers(text, said, claims, amends=clock is not None)
    clocks = claims.first_come(said)
    others = quantities(text, claims)
    if dated or timed:
        days = moments.amending(days, day, now().date()) if day else days
        days = moments.dated(text, days, now().date(), leaning, start, ranged="period" in wanted)
        others = with_relative(text, days, others, wanted, now())
    else:
        others += days
    # A duration needs them too, for "from 2pm to 3:30pm".
    clocks = moments.timed(text, clocks, clock, part)
    return sorted([*found, *clocks, *others], key=lambda each: each.start)
