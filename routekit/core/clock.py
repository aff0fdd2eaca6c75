"""The moment that relative dates count from."""

from datetime import datetime
from typing import Any

from routekit.core.errors import RequestError

_YEARS = range(1900, 3000)


def parse_now(given: Any) -> datetime:
    """From a `datetime` or its ISO 8601 text."""
    try:
        moment = given if isinstance(given, datetime) else datetime.fromisoformat(given.strip())
    except (ValueError, AttributeError):
        moment = None
    if moment is None or moment.year not in _YEARS:
        fix = "write 2027-03-10T09:00:00, with an offset such as +08:00 if you like"
        raise RequestError("`now` is not a date and time between 1900 and 2999", fix)
    return moment


def local_now(now: datetime | None, timezone: str | None) -> datetime:
    """What a clock on the wall shows in `timezone`, which is the machine's if None. A `now` with
    no offset is already that."""
    if now and now.tzinfo is None:
        return now
    from zoneinfo import ZoneInfo

    zone = ZoneInfo(timezone) if timezone else None
    return (now.astimezone(zone) if now else datetime.now(zone)).replace(tzinfo=None)


def with_offset(wall: datetime, timezone: str | None) -> datetime:
    """The reverse of `local_now`, with the offset that holds on that day."""
    from zoneinfo import ZoneInfo

    return wall.replace(tzinfo=ZoneInfo(timezone)) if timezone else wall.astimezone()
