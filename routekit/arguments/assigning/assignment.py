"""Gives claims to parameters, so that the evidence in all is greatest."""

from itertools import product
from math import prod

from routekit.arguments.assigning.naming import Parameters
from routekit.arguments.finding.claims import TIMED, Claim
from routekit.language.values.neighbours import Neighbours, term_set

_MOST_WAYS = 4096
_TIE = 0.005
_OVERRULED = 2.9
"""A claim may go to its second choice, but not against more evidence than this."""
_REQUIRED, _OPTIONAL = 1.5, 0.25
"""What filling a parameter is worth."""


def assign(claims: list[Claim], around: Neighbours, parameters: Parameters) -> set[str]:
    """Sets each claim's owner, and returns the parameters that are left in doubt."""
    leaders = [claim for claim in claims if not claim.follows]
    choices = [_within(claim, _OVERRULED) for claim in leaders]
    owners = [set(_within(claim, _TIE)) for claim in leaders]
    if 1 < prod(map(len, choices[:64])) <= _MOST_WAYS and len(leaders) <= 64:
        ways = [(_worth(leaders, way, around, parameters), way) for way in product(*choices)]
        most = max(worth for worth, _ in ways)
        best = [way for worth, way in ways if worth > most - _TIE]
        owners = [set(names) for names in zip(*best, strict=True)]
    if not any(around.after("ALTERNATIVE", claim.end) for claim in leaders):
        _start_before_end(leaders, owners, parameters)
    _low_before_high(leaders, owners, parameters)
    undecided: set[str] = set()
    for claim, names in zip(leaders, owners, strict=True):
        if len(names) == 1:
            claim.owner = names.pop()
        elif not claim.weak:
            undecided |= names
    for claim in claims:
        if claim.follows and claim.follows.owner in claim.scores:
            claim.owner = claim.follows.owner
    return undecided


def _within(claim: Claim, margin: float) -> list[str]:
    least = max(claim.scores.values()) - margin
    return [name for name, score in claim.scores.items() if score > least]


def _worth(
    claims: list[Claim], way: tuple[str, ...], around: Neighbours, parameters: Parameters
) -> float:
    """Each parameter counts once, by its best claim."""
    best: dict[str, float] = {}
    for claim, name in zip(claims, way, strict=True):
        # 两张儿童票 is not for `adults` just because that is required.
        counted = parameters.slots[name].kind == "number" and around.counts_things(claim.end)
        noun = around.after("NOUN", claim.end) if counted else None
        foreign = noun and not term_set(noun[0]) <= parameters.route_terms
        needed = name in parameters.required and not foreign
        worth = claim.scores[name] + (_REQUIRED if needed else _OPTIONAL)
        best[name] = max(worth, best.get(name, 0))
    # A claim that is left over still leans to its own best.
    return sum(best.values()) + sum(c.scores[n] for c, n in zip(claims, way, strict=True)) / 10


def _start_before_end(claims: list[Claim], owners: list[set[str]], parameters: Parameters) -> None:
    """Of two days or times, with no word to say which is which, the start is said first."""
    if len(claims) == 2 and owners[0] == owners[1] and len(owners[0]) == 2:
        slots = [s for s in parameters.slots.values() if s.name in owners[0] and s.kind in TIMED]
        sides = {slot.side: slot.name for slot in slots}
        if sides.keys() == {"first", "second"}:
            owners[:] = {sides["first"]}, {sides["second"]}
        elif len(slots) == 2 and [claim.side for claim in claims] == ["first", "second"]:
            owners[:] = ({slot.name} for slot in slots)  # A range, in the schema's order.


def _low_before_high(claims: list[Claim], owners: list[set[str]], parameters: Parameters) -> None:
    """ "Below 95" gives the upper bound of a search and the lower one of an alert, so of two
    bounds the size decides."""
    bounds = {
        slot.side: name
        for name, slot in parameters.slots.items()
        if slot.kind == "number" and slot.says("EXTREME_NAME")
    }
    if bounds.keys() != {"first", "second"}:
        return
    low, high = bounds["first"], bounds["second"]
    pair = [
        (claim.options[low].value, place)
        for place, claim in enumerate(claims)
        if owners[place] <= {low, high} <= claim.scores.keys()
    ]
    sides = {claims[place].side for _, place in pair}
    known = all(value is not None and not claims[place].corrects for value, place in pair)
    # Not min_rating and max_price.
    alike = parameters.slots[low].label.split()[1:] == parameters.slots[high].label.split()[1:]
    if len(pair) == 2 and sides not in ({"first"}, {"second"}) and known and alike:
        (_, smaller), (_, larger) = sorted(pair)
        owners[smaller], owners[larger] = {low}, {high}
