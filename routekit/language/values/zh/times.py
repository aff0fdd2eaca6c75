"""Chinese days and times of day. Of two readings of the same words, the earlier is kept."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from routekit.language.values.calendar import LAST_DAY, Clock, Day, DayPart, Period
from routekit.language.values.found import Found, compiled
from routekit.language.values.zh.numbers import value_of

DAY_PARTS: dict[DayPart, str] = {
    "morning": "凌晨|清晨|早晨|早上|上午|[今明]早|一早|早(?=[\\d五六七八九十])|起床|叫醒|早[餐饭]",
    "noon": "中午|午[餐饭]",
    "afternoon": "下午|午后",
    "night": """傍晚|晚上|晚间|夜里|夜间|半夜|深夜|午夜|[今明昨每][晚夜]|晚(?=[\\d五六七八九十])
        |晚[餐饭]""",
}
UNTIL = r"~?(?:开始|起)?,?(?:一直)?.?(?:到|至|\x7e|-|—+)~?"
OTHER_ZONE = r"\(?(?:美东|美西|纽约|伦敦|东京)时间"
AHEAD = (r"(?<![超不经通])过", r"[之以]?后(?![台端面续天])")
BACK = (r"(?!)", r"[之以]?前(?![台端面往天])")
RECENT = "最近|过去|近|(?<![提之以目])前"
UPCOMING = "未来|接下来|今后"
"""These four stand around a length of time: before it, and after it."""
LATER = "[之以]?后"
LATER_THAN = EARLIER_THAN = r"(?!)"

_NEAR = {"今": 0, "明": 1, "后": 2, "昨": -1, "前": -2}
_COUNT = r"(?:\d\d?|[二三]?十[一二三四五六七八九]?|[一二两三四五六七八九零])"
_ALONE = r"(?<![\d.一二三四五六七八九十百千第])"
_YEAR = r"""(?:(?P<year>\d{4}|\d\d|[二一][零〇九][零〇一二三四五六七八九]{2})~?年~?
    |(?P<years>[今明后去前])年的?)?"""
_WHICH = r"(?P<which>(?:上{1,2}|下{1,2}|这|本)一?个?)"
_MONTH = rf"{_YEAR}{_ALONE}(?P<month>{_COUNT})~?月份?"
_MONTH_OR_WHICH = rf"(?:{_MONTH}|{_WHICH}月)的?~?"
_DAY = rf"(?P<day>{_COUNT})"
# 3号桌 and 5号线 are not days.
_NO_DAY = r"(?![桌线楼门房厅馆院机位店柜车床口窗码场区台池库棚舱]|会议|仓|电池|站|病)"
_WEEK = "(?:周|星期|礼拜)"
_NAMED = rf"(?:~?\(?{_WEEK}[一二三四五六日天]\)?)?"


def _count(numeral: str | None) -> int:
    return int(value_of(numeral) or 0) if numeral else 0


def _offset(which: str | None) -> int | None:
    return which.count("下") - which.count("上") if which else None


def _day(match: re.Match[str]) -> Day:
    said = match.groupdict()
    year = _count(said.get("year"))
    return Day(
        year=year + 2000 * (year < 100) if year else None,
        month=(_count(said["month"]) or -1) if said.get("month") else None,
        day=(_count(said["day"]) or -1) if said.get("day") else None,
        months=_offset(said.get("which")),
        years=(_NEAR | {"去": -1}).get(said.get("years") or ""),
    )


def _edge(match: re.Match[str]) -> Day | None:
    day = _day(match)
    return None if match["edge"] == "初" else replace(day, day=LAST_DAY, months=day.months or 0)


def _weekday(match: re.Match[str]) -> Day:
    said = match["weekday"]
    weekday = 6 if said in "日天" else _count(said) - 1
    return Day(weekday=weekday, weeks=_offset(match["which"]))


def _near(match: re.Match[str]) -> Day:
    days = _NEAR[match["near"]]
    return Day(days=days + len(match["more"] or "") * (1 if days > 0 else -1))


_DAYS: list[tuple[str, Callable[[re.Match[str]], Day | Period | None]]] = [
    ("[今明][明后]两?天", lambda match: Period(*(Day(days=_NEAR[day]) for day in match[0][:2]))),
    (rf"每个?(?:{_WEEK}[一二三四五六日天]|月{_COUNT}[号日])|[农阴]历.{{2,6}}", lambda _: None),
    (
        rf"""{_MONTH_OR_WHICH}{_DAY}(?:~?[号日]|(?![\d个点:.十次条天元块张笔]
            |[a-z])(?<!月一)){_NAMED}""",
        _day,
    ),
    (rf"(?:{_MONTH}|{_WHICH}?月)月?的?(?P<edge>[底末初]|最后一天)", _edge),
    (
        rf"""{_WHICH}?(?<![\d一两二三]){_WEEK}的?{_WEEK}?(?P<weekday>[一二三四五六日天1-7])
            (?![共下些起直气程次个]|[\d:]\d|点(?!\d))""",
        _weekday,
    ),
    (rf"{_WHICH}?{_WEEK}(?P<weekday>[一二三四五六日天])(?={_COUNT}[点:]|下午|起|下班)", _weekday),
    (
        r"""(?P<more>大{1,2}(?=[前后]))?(?P<near>[今明昨]|(?<![之以然最提目])[前后](?=天))(?:[天日]
            |儿个?|(?=[早晚夜]))""",
        _near,
    ),
    (rf"{_WHICH}?周末", lambda match: Period.of_week(_offset(match["which"]) or 0, 5)),
    (rf"(?<!一){_WHICH}{_WEEK}", lambda match: Period.of_week(_offset(match["which"]) or 0)),
    (rf"{_MONTH}|(?<!一){_WHICH}月", lambda match: Period.of_month(_day(match))),
    ("[今明去]年", lambda match: Period.of_year("去今明".index(match[0][0]) - 1)),
]


def days(text: str) -> Iterator[Found]:
    for source, read in _DAYS:
        for match in compiled(source).finditer(text):
            value = read(match)
            yield Found(
                *match.span(), "period" if isinstance(value, Period) else "date", value, not value
            )
    bare = rf"{_ALONE}(?<![a-z]){_DAY}(?:~?[号日]{_NO_DAY}|(?=[到至-]{_COUNT}[号日])){_NAMED}"
    for match in compiled(bare).finditer(text):
        yield Found(*match.span(), "date", _day(match), weak=True)


def clocks(text: str) -> Iterator[Found]:
    source = rf"""(?:差(?P<short>{_COUNT}分|一刻))?(?:{_ALONE}
        |(?<=[周期拜][一二三四五六]))(?<![周期拜])
        (?P<hour>{_COUNT})~?(?:点钟?|时(?![间候长区段]))
        (?:(?P<quarters>半|[一三]刻)|整|差(?P<less>{_COUNT}分?|一刻)
          |过?~?(?P<minute>\d\d?|零?[一二三四五六七八九]
        |[二三四五]?十[一二三四五六七八九]?)(?P<unit>~?分(?!钟))?
           (?![\d个位人张次下起共直定小分百千万十]))?"""
    for match in compiled(source).finditer(text):
        start, end = match.span()
        minute, before = match["minute"] or "", text[max(0, start - 3) : start]
        if (len(minute) == 1 and not match["unit"]) or (_count(match["hour"]) > 24 and not minute):
            continue  # 三点五 is a number, and 30点 so many points.
        if match[0] == "一点" and not compiled("[午晨上里夜晚天日号到在]$").search(before):
            continue
        minutes = {"半": 30, "一刻": 15, "三刻": 45}.get(match["quarters"]) or _count(
            minute.lstrip("零")
        )
        if less := match["short"] or match["less"]:
            minutes = -15 if less == "一刻" else -_count(less.removesuffix("分"))
        clock = Clock(_count(match["hour"]), minutes, exact=match["hour"].startswith("0"))
        yield Found(start, end, "time", None if text.startswith("多", end) else clock)
    for match in compiled(rf"(?:中午|正午|午夜)(?!~?{_COUNT}~?[点:时])").finditer(text):
        yield Found(*match.span(), "time", Clock(24 if "夜" in match[0] else 12, exact=True), True)
