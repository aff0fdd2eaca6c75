"""The evidence that a mention is for one parameter rather than another."""

from collections.abc import Collection, Mapping

from routekit.arguments.assigning.assignment import assign
from routekit.arguments.assigning.naming import JUST_BEFORE, LATER, Naming, Parameters
from routekit.arguments.finding.background import Background
from routekit.arguments.finding.claims import TIMED, Claim, rival_claims
from routekit.arguments.finding.mention import Mention
from routekit.arguments.slot import Slot
from routekit.language.values.found import Found
from routekit.language.values.neighbours import Neighbours, term_set, terms
from routekit.language.values.units import PEOPLE

_SAME_SIDE = 3
_ASKED = 2
_LONGEST_NOUN = 6
_STORY_LETTERS = 200
_SHORTEST_CODE = 6
_SURELY_A_CODE = 8


def _units(claim: Claim) -> set[str]:
    found = (mention.found for mention in claim.options.values())
    return {unit.dimension for each in found if each for unit in each.units}


class Sharing:
    def __init__(
        self,
        parameters: Parameters,
        around: Neighbours,
        background: Background,
        asked: Collection[str],
    ) -> None:
        self._parameters, self._slots = parameters, parameters.slots
        self._around, self._background, self._asked = around, background, asked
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
            claim.remark = not claim.corrects and self._background.is_remark(claim.start, claim.end)
            claim.acted_on = self._word_before(claim) in self._parameters.route_terms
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
            own = named or self._measures_another_thing(claim)
            if claim.follows and not own and claim.scores.keys() & claim.follows.scores.keys():
                claim.scores = {n: s for n, s in claim.follows.scores.items() if n in claim.scores}
            else:
                claim.follows = None
            floor = claim.end

    def _measures_another_thing(self, claim: Claim) -> bool:
        """In "200k, 30 years" and "$90, three ways" the unit says more than the comma does."""
        if not claim.follows or claim.corrects:
            return False
        own, earlier = (
            _units(each) or ({"count"} if self._around.counts_things(each.end) else set())
            for each in (claim, claim.follows)
        )
        lists = any(self._slots[name].many for name in claim.options)
        return bool(own) and own != earlier and not lists and len(claim.options) > 1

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
            if slot.kind == "number" and slot.is_a_label and slot.name not in naming:
                # What a thing is changed to is seldom its number.
                score -= 0.5 * (claim.options.keys() <= set(self._asked))
                score -= _SAME_SIDE * (claim.side == "second" and self._around.holds("CHANGE"))
            score += self._specificity(claim, slot, mention)
        if mention.context:
            return score
        if self._is_background(claim, slot) or (
            claim.side == "first" and self._is_former(claim, slot)
        ):
            return None
        misread = self._is_an_amount(claim, slot) or self._is_a_code(claim, slot)
        if (
            misread
            and slot.name not in naming
            and not (slot.kind == "number" and slot.name in self._asked)
        ):
            return None
        if slot.kind == "duration":
            return score + LATER + LATER * bool(self._around.before("LASTING_BEFORE", claim.start))
        if not (mention.found and mention.found.kind == "number"):
            return score
        fit = self._fit(claim, slot, mention.found, naming)
        if fit is None or (score + fit < LATER and self._is_in_a_story(claim)):
            return None
        return None if self._is_idle_number(claim, slot, score + fit) else score + fit

    def _is_idle_number(self, claim: Claim, slot: Slot, evidence: float) -> bool:
        """ "We pay for thirty servers, scale down" says what there is, and not what to have."""
        around = self._around
        if not claim.remark or (slot.side == "first" and not slot.says("EXTREME_NAME")):
            return False
        if slot.says("EXTREME_NAME") and around.holds(
            "PRESENT", *self._background.clause(claim.start)
        ):
            return True
        start, end = self._background.clause(claim.start)
        if around.holds("DIRECTION", 0, start) or around.holds("DIRECTION", end):
            return True
        if evidence >= LATER or slot.name in self._asked:
            return False
        required = slot.name in self._parameters.required
        if around.before("PARTY_BEFORE", claim.start) and (required or slot.unit == PEOPLE):
            return False
        optional = not required and len(claim.options) > 1
        return optional or (around.counts_things(claim.end) and evidence <= 1)

    def _is_in_a_story(self, claim: Claim) -> bool:
        """A long text has numbers of its own, so there one needs a name, a unit or "set to"."""
        around = self._around
        if len(around.text) <= _STORY_LETTERS // (1 if around.text.isascii() else 2):
            return False
        return not (claim.side and around.holds("CHANGE", *around.clause(claim.start, claim.end)))

    def _is_background(self, claim: Claim, slot: Slot) -> bool:
        """ "It beeps every two minutes", "it crashed at 3 am"."""
        around = self._around
        optional = slot.name not in self._parameters.required and slot.name not in self._asked
        if claim.remark and slot.name not in self._asked and self._parameters.looks_ahead:
            start, end = self._background.clause(claim.start)
            idle = optional and (slot.kind == "duration" or (slot.kind == "time" and claim.weak))
            idle = idle or (slot.kind in TIMED and around.holds("ONSET", start, end))
            own = self._parameters.route_terms | slot.name_terms | slot.description_terms
            if idle and term_set(around.text[start:end]).isdisjoint(own):
                return True
        if slot.kind == "duration":
            return bool(around.before("EVERY_BEFORE", claim.start)) and not slot.says("EVERY_NAME")
        if slot.kind in ("time", "instant") and optional and self._parameters.looks_ahead:
            return around.holds("HAPPENED", *around.clause(claim.start, claim.end))
        return False

    def _is_an_amount(self, claim: Claim, slot: Slot) -> bool:
        """In "raise it from 2000 to 5000", neither is the last digits of a card."""
        changed = claim.side and not slot.side and self._may_be_an_amount(claim, slot)
        labelled = changed and self._around.before("LABEL_BEFORE", claim.start)
        return bool(changed and not labelled and self._around.holds("CHANGE"))

    def _is_a_code(self, claim: Claim, slot: Slot) -> bool:
        """A second phone number is not the amount that the request leaves out."""
        shaped = any(self._slots[name].shape for name in claim.options)
        return slot.kind == "number" and shaped and claim.end - claim.start >= _SURELY_A_CODE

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
        from routekit.arguments.assigning.numeric import fitness

        named, contested = naming.get(slot.name, 0), len(claim.options) > 1
        plainly = named >= JUST_BEFORE - (0.5 if found.weak else 1.5)
        expected = slot.name in self._asked or (claim.side is not None and claim.side == slot.side)
        known = self._parameters.route_terms
        fit = fitness(self._around, slot, found, known, named=plainly, expected=expected)
        # The 2 of "2 tags" is not for `limit`, where `tags` is a parameter.
        others = [self._slots[name] for name, worth in naming.items() if worth > JUST_BEFORE]
        anothers = any(each.kind == "other" and each.name not in claim.options for each in others)
        if fit is None or (anothers and not (named or found.units)):
            return None
        sided = claim.side and (slot.side or not self._follows_a_stranger(claim))
        if plainly or slot.name in self._asked or fit > 0 or sided:
            return fit
        if found.weak:
            return (
                fit
                if contested and named > LATER and self._around.counts_things(found.end)
                else None
            )
        alone = not any(each.kind == "number" and each is not slot for each in self._slots.values())
        needed = slot.name in self._parameters.required or slot.pattern
        bare = fit == 0 and (
            (contested and not (slot.unit or slot.says("COUNT_NAME")))
            or (alone and (slot.many or not self._follows_a_stranger(claim)))
        )
        return fit if needed or named or bare else None

    def _follows_a_stranger(self, claim: Claim) -> bool:
        """The 500 of "login returns 500" belongs to a word that the route does not know."""
        last = self._word_before(claim)
        choices = (word for slot in self._slots.values() for word in slot.choices)
        known = self._parameters.route_terms | term_set(" ".join(choices))
        return bool(last) and last not in known and self._parameters.looks_ahead

    def _word_before(self, claim: Claim) -> str | None:
        label = self._around.before("WORDS_BEFORE", claim.start)
        said = label[0].rstrip() if label else ""
        return next((term for _, end, term in terms(said) if end == len(said)), None)

    def _specificity(self, claim: Claim, slot: Slot, mention: Mention) -> float:
        """Of two patterns, the longer says more. But a few digits are likelier an amount than a
        code that they happen to fit."""
        if self._may_be_an_amount(claim, slot):
            return -0.1
        return min(len(slot.pattern or slot.shape or ""), 100) / 50 * (1 + bool(mention.context))
