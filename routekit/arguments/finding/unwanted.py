"""Mentions that a text rules out: "all but snap-1", "older than snap-1", 不是周二."""

from typing import Literal

from routekit.arguments.finding.mention import Mention
from routekit.arguments.slot import Slot
from routekit.language.values.neighbours import Neighbours, listed, terms

Standing = Literal["wanted", "excluded", "compared", "second best"]
"""A value is `compared` when it only marks out others, and `second best` when it stands unless
there is another."""


def standings(
    around: Neighbours, slot: Slot, mentions: list[Mention], route_terms: frozenset[str]
) -> list[Standing]:
    """What holds for the first of a list holds for the rest, and the reverse."""
    lists: list[list[Mention]] = []
    for mention in mentions:
        gap = (lists[-1][-1].span[1], mention.span[0]) if lists else None
        if gap and _joins(around, *gap):
            lists[-1].append(mention)
        else:
            lists.append([mention])
    found: list[Standing] = []
    floor = 0
    for each in lists:
        start, end = each[0].span[0], each[-1].span[1]
        standing = _standing(around, slot, (floor, start, end), route_terms)
        # What "instead of Monday" rules out is the old day.
        former = slot.says("OLD_NAME") and around.before("FIRST_BEFORE", start, floor)
        alone = standing == "excluded" and len(mentions) == 1
        if former or (alone and _only_unwanted(around, each[0])):
            standing = "wanted"
        found += [standing] * len(each)
        floor = end
    return found


def _joins(around: Neighbours, start: int, end: int) -> bool:
    # A bare comma may as well end the clause: 不是A1001,A1002.
    gap = around.text[start:end].strip()
    if not gap or around.is_("BARE_COMMA", start, end):
        return bool(gap) and bool(around.after("LIST_GOES_ON", end))
    return around.is_("LISTED", start, end) or around.is_("ALTERNATIVE", start, end)


def _standing(
    around: Neighbours, slot: Slot, place: tuple[int, int, int], route_terms: frozenset[str]
) -> Standing:
    floor, start, end = place

    def said(name: str) -> bool:
        """Unless the words are the route's own, as "skip" is to a route that skips."""
        match = around.after(name, end) if "AFTER" in name else around.before(name, start, floor)
        if not match:
            return False
        own = (term for _, _, term in terms(match[0])[:1] if term in route_terms)
        return not any(term in listed("ALSO_ACTIONS") for term in own)

    if said("EXCLUDED_AFTER") or around.after("RETRACTED_AFTER", end):
        return "excluded"
    if slot.kind not in ("other", "email", "uri") and not (
        slot.kind == "number" and slot.is_a_label
    ):
        # "Don't disturb me for two hours" asks for two hours.
        if around.before("DIRECTLY_EXCLUDED", start, floor):
            return "excluded"
        return "second best" if around.before("REFUSED_BEFORE", start, floor) else "wanted"
    if said("EXCLUDED_BEFORE") or around.before("REFUSED_BEFORE", start, floor):
        return "excluded"
    # After another value, "no" corrects it.
    if (slot.many or not floor) and slot.choices and around.before("NONE_BEFORE", start, floor):
        return "excluded"
    if said("KEPT_AFTER") or (said("KEPT_BEFORE") and around.after("CLAUSE_ENDS", end)):
        return "excluded"
    if (said("COMPARED_BEFORE") or said("COMPARED_AFTER")) and not slot.says("BOUND_NAME"):
        return "compared"
    return "wanted"


def _only_unwanted(around: Neighbours, mention: Mention) -> bool:
    """In "I don't want A1001 any more, refund it", A1001 is what the request is about."""
    before = around.before("UNWANTED_BEFORE", mention.start)
    said = around.after("STILL_MEANT" if before else "UNWANTED_AFTER", mention.end)
    return bool(said) and any(map(str.isdigit, around.text[mention.start : mention.end]))
