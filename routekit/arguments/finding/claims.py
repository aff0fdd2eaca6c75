"""The spans that parameters lay claim to, and how each stands to the one before it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from routekit.arguments.finding.mention import Mention
from routekit.arguments.slot import Side, Slot
from routekit.language.values.neighbours import Neighbours

TIMED = ("date", "time", "instant")
_FARTHEST_CORRECTION = 60


@dataclass(slots=True, eq=False)
class Claim:
    """A span, with what each parameter would make of it."""

    start: int
    end: int
    options: dict[str, Mention]
    scores: dict[str, float] = field(default_factory=dict)
    """The evidence for each parameter that it may be for."""
    side: Side | None = None
    listed: bool = False
    """Whether it goes on the list that the claim before it is in."""
    corrects: bool = False
    """Whether it takes the place of the claim before it."""
    follows: "Claim | None" = None
    """The claim whose parameter it shares, having no words of its own."""
    owner: str | None = None
    remark: bool = False
    """Whether it stands in a clause that only gives background."""
    acted_on: bool = False
    """Whether one of the route's own words stands straight before it."""

    @property
    def weak(self) -> bool:
        return all(mention.weak for mention in self.options.values())


def rival_claims(
    around: Neighbours, slots: Mapping[str, Slot], found: Mapping[str, list[Mention]]
) -> list[list[Claim]]:
    """In order, in families that do not compete: "in two hours" is both a date and a time."""
    families: dict[str, dict[tuple[int, int], Claim]] = {}
    for name, mentions in found.items():
        family = families.setdefault(slots[name].kind if slots[name].kind in TIMED else "", {})
        for mention in mentions:
            span = (mention.start, mention.end)
            family.setdefault(span, Claim(*mention.span, {})).options[name] = mention
    ordered = [[family[span] for span in sorted(family)] for family in families.values()]
    for claims in ordered:
        last: dict[str, Claim] = {}
        for place, claim in enumerate(claims):
            claim.side = _side(around, claim, claims[place - 1].end if place else 0)
            claim.side = _side_in_time(around, claim, slots) or claim.side
            priced = any(slots[name].names_of_units for name in claim.options)
            if priced and around.before("AMOUNT_BEFORE", claim.start):
                claim.side = claim.side or "first"  # 250 USD in EUR
            rivals = (last[name] for name in claim.options if name in last)
            if earlier := max(rivals, key=lambda each: each.end, default=None):
                _relate(around, earlier, claim)
            last |= dict.fromkeys(claim.options, claim)
    return ordered


def _side_in_time(around: Neighbours, claim: Claim, slots: Mapping[str, Slot]) -> Side | None:
    """What only holds for the ends of a stay or of a window, and not for an old and a new time."""
    rivals = [slots[name] for name in claim.options]
    if len(rivals) < 2 or rivals[0].kind not in TIMED or any(s.says("OLD_NAME") for s in rivals):
        return None
    if around.before("EARLIEST_BEFORE", claim.start) or around.after("EARLIEST_AFTER", claim.end):
        return "first"
    if around.before("LATEST_BEFORE", claim.start) or around.after("LATEST_AFTER", claim.end):
        return "second"
    stays = any(slot.side == "first" and slot.says("STAY_NAME") for slot in rivals)
    return "second" if stays and around.before("LEAVING_BEFORE", claim.start) else None


def _side(around: Neighbours, claim: Claim, floor: int) -> Side | None:
    if around.after("FIRST_AFTER", claim.end):
        return "first"
    if around.after("SECOND_AFTER", claim.end):
        return "second"
    first = around.before("FIRST_BEFORE", claim.start, floor)
    second = around.before("SECOND_BEFORE", claim.start, floor)
    if first and not (second and second.start() < first.start()):
        return "first"
    return "second" if second else None


def _relate(around: Neighbours, earlier: Claim, claim: Claim) -> None:
    gap = (earlier.end, claim.start)
    between = earlier.side == "first" and around.before("BETWEEN_BEFORE", earlier.start)
    joined = around.is_("LISTED", *gap)
    swapped = around.is_("SWAPPED_FOR", *gap) and around.before("SWAP_BEFORE", earlier.start)
    if around.is_("RANGE", *gap) or (between and joined) or swapped:
        earlier.side, claim.side = "first", "second"
    elif gap[1] - gap[0] < _FARTHEST_CORRECTION and around.holds("CORRECTION", *gap):
        idle = any(m.weak and m.found and m.found.units for m in claim.options.values())
        claim.corrects = not (idle or around.holds("ADDITION", *gap))
    claim.listed = joined and not between and not claim.corrects
    if claim.corrects:
        claim.side = claim.side or earlier.side
    if (claim.listed or claim.corrects) and claim.side in (None, earlier.side):
        claim.follows = earlier
