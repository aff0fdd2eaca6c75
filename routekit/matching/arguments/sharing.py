"""Which parameter each mention is for, where it fits several or one has several."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from routekit.language.values.found import Found
from routekit.language.values.wording import Surroundings, terms
from routekit.matching.arguments.mention import Mention
from routekit.matching.arguments.slot import Side, Slot

# The weight of each kind of evidence.
_NAMED_BESIDE, _NAMED_BEFORE, _NAMED_EARLIER, _NAMED_LATER = 7, 6, 3, 2
_SAME_SIDE = 3
_ASKED = 2
_NEAR_LETTERS, _NEAR_HAN = 14, 4
_SHORTEST_CODE = 6
_OWN_FAMILY = ("date", "time", "instant")


@dataclass(slots=True)
class Claim:
    """A span, with what each parameter would make of it."""

    start: int
    end: int
    options: dict[str, Mention]
    scores: dict[str, float] = field(default_factory=dict)
    side: Side | None = None
    listed: bool = False
    """Whether it goes on the list that the claim before it is in."""
    corrects: bool = False
    """Whether it takes the place of the claim before it."""
    follows: "Claim | None" = None
    owner: str | None = None


@dataclass(frozen=True)
class Parameters:
    """What tells a route's parameters apart."""

    slots: Mapping[str, Slot]
    required: Collection[str]
    route_terms: frozenset[str]

    @cached_property
    def by_term(self) -> dict[str, dict[str, float]]:
        """For each word, the parameters that it points to, and how much less than a name does."""
        found: dict[str, dict[str, float]] = {}
        for name, slot in self.slots.items():
            for term in slot.description_terms:
                found.setdefault(term, {})[name] = 1
            for term in slot.name_terms:
                found.setdefault(term, {})[name] = 0
        return found


class Sharing:
    def __init__(
        self, parameters: Parameters, around: Surroundings, asked: Collection[str]
    ) -> None:
        self._parameters, self._slots = parameters, parameters.slots
        self._around, self._asked = around, asked
        self.undecided: set[str] = set()
        """The parameters that a mention fits as well as it fits another."""

    def shared_out(self, found: Mapping[str, list[Mention]]) -> dict[str, list[Claim]]:
        families: dict[str, dict[tuple[int, int], Claim]] = {}
        for name, mentions in found.items():
            kind = self._slots[name].kind
            family = families.setdefault(kind if kind in _OWN_FAMILY else "", {})
            for mention in mentions:
                span = (mention.start, mention.end)
                family.setdefault(span, Claim(*mention.span, {})).options[name] = mention
        owned: dict[str, list[Claim]] = {}
        for family in families.values():
            claims = [family[span] for span in sorted(family)]
            self._weigh(claims)
            self._decide([claim for claim in claims if claim.scores])
            for claim in claims:
                if claim.owner:
                    owned.setdefault(claim.owner, []).append(claim)
        return owned

    def _weigh(self, claims: list[Claim]) -> None:
        last: dict[str, Claim] = {}
        for place, claim in enumerate(claims):
            claim.side = self._side(claim, claims[place - 1].end if place else 0)
            rivals = (last[name] for name in claim.options if name in last)
            if earlier := max(rivals, key=lambda each: each.end, default=None):
                self._relate(earlier, claim)
            last |= dict.fromkeys(claim.options, claim)
        floor = 0
        ceilings = [*(claim.start for claim in claims[1:]), len(self._around.text)]
        for claim, ceiling in zip(claims, ceilings, strict=False):
            naming, floor = self._naming(claim, floor, ceiling)
            for name, mention in claim.options.items():
                if (score := self._score(claim, self._slots[name], mention, naming)) is not None:
                    claim.scores[name] = score
            # It is for the same parameter as the one it follows, unless it has words of its own.
            if (earlier := claim.follows) and naming.keys().isdisjoint(claim.options):
                claim.scores |= {n: s for n, s in earlier.scores.items() if n in claim.options}

    def _side(self, claim: Claim, floor: int) -> Side | None:
        around = self._around
        if around.after("FIRST_AFTER", claim.end):
            return "first"
        if around.after("SECOND_AFTER", claim.end):
            return "second"
        first = around.before("FIRST_BEFORE", claim.start, floor)
        second = around.before("SECOND_BEFORE", claim.start, floor)
        if first and not (second and second.start() < first.start()):
            return "first"
        return "second" if second else None

    def _relate(self, earlier: Claim, claim: Claim) -> None:
        around, gap = self._around, (earlier.end, claim.start)
        between = earlier.side == "first" and around.before("BETWEEN_BEFORE", earlier.start)
        joined = around.is_("LISTED", *gap)
        if around.is_("RANGE", *gap) or (between and joined):
            earlier.side, claim.side = "first", "second"
        elif gap[1] - gap[0] < 60 and around.holds("CORRECTION", *gap):
            idle = any(m.weak and m.found and m.found.units for m in claim.options.values())
            claim.corrects = not (idle or around.holds("ADDITION", *gap))
        claim.listed = joined and not between and not claim.corrects
        if claim.corrects:
            claim.side = claim.side or earlier.side
        if (claim.listed or claim.corrects) and claim.side in (None, earlier.side):
            claim.follows = earlier

    @cached_property
    def _terms(self) -> list[tuple[int, int, str]]:
        return [each for each in terms(self._around.text) if each[2] in self._parameters.by_term]

    def _naming(self, claim: Claim, floor: int, ceiling: int) -> tuple[dict[str, float], int]:
        """How plainly each parameter is named beside the claim, and where its words end."""
        text, (low, high) = self._around.text, self._around.clause(claim.start, claim.end)
        first, last = (
            bisect_left(self._terms, (edge,)) for edge in (max(low, floor), min(high, ceiling))
        )
        hits = []
        for start, end, term in self._terms[first:last]:
            pointed = self._parameters.by_term[term]
            rivals = [pointed[name] for name in claim.options if name in pointed]
            if (
                len(rivals) > 1
            ):  # A word that they share tells nothing, unless it is the name of one.
                pointed = {
                    n: 0 for n in claim.options if pointed.get(n) == 0 and rivals.count(0) == 1
                }
            gap = text[end : claim.start] if end <= claim.start else text[claim.end : start]
            if end <= claim.start:
                near = len(gap) <= (_NEAR_LETTERS if gap.isascii() else _NEAR_HAN)
                weight = _NAMED_BEFORE if near else _NAMED_EARLIER
            else:
                weight = (
                    _NAMED_BESIDE
                    if self._around.is_("ADJOINS", min(claim.end, start), start)
                    else _NAMED_LATER
                )
            hits += [
                (weight - less - len(gap) / 100, name, weight, end)
                for name, less in pointed.items()
            ]
        # In "adults 2 children 3", each name goes with the number after it.
        leads = any(weight == _NAMED_BEFORE for _, name, weight, _ in hits if name in claim.options)
        naming: dict[str, float] = {}
        reached = claim.end
        for score, name, weight, end in hits:
            onward = (
                claim.end < end
                and ceiling < len(text)
                and self._around.is_("LEADS_TO", end, ceiling)
            )
            if onward and (weight != _NAMED_BESIDE or (leads and name in claim.options)):
                continue
            reached = max(reached, end) if weight == _NAMED_BESIDE else reached
            naming[name] = max(score, naming.get(name, 0))
        return naming, reached

    def _score(
        self, claim: Claim, slot: Slot, mention: Mention, naming: Mapping[str, float]
    ) -> float | None:
        """None if the mention is not for this parameter at all."""
        named, asked = naming.get(slot.name, 0), slot.name in self._asked
        score = named + _ASKED * asked
        if len(claim.options) > 1:
            if claim.side and slot.side:
                score += _SAME_SIDE if claim.side == slot.side else -_SAME_SIDE
            score -= _NAMED_BEFORE * (not slot.within_bounds(mention.value))
            score += self._specificity(claim, slot, mention)
        if mention.wording:
            return score
        quantity = mention.found and mention.found.kind == "number" and slot.kind != "duration"
        # "Down from 12" says what it was, and not what it is to be.
        is_new = slot.side == "second" or (quantity and not slot.side)
        if is_new and claim.side == "first" and self._around.before("FORMER_BEFORE", claim.start):
            return None
        if not (quantity and mention.found):
            return score
        fit = self._fit(claim, slot, mention.found, naming)
        return None if fit is None else score + fit

    def _fit(
        self, claim: Claim, slot: Slot, found: Found, naming: Mapping[str, float]
    ) -> float | None:
        """What a number's own wording adds. An optional parameter needs some evidence."""
        from routekit.matching.arguments.numeric import fitness

        named, contested = naming.get(slot.name, 0), len(claim.options) > 1
        plainly = named >= _NAMED_BEFORE - (0.5 if found.weak else 1.5)
        fit = fitness(self._around, slot, found, self._parameters.route_terms, named=plainly)
        anothers = any(
            naming[name] > _NAMED_BEFORE for name in naming.keys() - claim.options.keys()
        )
        if fit is None or (anothers and not named and fit < _NAMED_LATER):
            return None
        if plainly or slot.name in self._asked or fit > 0 or claim.side:
            return fit
        if found.weak:
            return -1 if contested else None
        alone = not any(each.kind == "number" and each is not slot for each in self._slots.values())
        needed = slot.name in self._parameters.required or slot.pattern
        return fit if needed or contested or named or (alone and not fit) else None

    def _specificity(self, claim: Claim, slot: Slot, mention: Mention) -> float:
        """Of \\d{6} and \\d+, the longer pattern says more. But a few digits are likelier an amount
        than a code that they happen to fit, and all the more after "up to"."""
        amounts = any(self._slots[name].kind == "number" for name in claim.options)
        if slot.shape and amounts and mention.end - mention.start < _SHORTEST_CODE:
            return -_NAMED_EARLIER - 0.5 if claim.side and not slot.side else -0.5
        return min(len(slot.pattern or slot.shape or ""), 100) / 50 * (1 + bool(mention.wording))

    def _decide(self, claims: list[Claim]) -> None:
        tied: list[tuple[Claim, list[str]]] = []
        for claim in claims:
            best = max(claim.scores.values())
            leaders = [name for name, score in claim.scores.items() if score > best - 0.005]
            weak = all(mention.weak for mention in claim.options.values())
            if len(leaders) == 1:
                claim.owner = leaders[0]
            elif not weak or claim.listed:
                tied.append((claim, leaders))
        self._in_order(claims, tied)
        taken = {
            claim.owner for claim in claims if claim.owner and not claim.options[claim.owner].weak
        }
        for claim, leaders in tied:
            if claim.owner:
                continue
            free = [name for name in leaders if name not in taken]
            wanted = [name for name in free if name in self._parameters.required]
            if len(free) == 1 and self._may_be_left_over(claim, free[0]):
                claim.owner = free[0]
            elif len(wanted) == 1:
                claim.owner = wanted[0]
            else:
                self.undecided.update(free)

    def _may_be_left_over(self, claim: Claim, name: str) -> bool:
        """A stray number is not given to an optional parameter just because that is empty."""
        return (
            self._slots[name].kind != "number"
            or name in self._parameters.required
            or bool(claim.side)
        )

    def _in_order(self, claims: list[Claim], tied: list[tuple[Claim, list[str]]]) -> None:
        """Of two days or times for a start and an end, with no word to say which, the start is
        said first."""
        for (one, names), (other, same) in pairwise(tied if len(tied) == 2 else ()):
            sides = {self._slots[name].side: name for name in names}
            timed = self._slots[names[0]].kind in _OWN_FAMILY
            paired = names == same and sides.keys() == {"first", "second"} and not other.corrects
            if timed and paired and not any(claim.owner in names for claim in claims):
                one.owner, other.owner = sides["first"], sides["second"]
