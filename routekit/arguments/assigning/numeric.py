"""Whether a number is one for a parameter, going by its unit and the words beside it."""

from routekit.arguments.slot import Slot
from routekit.language.values.found import Found
from routekit.language.values.neighbours import Neighbours, listed, term_set
from routekit.language.values.quantities import unit_named
from routekit.language.values.units import AGE, MONEY, PEOPLE, PERCENT

_SAME_UNIT = 4
_PLAUSIBLE = 1
_MOST_OF_A_SMALL_UNIT = 1000
_YEARS = frozenset(range(1800, 2200))


def fitness(
    around: Neighbours,
    slot: Slot,
    found: Found,
    route_terms: frozenset[str],
    *,
    named: bool,
    expected: bool,
) -> float | None:
    """None if it is not. `named` is whether the parameter's own words stand beside the number, and
    `expected` whether it was asked for or is at that end of a "from … to"."""
    if expected and not (slot.unit or found.units or slot.says("COUNT_NAME")):
        route_terms |= term_set(label := _label(around, found) or "") | {label}
    if _is_a_step(around, slot, found) or (slot.is_a_label and found.units and not slot.unit):
        return None
    if not named and (around.after("PART_AFTER", found.end) or _is_too_large(slot, found)):
        return None
    if slot.unit == PEOPLE and not named and _leaves_out_the_speaker(around, found):
        return None
    if slot.is_a_year:
        return _SAME_UNIT if found.value in _YEARS else None
    if around.after("NTH", found.start) and slot.says("DAY_NAME"):
        return _SAME_UNIT
    if slot.unit and slot.unit.dimension == "length" and around.text[found.end - 1] == "k":
        return None  # A 10k is not ten thousand kilometres.
    if found.weak and around.text.startswith("one ", found.start) and slot.says("BARE_COUNT_NAME"):
        return _PLAUSIBLE
    return _by_wording(around, slot, found, route_terms, named=named)


def _by_wording(
    around: Neighbours, slot: Slot, found: Found, route_terms: frozenset[str], *, named: bool
) -> float | None:
    dimension = slot.unit and slot.unit.dimension
    if found.units:
        if any(unit.dimension == dimension for unit in found.units):
            return _SAME_UNIT
        return _in_another_unit(slot, found, route_terms, named=named)
    if (label := _label(around, found)) is not None:
        return _as_a_label(slot, label, route_terms)
    if around.counts_things(found.end):
        return _as_a_count(around, slot, found, route_terms, named=named)
    return _as_a_bare_number(around, slot, found, named=named)


def _as_a_bare_number(around: Neighbours, slot: Slot, found: Found, *, named: bool) -> float | None:
    if around.before("OWNED_BEFORE", found.start) and not (named or slot.is_a_label):
        return None
    if slot.is_a_label and around.before("PLACED_BEFORE", found.start):
        return _PLAUSIBLE * (not around.holds("CHANGE"))
    if (
        slot.unit == MONEY
        and around.text[found.start : found.end].isdigit()
        and around.before("TOWARD_BEFORE", found.start)
        and not around.holds("CHANGE")
    ):
        return 0 if named and not slot.says("AMOUNT_NAME") else None  # "Transfer to 4471"
    priced = around.before("PRICE_BEFORE", found.start) or around.after("PRICE_AFTER", found.end)
    if priced and slot.unit and slot.unit.dimension == "money":
        return _SAME_UNIT - 1
    if around.before("RANKED_BEFORE", found.start):
        return _PLAUSIBLE * slot.says("COUNT_NAME")
    if around.before("PARTY_BEFORE", found.start):
        return _SAME_UNIT - 1 if slot.unit == PEOPLE else _PLAUSIBLE * slot.says("COUNT_NAME")
    return 0


def _as_a_count(
    around: Neighbours, slot: Slot, found: Found, route_terms: frozenset[str], *, named: bool
) -> float | None:
    if slot.is_a_label and not named:
        return None
    if slot.unit and slot.unit != PEOPLE:
        return 0 if named and slot.unit != MONEY and not found.weak else None
    noun = around.after("NOUN", found.end)
    known = bool(noun and term_set(noun[0]) & route_terms)
    if found.weak and around.after("ARTICLE_AFTER", found.end):
        return _PLAUSIBLE * (known and slot.says("BARE_COUNT_NAME"))
    if found.weak and slot.unit:
        return 0
    counts = slot.says("COUNT_NAME")
    return _PLAUSIBLE * (counts + known) or -0.5 * (slot.says("VALUE_NAME") or slot.is_a_label)


def _in_another_unit(
    slot: Slot, found: Found, route_terms: frozenset[str], *, named: bool
) -> float | None:
    dimensions = {unit.dimension for unit in found.units}
    if slot.unit and slot.unit != MONEY:
        return None
    if slot.unit:  # An "amount" need not be money.
        vague = slot.says("AMOUNT_NAME") and dimensions.isdisjoint(("time", "people", "age"))
        return -1 if vague and "percent" not in dimensions else None
    if dimensions == {"money"} and slot.says("VALUE_NAME"):
        return _SAME_UNIT - 1
    if dimensions == {"money", "time"}:
        return 0  # 分 is also a point.
    if "percent" in dimensions and (found.weak or slot.says("COUNT_NAME")):
        return None
    if dimensions == {"time"} or (
        slot.says("COUNT_NAME") and dimensions != {"people"} and not named
    ):
        return 0 if named else None
    if dimensions == {"people"} and slot.says("COUNT_NAME"):
        return _PLAUSIBLE
    if dimensions == {"people"} and slot.says("EXTREME_NAME") and not named:
        return None
    return -0.5 if dimensions & {"people", "money", "age", "length", "mass"} else 0


def _is_too_large(slot: Slot, found: Found) -> bool:
    """A bare 200,000 is no number of years, and no percentage."""
    unit = slot.unit
    small = unit in (PERCENT, AGE) or (
        unit and unit.dimension == "time" and (unit.size or 0) >= 3600
    )
    return bool(small and not found.units and (found.value or 0) > _MOST_OF_A_SMALL_UNIT)


def _leaves_out_the_speaker(around: Neighbours, found: Found) -> bool:
    """ "Me and my 2 kids" are not two."""
    return bool(
        around.before("COMPANY_BEFORE", found.start) or around.after("COMPANY_AFTER", found.end)
    )


def _is_a_step(around: Neighbours, slot: Slot, found: Found) -> bool:
    """ "Up by 3" does not say what the new level is."""
    if around.before("STEP_BEFORE", found.start) or around.after("STEP_AFTER", found.end):
        timed = any(unit.dimension == "time" for unit in found.units)
        return slot.says("TOTAL_NAME") or not (timed or slot.says("STEP_NAME"))
    more = around.before("MORE_BEFORE", found.start) or around.after("MORE_AFTER", found.end)
    return bool(more) and slot.says("TOTAL_NAME")


def _label(around: Neighbours, found: Found) -> str | None:
    """The noun that the number is the name of, as in "to account 4471". Empty for a bare #4471."""
    match = around.after("LABEL_AFTER", found.end)
    if not match and not around.counts_things(found.end):
        match = around.before("LABEL_BEFORE", found.start)
    if not match:
        return None
    noun = next(filter(None, match.groups()), "")
    return None if noun in listed("NO_NOUN") else noun


def _as_a_label(slot: Slot, noun: str, route_terms: frozenset[str]) -> float | None:
    words, measured = term_set(noun), unit_named(noun, "")
    if words & slot.name_terms or (
        measured and slot.unit and measured.dimension == slot.unit.dimension
    ):
        return _PLAUSIBLE
    if slot.is_a_label or (
        len(noun) > 1 and not noun.isascii() and slot.description.endswith(noun)
    ):
        return _PLAUSIBLE
    if slot.unit == MONEY or slot.says("COUNT_NAME"):
        return None
    if words & slot.description_terms or (len(noun) == 1 and noun in slot.description):
        return _PLAUSIBLE
    known = not noun or slot.pattern or {noun, *words} & route_terms
    return 0 if known and not slot.unit else None
