"""A reply that changes an earlier value by so much: "10 more", "an hour later", 再加五百."""

import re
from collections.abc import Collection, Mapping
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from routekit.arguments.slot import Slot
from routekit.language.values.found import Claims, Found
from routekit.language.values.neighbours import Neighbours, term_set
from routekit.language.values.units import DAY, HOUR, MINUTE, MONTH, Unit, converted, iso_duration

_ISO_UNITS = {"M": MONTH, "D": DAY, "TH": HOUR, "TM": MINUTE}
_DAY_SECONDS = 86400
_LONGEST_REPLY = 80
_LONGEST_SHIFT = 366 * _DAY_SECONDS


class Step(NamedTuple):
    span: tuple[int, int]
    values: dict[str, Any]
    """None for each parameter that it may be for, where that or the result is in doubt."""


def step_in(
    text: str, slots: Mapping[str, Slot], earlier: Mapping[str, Any], read: Collection[str]
) -> Step | None:
    """`read` are the parameters that the text's number would fill if it were no step."""
    around = Neighbours(text)
    given = [slot for name, slot in slots.items() if name in earlier and not slot.many]
    if len(text) > _LONGEST_REPLY or all(slot.kind == "other" for slot in given):
        return None
    from routekit.language.values.quantities import quantities

    amounts = [s for s in given if s.kind in ("number", "duration") and not s.is_a_label]
    numbers = quantities(text, Claims(len(text)))
    if not numbers and amounts and (times := around.all("MULTIPLIED")):
        return Step(times[0].span(), dict.fromkeys(slot.name for slot in amounts))
    if len(numbers) != 1:
        return None
    (number,) = numbers
    for way, sign in (("LATER", 1), ("EARLIER", -1), ("UP", 1), ("DOWN", -1)):
        before = around.before(f"{way}_BEFORE", number.start)
        ends = number.end, (number.numeral or number)[1]  # "One more night"
        after = next(filter(None, (around.after(f"{way}_AFTER", end) for end in ends)), None)
        if not (before or after):
            continue
        if way in ("UP", "DOWN"):
            bare = not read and not around.after("NOUN", number.end + 1 - text.isascii())
            meant = [slot for slot in amounts if slot.name in read or bare]
            values = {slot.name: _added(slot, earlier[slot.name], number, sign) for slot in meant}
        else:
            values = _shifted(given, earlier, number, sign)
        span = (
            before.start() if before else number.start,
            max(number.end, after.end() if after else 0),
        )
        if values:  # "I meant up by 5" may as well take the place of an earlier step.
            sure = len(values) == 1 and not around.holds("REPLACES")
            return Step(span, values if sure else dict.fromkeys(values))
    return _in_earlier_unit(around, given, earlier, number, read)


def _length(iso: Any) -> tuple[int, Unit] | None:
    """A duration that is a count of one unit."""
    found = re.fullmatch(r"P(T(?=\d+[HM])|(?=\d+[DM]))(\d+)(\w)", str(iso))
    return found and (int(found[2]), _ISO_UNITS[found[1] + found[3]])


def _in_earlier_unit(
    around: Neighbours,
    given: list[Slot],
    earlier: Mapping[str, Any],
    number: Found,
    read: Collection[str],
) -> Step | None:
    """After ten minutes, "make it 15" is in minutes, unless another value is as near to it."""
    lengths = {s.name: _length(earlier[s.name]) for s in given if s.kind == "duration"}
    if len(lengths) != 1 or number.units or number.weak or not (value := number.value):
        return None
    ((name, length),) = lengths.items()
    others = [s for s in given if s.name in read]
    named = any(s.name_terms & term_set(around.text) for s in given if s.name != name)
    if not length or named or around.counts_things(number.end) or len(others) < len(read):
        return None
    if any(s.kind != "number" or Fraction(1, 3) <= earlier[s.name] / value <= 3 for s in others):
        return None
    if others and not Fraction(1, 2) <= length[0] / value <= 2:
        return None
    return Step((number.start, number.end), {name: iso_duration(value, length[1])})


def _added(slot: Slot, old: Any, number: Found, sign: int) -> Any:
    if slot.kind == "duration" and (length := _length(old)) and number.value:
        unit = next((each for each in number.units if each.dimension == "time"), length[1])
        said = converted(Fraction(length[0]), length[1], unit)
        return None if said is None else iso_duration(said + sign * number.value, unit)
    step = slot.amount(number) if slot.kind == "number" else None
    if step is None or not isinstance(old, int | float):
        return None
    if any(unit.dimension == "percent" for unit in number.units):
        return None  # Of the old value, or in points.
    total = Decimal(str(old)) + sign * Decimal(str(step))
    return None if total < 0 <= old else int(total) if total == int(total) else float(total)


def _shifted(
    given: list[Slot], earlier: Mapping[str, Any], number: Found, sign: int
) -> dict[str, Any]:
    unit = next((unit for unit in number.units if unit.dimension == "time"), None)
    if not (unit and unit.size):
        return {}
    kind = "date" if unit.size >= _DAY_SECONDS else "time"
    seconds = float((number.value or 0) * unit.size) if unit.system == "clock" else 0
    values: dict[str, Any] = {s.name: None for s in given if s.kind in (kind, "instant")}
    for slot in given:
        old = slot.moment(earlier[slot.name]) if slot.kind == kind else None
        if old and 0 < seconds < _LONGEST_SHIFT and old.year < 9000:
            new = old + timedelta(seconds=sign * seconds)
            # A time that passes midnight would change the day too.
            if new.date() == old.date() if kind == "time" else new.time() == old.time():
                values[slot.name] = slot.written(new)
    return values
