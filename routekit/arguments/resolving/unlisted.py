"""Signs that a text names a value that an `enum` lacks, so that its default must not stand in."""

from bisect import bisect_right
from collections.abc import Sequence

from routekit.arguments.assigning.naming import Parameters
from routekit.arguments.slot import Slot
from routekit.language.values.neighbours import Neighbours, listed, term_set, terms

_SHORTEST_ABBREVIATION = 3


def names_another(
    around: Neighbours,
    slot: Slot,
    parameters: Parameters,
    explained: Sequence[tuple[int, int]],
    *,
    risky: bool,
) -> bool:
    """`explained` spans, in order, are other parameters' values."""

    def is_new(start: int, end: int) -> bool:
        place = bisect_right(explained, (end - 1, len(around.text))) - 1
        if place >= 0 and explained[place][1] > start:
            return False
        words = term_set(around.text[start:end]) - parameters.route_terms
        return bool(words - parameters.by_term.keys()) and around.text[start:end] not in listed(
            "NO_PLACE"
        )

    said = terms(around.text)
    values = [str(value).lower() for value in slot.choices.values()]
    for place, (start, end, term) in enumerate(said):
        word = around.text[start:end]
        if any(_abbreviates(word, value) for value in values) and is_new(start, end):
            return True  # "production" for prod
        if (
            place
            and slot.name in parameters.by_term.get(term, ())
            and term not in parameters.route_terms
        ):
            earlier = [
                each for each in said[max(0, place - 2) : place] if 0 <= start - each[1] <= 1
            ]
            if (term in slot.name_terms or not term.isascii()) and any(
                is_new(*e[:2]) for e in earlier
            ):
                return True  # "the qa environment"
    if not risky or any(_takes_prose(each) for each in parameters.slots.values()):
        return False
    return any(is_new(*match.span(match.lastindex or 0)) for match in around.all("PLACE"))


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return len(short) >= _SHORTEST_ABBREVIATION and long.startswith(short)


def _takes_prose(slot: Slot) -> bool:
    free = slot.kind == "other" and not (slot.choices or slot.pattern or slot.shape or slot.is_flag)
    return free and slot.says("PROSE_NAME")
