"""English days and times of day. Of two readings of the same words, the earlier is kept."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from routekit.language.values.calendar import LAST_DAY, Clock, Day, DayPart, Period
from routekit.language.values.en.numbers import ordinal, value_of
from routekit.language.values.found import Found, Kind, compiled

DAY_PARTS: dict[DayPart, str] = {
    "morning": r"\b(?:mornings?|breakfast|wake|dawn)\b",
    "noon": r"\blunch",
    "afternoon": r"\bafternoons?\b",
    "night": r"\b(?:evenings?|tonight|(?<!\d~)night|dinner|supper|bedtime)\b",
}
UNTIL = r",?~?(?:-|–|to|till?|until|through|thru|and|up~to)~?"
OTHER_ZONE = r"""~?\(?(?:utc|gmt|[ecmp][sd]?t|cest|bst|ist|jst|aest|eastern|pacific
    |(?!local|my)[a-z]+~time(?!~[a-z]))\b"""
AHEAD = (r"\b(?:in|after|within)~(?:about~)?", r"~(?:from~(?:now|today)|later)\b")
BACK = (r"(?!)", r"~ago\b")
RECENT = r"\b(?:last|past|previous)~"
UPCOMING = r"\b(?:next|coming)~"
"""These four stand around a length of time: before it, and after it."""
LATER = r"~later\b"
LATER_THAN = r"~(?:after|from)~"
EARLIER_THAN = r"~(?:before|prior~to)~"

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_WEEKDAYS = "mon tue wed thu fri sat sun".split()
_OFFSETS = {"this": 0, "the": 0, "next": 1, "last": -1, "previous": -1}
_NEAR = {"day after tomorrow": 2, "day before yesterday": -2, "yesterday": -1, "last night": -1}
_NEAR |= dict.fromkeys(("tomorrow", "tmrw", "tmr", "tomorow", "tommorow", "tommorrow"), 1)

_MONTH = r"""(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?!~(?:i|be|have|not)\b)
    |june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"""
_WEEKDAY = r"""(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?
    |fri
    |(?:(?<=\bon~)|(?<=this~)|(?<=next~)|(?<=last~)|(?<=\bto~)|(?<=til~)|(?<=till~)|(?<=from~)|^)
     (?:sat|sun)
    |(?:sat|sun)(?=,?~(?:at~)?\d\d?(?::\d\d|~?[ap]m)|~(?:morning|afternoon|evening|night)))\b"""
_NAMED = r"(?:(?:(?:this|next|last)~)?(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day)?,?~)?"
_NTH = r"""(?:\d\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -])?(?:first|second|third
    |(?:four|fif|six|seven
    |eigh|nin|ten|eleven|twelf|[a-z]{3,5}teen|twentie|thirtie)th))"""
_DAY = rf"(?P<day>{_NTH}|\d\d?)\b(?![:.]\d|~?(?:[ap]\.?m\b|%|o'clock))"
_YEAR = r"(?:,?~(?:of~)?(?P<year>(?:19|20)\d\d)\b|,?~(?:of~)?(?P<years>this|next|last)~year)?"
_WHICH = r"(?P<which>this|next|last|previous)"
_ENDS = r"""(?=$|[^ a-z]|~(?:[^a-z]|(?:at|to|and|or|till?|until|through|for|from|in|on|with|please
    |instead
    |is|was|i|we|if|so|but|as|around|by|then|not)\b))"""
_TO = r"~?(?:-|–|to|till?|until|through|thru|and)~?"

_HOUR = r"(?P<hour>\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_MINUTES = r"(?:oh~five|ten|fifteen|(?:twenty|thirty|forty|fifty)(?:[ -]five)?)"
_PART = (
    r"""(?:~?(?P<part>[ap])\.?m\b\.?|~(?P<words>in~the~(?:morning|afternoon|evening)|at~night))"""
)
_OCLOCK = r"(?P<oclock>~o'?~?clock)"
_AT = r"\b(?:at|by|around|until|till?|from|before|after|for|to|it|is|about|between|and)~$|@~?$|^$"


def _day(match: re.Match[str]) -> Day:
    said = match.groupdict()
    return Day(
        year=int(said["year"]) if said.get("year") else None,
        month=_MONTHS.index(said["month"][:3]) + 1 if said.get("month") else None,
        day=(ordinal(said["day"]) or -1) if said.get("day") else None,
        months=_OFFSETS.get(said.get("which") or ""),
        years=_OFFSETS.get(said.get("years") or ""),
    )


def _edge(match: re.Match[str]) -> Day:
    day = LAST_DAY if match["edge"] in ("end", "last day") else 1
    return replace(_day(match), day=day, months=_OFFSETS.get(match["which"] or "the"))


def _weekday(match: re.Match[str]) -> Day:
    said, weekday = match.groupdict(), _WEEKDAYS.index(match["weekday"][:3])
    if said.get("later"):
        return Day(weekday=weekday, weeks=2)
    if said["which"] or said.get("own") == "next":
        return Day(weekday=weekday, weeks=_OFFSETS[said["which"] or "next"])
    if said.get("own") in ("last", "this past"):
        # Nobody calls yesterday "last Tuesday".
        return Day(weekday=(weekday + 2) % 7, leaning="past", days=-2)
    return Day(weekday=weekday, leaning="coming" if "coming" in match[0] else None)


def _period(match: re.Match[str]) -> Period:
    offset = _OFFSETS[match["which"] or "this"]
    if match["span"] == "month":
        return Period.of_month(Day(months=offset))
    if match["span"] == "year":
        return Period.of_year(offset)
    return Period.of_week(offset, 5 if match["span"] == "weekend" else 0)


_DAYS: list[tuple[str, Callable[[re.Match[str]], Day | Period | None]]] = [
    (
        rf"""(?:every|each|{_NTH}|last(?=~\w+~(?:of|in)~(?!next|this|last~week)))~{_WEEKDAY}
            (?:~(?:of|in)~(?:\w+~month|\w+))?""",
        lambda _: None,
    ),
    (
        rf"""{_NAMED}(?:the~)?(?<![:.]){_DAY}(?:~of~|[ -])?(?:this~)?{_MONTH}
            (?!~\d\d?\b(?![:.]|~?[ap]m)){_YEAR}""",
        _day,
    ),
    (rf"{_NAMED}{_MONTH}~?(?:the~)?{_DAY}{_YEAR}", _day),
    (
        rf"(?:the~)?(?<![:.]){_DAY}(?={_TO}(?:the~)?\d\d?(?:st|nd|rd|th)?~(?:of~)?{_MONTH}{_YEAR})",
        _day,
    ),
    (rf"(?:the~)?(?P<day>{_NTH})~(?:of~)?{_WHICH}~month", _day),
    (rf"{_WHICH}~month,?~(?:on~)?the~(?P<day>{_NTH})", _day),
    (
        rf"""(?:the~)?(?P<edge>end|last~day|start|beginning
            |first(?:~day)?)~of~(?:(?:the~|{_WHICH}~)?month|{_MONTH}{_YEAR})""",
        _edge,
    ),
    (rf"{_NAMED}the~(?P<day>{_NTH}){_ENDS}(?<!first)(?<!second)(?<!third)", _day),
    (
        rf"""(?:the~)?(?P<near>{"|".join(_NEAR).replace(" ", "~")}|today|tonight
            |this(?=~(?:morning|afternoon|evening)))""",
        lambda match: Day(days=_NEAR.get(match["near"], 0)),
    ),
    (rf"{_WHICH}~week(?:'s|,)?~(?:on~)?{_WEEKDAY}", _weekday),
    (
        rf"""(?:(?P<own>this~past|this~coming|coming|this|next|last)~)?{_WEEKDAY}
            (?:,?~(?:of~)?(?:{_WHICH}~week\b|(?P<later>(?:the~week~)?after~next)))?""",
        _weekday,
    ),
    (rf"(?<!the~){_WHICH}~(?P<span>weekend|week|month|year)", _period),
    (
        rf"""(?:(?<=\bin~)|(?<=\bfor~)|(?<=\bof~)|(?<=during~)|(?<=from~)|(?<=since~)|(?<=about~)
            |(?=[a-z]+~20\d\d)){_MONTH}{_YEAR}""",
        lambda match: Period.of_month(_day(match)),
    ),
]
_LAST_OF_A_RANGE = rf"{_TO}(?P<said>(?:the~)?{_DAY}{_YEAR}){_ENDS}"


def days(text: str) -> Iterator[Found]:
    if not compiled(
        rf"\b(?:{'|'.join(_MONTHS + _WEEKDAYS)}|t[om]|yest|this|next|last|prev|the)|\d[a-z]"
    ).search(text):
        return
    for source, read in _DAYS:
        for match in compiled(rf"\b(?:{source})(?![a-z0-9])").finditer(text):
            value = read(match)
            weak = isinstance(value, Day) and value == Day(day=value.day or 0)  # "the 5th"
            kind: Kind = "period" if isinstance(value, Period) else "date"
            yield Found(*match.span(), kind, value, weak)
            if isinstance(value, Day) and value.month:
                last = compiled(_LAST_OF_A_RANGE).match(text, match.end())
                if last:
                    yield Found(*last.span("said"), "date", _day(last))


def clocks(text: str) -> Iterator[Found]:
    past = rf"""\b(?:(?:a~)?(?P<part_of>half|quarter)|(?P<minutes>five|{_MINUTES}
        |\d\d?)(?P<unit>~min(?:ute)?s?)?)
        ~(?P<way>past|after|to)~(?:{_HOUR}|(?P<noon>noon|midnight))\b{_OCLOCK}?{_PART}?"""
    for match in compiled(past).finditer(text):
        # "Ten to twelve" is a range as often as not.
        if (
            match["way"] == "past"
            or match["part_of"]
            or match["unit"]
            or text.endswith(("at ", "for "), 0, match.start())
        ):
            minutes = {"half": 30, "quarter": 15}.get(match["part_of"]) or _count(match["minutes"])
            clock = _noon(match["noon"]) if match["noon"] else _clock(match)
            minute = -minutes if match["way"] == "to" else minutes
            yield Found(*match.span(), "time", replace(clock, minute=minute))
    for match in compiled(rf"(?<=\bat~)half~{_HOUR}\b{_PART}?").finditer(text):
        yield Found(*match.span(), "time", replace(_clock(match), minute=30))
    for match in compiled(r"\b(?:(?:12|twelve)~)?(noon|midday|midnight)\b").finditer(text):
        yield Found(*match.span(), "time", _noon(match[1]))
    plain = rf"""(?<![\w.:,$/])(?:(?<![a-z]-)|(?<=[\d~][ap]m-)|(?<=noon-)){_HOUR}
        (?:(?P<colon>[:.])(?P<minute>\d\d)(?::(?P<second>\d\d))?|[ -](?P<spoken>{_MINUTES}))?
        {_OCLOCK}?(?:-?ish)?{_PART}?(?![\w%]|[.:,/]\d)"""
    for match in compiled(plain).finditer(text):
        if match["part"] or match["oclock"] or match["colon"] == ":":
            yield Found(*match.span(), "time", _clock(match))
        elif match["words"] or _is_an_hour(text, match):
            yield Found(*match.span(), "time", _clock(match), weak=True)


def _is_an_hour(text: str, match: re.Match[str]) -> bool:
    """Whether a bare number stands where a time of day would."""
    before = text[max(0, match.start() - 12) : match.start()]
    if compiled(rf"{_TO}(?:{_HOUR}(?::\d\d|~?[ap]\.?m\b)|noon|midday|midnight)").match(
        text, match.end()
    ):
        return True
    follows = compiled(rf"{_ENDS}|~(?:to[mdn]|this|next|sharp|every|[a-z]+day)").match(
        text, match.end()
    )
    if not follows or not text[match.end() : match.end() + 1].isascii():
        return False
    if compiled(r"\d~?(?:to|-)~?$").search(before):
        return True
    if before.endswith(("for ", "to ", "it ", "is ", "and ", "about ")):
        return bool(
            match["spoken"]
            or (
                compiled(r"~(?:to[mdn]|this~(?:mor|aft|eve)|sharp)").match(text, match.end())
                and not before.endswith("for ")
            )
        )
    return bool(
        compiled(_AT).search(before)
        or compiled(r"(?:day|morrow|night|morning|noon|evening)~$").search(before)
    )


def _count(words: str | None) -> int:
    return int(value_of(words.replace("-", " ").removeprefix("oh ")) or 0) if words else 0


def _noon(word: str) -> Clock:
    return Clock(24 if word == "midnight" else 12, exact=True)


def _clock(match: re.Match[str]) -> Clock:
    said = match.groupdict()
    part: DayPart | None = None
    if said["part"]:
        part = "morning" if said["part"] == "a" else "afternoon"
    elif said["words"]:
        part = next(p for p, words in DAY_PARTS.items() if compiled(words).search(said["words"]))
    minute = _count(said.get("minute") or said.get("spoken"))
    exact = said["hour"].startswith("0") or bool(said.get("second"))
    return Clock(_count(said["hour"]), minute, _count(said.get("second")), part, exact)
