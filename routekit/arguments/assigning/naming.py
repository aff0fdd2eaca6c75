"""How plainly the words beside a value name each parameter."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from routekit.arguments.finding.claims import Claim
from routekit.arguments.slot import Slot
from routekit.language.values.neighbours import Neighbours, term_set, terms
from routekit.language.words import is_han

BESIDE, JUST_BEFORE, EARLIER, LATER = 7, 6, 3, 2
"""What a name is worth, by where it stands. A word of the description is worth one less."""
_ALIKE = 4
_LEAST_LEAD, _LEAST_LIKENESS = 0.06, 0.53
"""Under the default encoder, a word that fits no parameter often has such a lead, but is seldom
that near."""
_MOST_COMPARED = 8
_SHORTEST_CUT = 3
_NEAR_LETTERS, _NEAR_HAN = 14, 4

Likeness = Callable[[str, Sequence[str]], Sequence[float]]
"""How near a phrase is in meaning to each of some others. Empty if that cannot be told."""


@dataclass(frozen=True)
class Parameters:
    """What tells a route's parameters apart."""

    slots: Mapping[str, Slot]
    required: Collection[str]
    route_terms: frozenset[str]
    changes: bool
    """Whether the route changes something from one value to another."""
    looks_ahead: bool
    """Whether it acts, at a time that is still to come."""
    likeness: Likeness | None

    @cached_property
    def by_term(self) -> dict[str, dict[str, float]]:
        """For each word, the parameters that it points to, and how much less than a name does."""
        found: dict[str, dict[str, float]] = {}
        for name, slot in self.slots.items():
            for less, words in enumerate((slot.name_terms, slot.description_terms)):
                for term in words:
                    found.setdefault(term, {}).setdefault(name, less)
        return found


class Naming:
    """Reads a family's claims in order, so that no word names two of them."""

    def __init__(self, parameters: Parameters, around: Neighbours) -> None:
        self._parameters, self._around = parameters, around
        self._terms = [each for each in terms(around.text) if each[2] in parameters.by_term]
        self._floor = self._spent = self._compared = 0

    def of(self, claim: Claim, ceiling: int) -> dict[str, float]:
        """`ceiling` is where the next claim starts."""
        low, high = self._around.clause(claim.start, claim.end)
        low, high = max(low, self._floor), min(high, ceiling)
        hits = self._hits(claim, low, high)
        # In "adults 2 children 3", each name goes with the number after it.
        leads = any(worth == JUST_BEFORE for _, name, worth, _ in hits if name in claim.options)
        naming: dict[str, float] = {}
        self._spent, self._floor = self._floor, claim.end
        for score, name, worth, end in hits:
            onward = claim.end < end <= ceiling < len(self._around.text)
            onward = onward and self._around.is_("LEADS_TO", end, ceiling)
            if onward and (worth != BESIDE or (leads and name in claim.options)):
                continue
            if worth == BESIDE:
                self._floor = max(self._floor, end)
            naming[name] = max(score, naming.get(name, 0))
        return naming

    def _hits(self, claim: Claim, low: int, high: int) -> list[tuple[float, str, int, int]]:
        text, hits = self._around.text, []
        first, last = (bisect_left(self._terms, (edge,)) for edge in (low, high))
        words = [(*each[:2], self._parameters.by_term[each[2]]) for each in self._terms[first:last]]
        # A name may be cut short beside its number: "2 bed".
        if (noun := self._around.after("NOUN", claim.end)) and len(claim.options) > 1:
            for start, end, term in terms(noun[0])[:1]:
                known = self._parameters.by_term
                longer = [t for t in known if t.startswith(term) and len(term) >= _SHORTEST_CUT]
                if len(longer) == 1 and term not in known:
                    words.append((claim.end + start, claim.end + end, known[longer[0]]))
        # One character is enough beside the number: 宽800, 三百股.
        for place in (claim.start - 1, claim.end) if len(claim.options) > 1 else ():
            if low <= place < high and is_han(text[place]) and terms(text[place] * 2):
                slots = self._parameters.slots
                having = [name for name in claim.options if text[place] in slots[name].description]
                words.append((place, place + 1, dict.fromkeys(having, 3.0)))
        for start, end, pointed in words:
            before = end <= claim.start
            gap = text[end : claim.start] if before else text[claim.end : start]
            if before:
                near = len(gap) <= (_NEAR_LETTERS if gap.isascii() else _NEAR_HAN)
                worth = JUST_BEFORE if near else EARLIER
            else:
                rate = self._around.after("PER", claim.end)
                adjoins = self._around.is_("ADJOINS", min(claim.end, start), start)
                worth = BESIDE if adjoins or (rate and rate.end() == start) else LATER
            for name, less in _telling(pointed, claim).items():
                hits.append((worth - less - len(gap) / 100, name, worth, end))
        return hits

    def by_meaning(
        self, claim: Claim, names: list[str], floor: int, ceiling: int
    ) -> dict[str, float]:
        """For "3 kids" or 三个小孩, where the parameter is `children`."""
        likeness, around = self._parameters.likeness, self._around
        # In Chinese, what follows a long number with no measure word is a verb.
        long = claim.end - claim.start > 2 and around.text[claim.start : claim.end].isdigit()
        counts = not long or around.text.isascii() or around.counts_things(claim.end)
        noun = around.after("NOUN", claim.end) if counts else None
        phrase = around.text[claim.end : min(noun.end(), ceiling)] if noun else ""
        if not terms(phrase * (1 + (len(phrase) == 1))):
            label = around.before("WORDS_BEFORE", claim.start, max(floor, self._spent))
            phrase = (
                label[0]
                if label and term_set(label[0]).isdisjoint(self._parameters.route_terms)
                else ""
            )
        if not (likeness and phrase.strip()) or self._compared == _MOST_COMPARED:
            return {}
        self._compared += 1
        slots = [self._parameters.slots[name] for name in names]
        scores = likeness(
            phrase.strip(), [f"{s.label}: {s.description}".strip(": ") for s in slots]
        )
        ranked = sorted(zip(scores, names, strict=False), reverse=True)
        if not ranked or ranked[0][0] < max(_LEAST_LIKENESS, ranked[1][0] + _LEAST_LEAD):
            return {}
        return {ranked[0][1]: _ALIKE}


def _telling(pointed: Mapping[str, float], claim: Claim) -> Mapping[str, float]:
    """A word that the claim's parameters share tells nothing, unless it is the name of one."""
    rivals = {name: pointed[name] for name in claim.options if name in pointed}
    if len(rivals) < 2:
        return pointed
    named = {name: less for name, less in rivals.items() if not less}
    return named if len(named) == 1 else {}
