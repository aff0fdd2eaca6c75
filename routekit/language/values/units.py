"""Units of measure. Each language lists its words for them."""

from fractions import Fraction
from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    size: Fraction | None = None
    """In the dimension's base. None stands for any unit of the dimension."""
    system: str = ""
    """Units of two systems do not convert: dollars and euros, or months and days."""


def _unit(dimension: str, size: int | str = 1, system: str = "") -> Unit:
    return Unit(dimension, Fraction(size), system)


MONEY, TIME, DATA, LENGTH, MASS, VOLUME, HEAT = map(
    Unit, ("money", "time", "data", "length", "mass", "volume", "heat")
)
COIN, TENTH, CENT = (_unit("money", size) for size in (1, "0.1", "0.01"))
DOLLAR, YUAN, EURO, POUND, YEN = (_unit("money", 1, c) for c in ("USD", "CNY", "EUR", "GBP", "JPY"))
MILLISECOND, SECOND, MINUTE, QUARTER_HOUR, HOUR, DAY, WEEK, FORTNIGHT = (
    _unit("time", size, "clock") for size in ("0.001", 1, 60, 900, 3600, 86400, 604800, 1209600)
)
NIGHT = DAY
MONTH, YEAR = (_unit("time", 30 * 86400 * months, "calendar") for months in (1, 12))
# Whether a gigabyte is 1,000 or 1,024 megabytes is not agreed, so these do not convert.
KILOBYTE, MEGABYTE, GIGABYTE, TERABYTE = (_unit("data", 1, s) for s in ("KB", "MB", "GB", "TB"))
MILLIMETRE, CENTIMETRE, METRE, KILOMETRE = (_unit("length", s, "SI") for s in (1, 10, 1000, 10**6))
INCH, FOOT, MILE = (_unit("length", size, "imperial") for size in (1, 12, 63360))
SQUARE_METRE, SQUARE_FOOT = (_unit("area", 1, system) for system in ("SI", "imperial"))
MILLIGRAM, GRAM, JIN, KILOGRAM = (_unit("mass", s, "SI") for s in ("0.001", 1, 500, 1000))
OUNCE, POUND_WEIGHT = (_unit("mass", size, "imperial") for size in (1, 16))
MILLILITRE, LITRE = (_unit("volume", size) for size in (1, 1000))
DEGREE, CELSIUS, FAHRENHEIT = (_unit("heat", 1, system) for system in ("", "C", "F"))
PERCENT, PEOPLE, AGE = map(_unit, ("percent", "people", "age"))
SYSTEMS = {unit.system.lower(): unit for unit in (DOLLAR, YUAN, EURO, POUND, YEN)}
SYSTEMS |= {"rmb": YUAN, "celsius": CELSIUS, "fahrenheit": FAHRENHEIT}
"""By the names that schemas give them."""


def by_word(words: dict[Unit, str]) -> dict[str, tuple[Unit, ...]]:
    """The units that each word may mean. A `_` in a word is a space."""
    units: dict[str, tuple[Unit, ...]] = {}
    for unit, listed in words.items():
        for word in (each.replace("_", " ") for each in listed.split()):
            units[word] = (*units.get(word, ()), unit)
    return units


def converted(value: Fraction, said: Unit, wanted: Unit) -> Fraction | None:
    """`value` in the wanted unit of the same dimension, or None if that cannot be known."""
    if not said.size or len({said.system, wanted.system} - {""}) > 1:
        return None
    if wanted.size:
        return value * said.size / wanted.size
    if wanted == MONEY:
        return value * said.size
    return None if wanted == TIME else value


def iso_duration(value: Fraction, unit: Unit) -> str | None:
    """Hours are not carried into days, which a change of the clocks makes unequal."""
    if value < 0 or not unit.size:
        return None
    steps = {"Y": YEAR, "M": MONTH} if unit.system == "calendar" else {}
    if unit.system == "calendar" or unit.size >= 86400:
        steps["D"] = DAY
    rest, halves = value * unit.size, []
    for half in (steps, {"H": HOUR, "M": MINUTE}):
        halves.append("")
        for letter, step in half.items():
            count, rest = divmod(rest, step.size or 1)
            halves[-1] += f"{count}{letter}" if count else ""
    days, clock = halves
    clock += f"{float(rest):.6f}".rstrip("0").rstrip(".") + "S" if rest or not any(halves) else ""
    return f"P{days}T{clock}" if clock else f"P{days}"
