"""The evidence that a mention is for one parameter rather than another."""

from collections.abc import Collection, Mapping

from routekit.language.values.found import Found
from routekit.language.values.wording import Surroundings
from routekit.matching.arguments.assignment import assign
from routekit.matching.arguments.claims import Claim, rival_claims
from routekit.matching.arguments.mention import Mention
from routekit.matching.arguments.naming import JUST_BEFORE, LATER, Naming, Parameters
from routekit.matching.arguments.slot import Slot

_SAME_SIDE = 3
_ASKED = 2
_LONGEST_NOUN = 6
_STORY_LETTERS = 200
_SHORTEST_CODE = 6


class Sharing:
    def __init__(
        self, parameters: Parameters, around: Surroundings, asked: Collection[str]
    ) -> None:
        self._parameters, self._slots = parameters, parameters.slots
        self._around, self._asked = around, asked
        self.undecided: set[str] = set()
        """The parameters that a mention fits as well as it fits another."""

    def shared_out(self, found: Mapping[str, list[Mention]]) -> dict[str, list[Claim]]:
        owned: dict[str, list[Claim]] = {}
        for claims in rival_claims(self._around, self._slots, found):
            self._weigh(claims)
            self.undecided |= assign(
                [c for c in claims if c.scores], self._around, self._parameters
            )
            for claim in claims:
                if claim.owner:
                    owned.setdefault(claim.owner, []).append(claim)
        return owned

    def _weigh(self, claims: list[Claim]) -> None:
        names, floor = Naming(self._parameters, self._around), 0
        ceilings = [*(claim.start for claim in claims[1:]), len(self._around.text)]
        for claim, ceiling in zip(claims, ceilings, strict=False):
            naming = names.of(claim, ceiling)
            self._score(claim, naming)
            named = any(naming.get(name, 0) > LATER for name in claim.options)
            rivals = [n for n, s in claim.scores.items() if s > max(claim.scores.values()) - LATER]
            if claim.weak and floor and claim.start - floor < _LONGEST_NOUN:
                rivals = list(claim.options)  # The 一 of 两个大人一个小孩
            if not named and len(rivals) > 1 and self._slots[rivals[0]].kind == "number":
                alike = names.by_meaning(claim, rivals, floor, ceiling)
                self._score(claim, naming | alike)
                named = bool(alike)
            if claim.follows and not named and claim.scores.keys() & claim.follows.scores.keys():
                claim.scores = {n: s for n, s in claim.follows.scores.items() if n in claim.scores}
            else:
                claim.follows = None
            floor = claim.end

    def _score(self, claim: Claim, naming: Mapping[str, float]) -> None:
        scores = {name: self._evidence(claim, self._slots[name], naming) for name in claim.options}
        claim.scores = {name: score for name, score in scores.items() if score is not None}

    def _evidence(self, claim: Claim, slot: Slot, naming: Mapping[str, float]) -> float | None:
        """None if the mention is not for this parameter at all."""
        mention = claim.options[slot.name]
        score = naming.get(slot.name, 0) + _ASKED * (slot.name in self._asked)
        if len(claim.options) > 1:
            if claim.side and slot.side:
                score += _SAME_SIDE if claim.side == slot.side else -_SAME_SIDE
            score -= JUST_BEFORE * (not slot.within_bounds(mention.value))
            score += self._specificity(claim, slot, mention)
        if mention.wording:
            return score
        if self._is_background(claim, slot) or (
            claim.side == "first" and self._is_former(claim, slot)
        ):
            return None
        if self._is_an_amount(claim, slot) and slot.name not in naming:
            return None
        if slot.kind == "duration":
            return score + LATER + LATER * bool(self._around.before("LASTING_BEFORE", claim.start))
        if not (mention.found and mention.found.kind == "number"):
            return score
        fit = self._fit(claim, slot, mention.found, naming)
        if fit is None or (score + fit < LATER and self._is_in_a_story(claim)):
            return None
        return score + fit

    def _is_in_a_story(self, claim: Claim) -> bool:
        """A long text has numbers of its own, so there one needs a name, a unit or "set to"."""
        around = self._around
        if len(around.text) <= _STORY_LETTERS // (1 if around.text.isascii() else 2):
            return False
        return not (claim.side and around.holds("CHANGE", *around.clause(claim.start, claim.end)))

    def _is_background(self, claim: Claim, slot: Slot) -> bool:
        """ "It beeps every two minutes", "it crashed at 3 am"."""
        around = self._around
        if slot.kind == "duration":
            return bool(around.before("EVERY_BEFORE", claim.start)) and not slot.says("EVERY_NAME")
        optional = slot.name not in self._parameters.required and slot.name not in self._asked
        if slot.kind in ("time", "instant") and optional and self._parameters.looks_ahead:
            return around.holds("HAPPENED", *around.clause(claim.start, claim.end))
        return False

    def _is_an_amount(self, claim: Claim, slot: Slot) -> bool:
        """In "raise it from 2000 to 5000", neither is the last digits of a card."""
        changed = claim.side and not slot.side and self._may_be_an_amount(claim, slot)
        labelled = changed and self._around.before("LABEL_BEFORE", claim.start)
        return bool(changed and not labelled and self._around.holds("CHANGE"))

    def _may_be_an_amount(self, claim: Claim, slot: Slot) -> bool:
        amounts = any(self._slots[name].kind == "number" for name in claim.options)
        return bool(slot.shape and amounts) and claim.end - claim.start < _SHORTEST_CODE

    def _is_former(self, claim: Claim, slot: Slot) -> bool:
        """ "Down from 12" says what it was, and not what it is to be."""
        if not self._around.before("FORMER_BEFORE", claim.start):
            return False
        if slot.side:
            return slot.side == "second"
        firsts = {each.kind for each in self._slots.values() if each.side == "first"}
        if firsts & {slot.kind, "other"}:
            return False
        return slot.kind == "number" or bool(slot.choices and self._parameters.changes)

    def _fit(
        self, claim: Claim, slot: Slot, found: Found, naming: Mapping[str, float]
    ) -> float | None:
        """What a number's own wording adds. An optional parameter needs some evidence."""
        from routekit.matching.arguments.numeric import fitness

        named, contested = naming.get(slot.name, 0), len(claim.options) > 1
        plainly = named >= JUST_BEFORE - (0.5 if found.weak else 1.5)
        fit = fitness(self._around, slot, found, self._parameters.route_terms, named=plainly)
        # The 2 of "2 tags" is not for `limit`, where `tags` is a parameter.
        others = [self._slots[name] for name, worth in naming.items() if worth > JUST_BEFORE]
        anothers = any(each.kind == "other" and each.name not in claim.options for each in others)
        if fit is None or (anothers and not (named or found.units)):
            return None
        if plainly or slot.name in self._asked or fit > 0 or claim.side:
            return fit
        if found.weak:
            return (
                fit
                if contested and named > LATER and self._around.counts_things(found.end)
                else None
            )
        alone = not any(each.kind == "number" and each is not slot for each in self._slots.values())
        needed = slot.name in self._parameters.required or slot.pattern
        return fit if needed or named or (fit == 0 and (contested or alone)) else None

    def _specificity(self, claim: Claim, slot: Slot, mention: Mention) -> float:
        """Of two patterns, the longer says more. But a few digits are likelier an amount than a
        code that they happen to fit."""
        if self._may_be_an_amount(claim, slot):
            return -0.1
        return min(len(slot.pattern or slot.shape or ""), 100) / 50 * (1 + bool(mention.wording))
