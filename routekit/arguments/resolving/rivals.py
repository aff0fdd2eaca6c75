"""What a parameter's value is, when a text gives it more than one."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from routekit.arguments.finding.claims import TIMED, Claim
from routekit.arguments.slot import Side, Slot
from routekit.language.clauses import clauses, holding
from routekit.language.values.neighbours import Neighbours

_CLEAR_LEAD = 0.9


def standing_claims(
    around: Neighbours, slot: Slot, claims: list[Claim], near: Sequence[int], *, lasts: bool
) -> list[Claim]:
    """Those that are still meant. `lasts` is whether the route also takes a duration."""
    if len(claims) < 2:
        return claims
    name = slot.name
    kept: list[Claim] = []
    for claim in claims:
        if claim.corrects and kept:
            kept.pop()
        kept.append(claim)
    if slot.many or len(distinct(name, kept)) < 2:
        return kept
    if any(around.is_("ALTERNATIVE", a.end, b.start) for a, b in pairwise(kept)):
        return kept
    kept = _without_remarks(around, slot, kept)
    if slot.kind in TIMED and len({claim.remark for claim in kept}) > 1:
        return kept
    if {"first", "second"} <= {claim.side for claim in kept}:
        side = _meant_side(around, slot, kept, lasts=lasts)
        return [claim for claim in kept if side in (None, claim.side)]
    kept = [claim for claim in kept if not claim.options[name].weak] or kept
    if is_a_list(around, kept):
        return kept
    if slot.kind != "other" or slot.choices:
        kept = _best_supported(around, slot, kept)
    else:
        kept = [claim for claim in kept if around.before("OBJECT_BEFORE", claim.start)] or kept
    edges = [edge for clause in holding(clauses(around.text), near) for edge in clause]
    return [claim for claim in kept if bisect_right(edges, claim.start) % 2] or kept


def _without_remarks(around: Neighbours, slot: Slot, claims: list[Claim]) -> list[Claim]:
    """A remark that names the parameter stands, except in "my limit is 2000, I want 5000"."""
    name, dated = slot.name, slot.kind == "date"
    if slot.kind == "number" and slot.side != "first":
        present = [
            c for c in claims if not around.holds("FORMERLY", *around.clause(c.start, c.end))
        ]
        claims = present or claims
    asked = [c for c in claims if not c.remark and (dated or not c.options[name].weak)]
    if not asked or not any(claim.remark for claim in claims):
        return claims
    lead = max(c.scores[name] for c in claims) - max(c.scores[name] for c in asked)
    wanted = any(
        claim.side == "second"
        or (claim.acted_on and slot.kind == "number")
        or around.before("WANTED_BEFORE", claim.start)
        or around.before("MORE_BEFORE", claim.start)
        or around.after("MORE_AFTER", claim.end)
        for claim in asked
    )
    remarks = (around.clause(claim.start, claim.end) for claim in claims if claim.remark)
    bygone = all(around.holds("FORMERLY", *clause) for clause in remarks)
    return asked if wanted or bygone or lead < _CLEAR_LEAD else claims


def _meant_side(around: Neighbours, slot: Slot, claims: list[Claim], *, lasts: bool) -> Side | None:
    """A change ends in the value, and an event starts at it. A mere range gives none."""
    first, second = (next(c for c in claims if c.side == side) for side in ("first", "second"))
    if slot.kind in TIMED:
        return "second" if around.holds("MOVE") else slot.side or ("first" if lasts else None)
    dashed = around.text[first.end : second.start].strip() in ("-", "~", "–")
    if dashed or around.before("BETWEEN_BEFORE", first.start):
        return None
    changes = around.before("FORMER_BEFORE", first.start) or around.holds("CHANGE")
    return slot.side or ("second" if changes or slot.kind == "other" else None)


def _best_supported(around: Neighbours, slot: Slot, claims: list[Claim]) -> list[Claim]:
    """In "move Monday's class to Friday", "to" outweighs any word beside Monday."""
    if slot.kind != "number" and slot.side != "first" and around.holds("MOVE"):
        claims = [claim for claim in claims if claim.side == "second"] or claims
    sets = slot.kind == "number" and around.holds("SET")
    scores = [c.scores[slot.name] + _CLEAR_LEAD * 2 * (sets and c.side == "second") for c in claims]
    least = max(scores) - _CLEAR_LEAD
    best = [claim for claim, score in zip(claims, scores, strict=True) if score > least]
    # A name beside one day does not outweigh "until" before another.
    return [
        c for c in claims if c in best or (slot.kind in TIMED and c.side == slot.side == "second")
    ]


def in_calendar_order(
    around: Neighbours, owned: dict[str, list[Claim]], start: str, end: str
) -> None:
    """One leaves on the first day of a trip and on the last of a stay, so where two days are said
    in the calendar's order, that outweighs the words."""
    both = sorted(owned.get(start, []) + owned.get(end, []), key=lambda claim: claim.start)
    if len(both) != 2 or not all({start, end} <= claim.options.keys() for claim in both):
        return
    one, other = both
    days = [claim.options[start].found for claim in both]
    if other.corrects or around.is_("ALTERNATIVE", one.end, other.start) or around.holds("MOVE"):
        return
    if (
        days[0]
        and days[1]
        and days[0].kind == days[1].kind == "date"
        and days[0].value
        and days[1].value
        and days[0].value < days[1].value
    ):
        owned[start], owned[end] = [one], [other]


def distinct(name: str, claims: list[Claim]) -> dict[str, tuple[Any, Claim]]:
    first: dict[str, tuple[Any, Claim]] = {}
    for claim in claims:
        value = claim.options[name].value
        first.setdefault(str(value).casefold(), (value, claim))
    return first


def is_a_list(around: Neighbours, claims: list[Claim]) -> bool:
    return all(
        other.listed or (around.is_("AGAIN", one.end, other.start) and not other.corrects)
        for one, other in pairwise(claims)
    )
