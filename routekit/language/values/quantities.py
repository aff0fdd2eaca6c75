"""Whole numerals, with their signs and units. Part of a numeral is never a number."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product

from routekit.language.values import units as u
from routekit.language.values.found import Claims, Found, compiled
from routekit.language.values.languages import either, modules
from routekit.language.values.neighbours import Neighbours

_RUN = r"""(?:(?<![\w.])\.)?\d+(?:(?:[.,:/'_-]|e[-+]?)\d+
    |(?<!\d{4})~\d{3}(?![\d,.:]|~?[a-z]|[^\x00-\x7f])|~\d/\d+)*"""
_DECIMAL = r"(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.))(?:\.\d+)?(?:e[-+]?\d{1,2})?"
_LIST = r"\d{1,2}(?:,\d{1,2}){2,}|\d{4,}(?:,\d+)+|\d+,\d{4,}"
_IN_A_CODE = r"(?:[a-z]|[a-z][-_/.+]|_)$"
_MINUS = r"(?<![a-z\d%-])(?<![\d%]~)(?<![\d][^\x00-\x7f])[-−]$"
_SUFFIXES = {"w": 10_000, "m": 10**6, "b": 10**9}
_NO_UNIT_IN_A_NAME = ("min", "second", "day", "week", "month", "year", "mo", "person", "分")
_LONGEST = 40
_REACH = 12


def quantities(text: str, claims: Claims) -> list[Found]:
    """The numbers in what is not yet claimed, in order."""
    spoken = [f for each in modules("numbers", text.isascii()) for f in each.numerals(text)]
    found: list[Found] = []
    # The empty numeral of "the last hour" stands only if its unit is free.
    spoken = [each for each in spoken if claims.free(each.start, each.start + 1)]
    for numeral in claims.first_come([*spoken, *_written(text)]):
        previous = found[-1] if found else None
        if previous and numeral.start < previous.end:
            continue
        if (whole := _with_unit(text, numeral, previous)) is None:
            continue
        if either("numbers", "OUT_OF", text.isascii(), "{}$").search(
            text, max(0, whole.start - _REACH), whole.start
        ) and (previous or not text.isascii()):
            continue
        if previous and (total := _together(text, previous, whole)):
            found[-1] = total
        else:
            if previous:
                found[-1] = _in_scale_of(text, previous, whole)
            found.append(whole)
    return found


def whole_number(text: str) -> Found | None:
    """The number that a normalised text is, with nothing besides its unit."""
    found = quantities(text, Claims(len(text)))
    return found[0] if found and (found[0].start, found[0].end) == (0, len(text)) else None


def unit_named(name: str, description: str) -> u.Unit | None:
    """The unit that a parameter is in or, failing that, what it measures."""
    for table, text in product(("UNITS", "MEASURED"), (name, description)):
        words = unit_words(text.isascii(), table)
        frame = (
            "{}"
            if table == "MEASURED" or text is name
            else either("numbers", "UNIT_OF", text.isascii()).pattern
        )
        usable = [
            w for w in words if len(w) > 1 or (text is description and not w.isascii()) or w == "%"
        ]
        named = "|".join(map(re.escape, sorted(usable, key=len, reverse=True)))
        for match in compiled(frame.replace("{}", f"(?<![a-z])({named})(?![a-z])")).finditer(text):
            word = next(filter(None, match.groups()))
            if word not in _NO_UNIT_IN_A_NAME:
                return words[word][0]
    return None


@cache
def unit_words(is_ascii: bool, table: str = "UNITS") -> dict[str, tuple[u.Unit, ...]]:
    return {w: s for each in modules("numbers", is_ascii) for w, s in getattr(each, table).items()}


@cache
def _unit_pattern(is_ascii: bool) -> re.Pattern[str]:
    words = "|".join(map(re.escape, sorted(unit_words(is_ascii), key=len, reverse=True)))
    gap = either("numbers", "BEFORE_UNIT", is_ascii).pattern
    return compiled(rf"{gap}({words})(?:(?<![a-z])|(?![a-z]|-[a-z]\b))")


def _written(text: str) -> Iterator[Found]:
    for run in compiled(_RUN).finditer(text):
        start, digits = run.start(), run[0]
        pieces = [digits]
        if not compiled(_DECIMAL).fullmatch(digits):
            ends = digits.split("-")
            if len(ends) == 2 and (low := _value(ends[0])) and low < (_value(ends[1]) or 0):
                pieces = ends if digits[0] != "0" and len(ends[1]) - len(ends[0]) < 2 else pieces
            elif compiled(_LIST).fullmatch(digits) or ("," in digits and not text.isascii()):
                pieces = digits.split(",")
        for piece in pieces:
            padded = piece[0] == "0" and piece[1:2].isdigit()
            yield Found(start, start + len(piece), "number", _value(piece), padded)
            start += len(piece) + 1


def _value(digits: str) -> Fraction | None:
    if len(digits) <= _LONGEST and compiled(_DECIMAL).fullmatch(digits):
        return Fraction(digits.replace(",", ""))
    return None


def _with_unit(text: str, numeral: Found, previous: Found | None) -> Found | None:
    """None for the digits of a code, such as A1001 or snap-1."""
    is_ascii, floor = text.isascii(), previous.end if previous else 0
    start, end, value, units = numeral.start, numeral.end, numeral.value, numeral.units

    def before(pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(text, max(floor, start - _REACH), start)

    first = start
    for mark in ("sign", "currency", "sign"):  # -$5 or $-5
        if mark == "currency":
            if currency := before(either("numbers", "CURRENCY", is_ascii, "{}$")):
                start, units = currency.start(), unit_words(is_ascii)[currency[0].strip()]
        elif sign := before(compiled(_MINUS)) or before(either("numbers", "SIGN", is_ascii, "{}$")):
            first = start = sign.start()
            value = value and -value
    times = before(compiled(r"(?<![a-z])x$"))
    if text[start : start + 1].isdigit() and before(compiled(_IN_A_CODE)) and not times:
        return None
    if (suffix := compiled(r"[wmb]\b").match(text, end)) and (units or suffix[0] == "w"):
        end, value = suffix.end(), value and value * _SUFFIXES[suffix[0]]
    return _followed(text, Found(start, end, "number", value, numeral.weak, units, (first, end)))


def _followed(text: str, found: Found) -> Found | None:
    """With the unit, and whatever else after it changes the number."""
    is_ascii = text.isascii()
    found = _with_fraction(text, found)
    unit = _unit_pattern(is_ascii).match(text, found.end)
    if unit and not either("numbers", "NO_UNIT", is_ascii).match(text, found.end):
        units = found.units or unit_words(is_ascii)[unit[1]]
        weak = found.weak and text.startswith("a", found.start)
        found = _with_fraction(text, found._replace(end=unit.end(), units=units, weak=weak))
    if below := either("numbers", "BELOW_ZERO", is_ascii).match(text, found.end):
        found = _extended(found, below.end(), found.value and -abs(found.value))
    if times := either("numbers", "TIMES_AS_MUCH", is_ascii).match(text, found.end):
        return _extended(found, times.end(), None)
    if ordinal := compiled(r"(?<=\d)(?:st|nd|rd|th|x)\b").match(text, found.end):
        return found._replace(end=ordinal.end(), weak=ordinal[0] != "x")
    return None if compiled(r"(?<=\d)(?!x\d)(?:[a-z]|_\w)").match(text, found.end) else found


def _with_fraction(text: str, found: Found) -> Found:
    is_ascii, value = text.isascii(), found.value
    if rough := either("numbers", "ROUGHLY", is_ascii).match(text, found.end):
        return _extended(found, rough.end(), None)
    if part := either("numbers", "HALF", is_ascii).match(text, found.end):
        share = Fraction(1, 2)
    elif part := either("numbers", "QUARTERS", is_ascii).match(text, found.end):
        share = Fraction(3 if part[1] else 1, 4)
    elif part := either("numbers", "TENTHS", is_ascii).match(text, found.end):
        share = Fraction("0." + "".join(str(int(unicodedata.numeric(each))) for each in part[0]))
    else:
        return found
    return _extended(found, part.end(), value and value + (share if value > 0 else -share))


def _extended(found: Found, end: int, value: Fraction | None) -> Found:
    return found._replace(end=end, value=value, numeral=((found.numeral or found)[0], end))


def _in_scale_of(text: str, low: Found, high: Found) -> Found:
    """The 3 of "3-5k" and of 三到五万."""
    if not (low.value and high.value and low.value > 0):
        return low
    if not Neighbours(text).is_("BARE_RANGE", low.end, high.start):
        return low
    is_ascii = text.isascii()
    scale = either("numbers", "SCALE", is_ascii, "{}$").search(
        text[slice(*high.numeral or high[:2])]
    )
    if not scale or either("numbers", "SCALE", is_ascii).search(text, low.start, low.end):
        return low
    size = next(s for each in modules("numbers", is_ascii) if (s := each.SCALES.get(scale[0])))
    if low.value * size >= high.value:
        return low
    # "From 5 to 20k" may well begin at five.
    return low._replace(value=low.value * size if high.value <= 3 * low.value * size else None)


def _together(text: str, first: Found, second: Found) -> Found | None:
    """ "1 hour 30 minutes", 三块五毛."""
    if not either("numbers", "THEN_SMALLER", text.isascii()).fullmatch(
        text, first.end, second.start
    ):
        return None
    for large in first.units:
        for small in second.units:
            if large.dimension == small.dimension and (small.size or 0) < (large.size or 0):
                known = first.value is not None and second.value is not None
                total = first.value + second.value * small.size / large.size if known else None
                span = (first.start, second.end)
                return Found(*span, "number", total, units=(large,), numeral=span)
    return None
