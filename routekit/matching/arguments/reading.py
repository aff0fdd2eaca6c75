"""From a text to a route's values: find mentions, drop unwanted ones, share out, settle."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from routekit.core.clock import local_now
from routekit.core.decision import ValueSource
from routekit.core.table import Route
from routekit.language.normalise import normalise
from routekit.language.spelling import Spelling
from routekit.language.values.found import Kind
from routekit.language.values.scan import addresses, scan
from routekit.language.values.wording import Surroundings, term_set
from routekit.matching.arguments.flags import flag_mentions
from routekit.matching.arguments.literals import Literals, longest
from routekit.matching.arguments.mention import Mention
from routekit.matching.arguments.rivals import (
    distinct,
    in_calendar_order,
    is_a_list,
    standing_claims,
)
from routekit.matching.arguments.sharing import Claim, Parameters, Sharing
from routekit.matching.arguments.slot import Slot
from routekit.matching.arguments.typed import Typed
from routekit.matching.arguments.unlisted import names_another
from routekit.matching.arguments.unwanted import standings

if TYPE_CHECKING:
    from routekit.language.values.calendar import Leaning

_LONGEST_LIST = 8
_LONGEST_PHRASE = 40
_CODE = re.compile("[!-~]+")

Mentions = dict[str, list[Mention]]


@dataclass(slots=True)
class Reading:
    """As `Filled`, before the values are validated."""

    spelling: Spelling
    values: dict[str, Any] = field(default_factory=dict)
    unsettled: set[str] = field(default_factory=set)
    declined: dict[str, list[Any]] = field(default_factory=dict)
    further: list[dict[str, Any]] = field(default_factory=list)
    spans: set[tuple[int, int]] = field(default_factory=set)
    sources: list[tuple[Any, ValueSource]] = field(default_factory=list)

    def cite(self, name: str, value: Any, start: int, end: int) -> None:
        self.spans.add((start, end))
        self.sources.append((value, ValueSource(name, self.spelling.typed(start, end), start, end)))


class Reader:
    def __init__(
        self,
        route: Route,
        slots: Mapping[str, Slot],
        required: Collection[str],
        timezone: str | None,
    ) -> None:
        self._route, self._slots, self._timezone = route, slots, timezone
        about = [route.id.replace("_", " "), route.description, *(k.text for k in route.keywords)]
        self._about = normalise(". ".join(about))
        self._parameters = Parameters(slots, required, term_set(self._about))
        self._literals = {n: each for n, s in slots.items() if (each := Literals(s)).possible}
        self._typed = [s for s in slots.values() if s.kind != "other" and not s.pattern]
        self._flags = [s for s in slots.values() if s.is_flag and not s.pattern]
        self._defaulted = [s for s in slots.values() if s.choices and s.default is not None]
        self._units = [s for s in slots.values() if s.names_of_units and s.side != "second"]
        self._kinds: set[Kind] = {slot.kind for slot in slots.values()} - {"other"}
        days = {slot.side: slot for slot in self._typed if slot.kind == "date"}
        self._range = (
            (days["first"], days["second"]) if {"first", "second"} <= days.keys() else None
        )
        if self._range and not self._range[1].says("TOTAL_NAME"):
            self._kinds.add("period")

    def read(
        self, typed: str, text: str, near: Sequence[int], asked: Sequence[str], now: datetime | None
    ) -> Reading:
        reading, around = Reading(Spelling(typed, text)), Surroundings(text)
        found = self._spelt_out(text, reading.spelling)
        synonyms = {slot.name: found.pop(slot.name, []) for slot in self._flags}
        values = self._scanned(
            around, reading.spelling, found, cache(lambda: local_now(now, self._timezone))
        )
        found = self._with_typed(found, values, asked) if values else found
        self._drop_unwanted(reading, around, found)
        sharing = Sharing(self._parameters, around, asked)
        owned = self._uncontested(found) or sharing.shared_out(found)
        if self._range and "period" in self._kinds:
            in_calendar_order(around, owned, *(slot.name for slot in self._range))
        for slot in self._flags:
            mentions = flag_mentions(around, slot, self._parameters, synonyms[slot.name], asked)
            owned[slot.name] = _alone(slot, mentions)
        for slot in self._units:
            if values and not owned.get(slot.name) and slot.name not in reading.declined:
                owned[slot.name] = _alone(slot, values.unit_mentions(slot))
        lasts = "duration" in self._kinds
        for name, claims in owned.items():
            reading.spans.update((claim.start, claim.end) for claim in claims)
            slot = self._slots[name]
            kept = (
                claims
                if len(claims) < 2
                else standing_claims(around, slot, claims, near, lasts=lasts)
            )
            self._settle(reading, around, slot, kept)
        if values and self._kinds & {"date", "time"}:
            self._from_stretches(reading, values, owned)
        # Where it has a default, that would be used against the user's words.
        reading.unsettled |= {n for n in sharing.undecided if self._slots[n].default is not None}
        for slot in self._defaulted:
            if slot.name not in reading.values and slot.name not in reading.declined:
                spans = sorted(
                    reading.spans | {each[:2] for each in (values.found if values else ())}
                )
                if names_another(around, slot, self._parameters, spans, risky=self._route.risky):
                    reading.unsettled.add(slot.name)
        reading.unsettled -= reading.values.keys()
        return reading

    def _spelt_out(self, text: str, spelling: Spelling) -> Mentions:
        found = {
            n: ms for n, each in self._literals.items() if (ms := each.mentions(text, spelling))
        }
        chosen = [name for name in found if not self._slots[name].pattern]
        if not chosen or (len(found) == 1 and "@" not in text and "//" not in text):
            return found
        # The "month" of "last month" is not also a value of an enum, nor is part of an address.
        every = [m for each in found.values() for m in each if m.end - m.start <= _LONGEST_PHRASE]
        outer = longest(every + [Mention(*each[:2], None) for each in addresses(text)])

        def stands(name: str, mention: Mention) -> bool:
            place = bisect_right(outer, mention.start, key=lambda each: each.start) - 1
            if place < 0 or outer[place].end < mention.end:
                return True
            linked = outer[place].value is None and not self._slots[name].choices
            return linked or (outer[place].start, outer[place].end) == (mention.start, mention.end)

        return found | {name: [m for m in found[name] if stands(name, m)] for name in chosen}

    def _scanned(
        self, around: Surroundings, spelling: Spelling, found: Mentions, now: Callable[[], datetime]
    ) -> Typed | None:
        text, taken, kinds = around.text, [], set(self._kinds)
        for name, mentions in found.items():
            for mention in mentions:
                if self._may_be_part_of_more(name, text, mention):
                    kinds.add("number")
                elif not self._slots[name].pattern or _CODE.fullmatch(
                    text, mention.start, mention.end
                ):
                    taken.append((mention.start, mention.end))
        if not kinds:
            return None
        return Typed(
            scan(text, kinds, now, self._leaning, taken), around, spelling, now, self._timezone
        )

    def _may_be_part_of_more(self, name: str, text: str, mention: Mention) -> bool:
        slot, said = self._slots[name], text[mention.start : mention.end]
        if slot.kind != "other":
            return bool(slot.pattern)
        if slot.pattern:
            return all(letter.isnumeric() or letter in ".,两" for letter in said)
        return said.isdigit()

    @cached_property
    def _leaning(self) -> "Leaning":
        if Surroundings(self._about).holds("PAST"):
            return "past"
        return "coming" if self._route.risky else "near"

    def _with_typed(self, found: Mentions, values: Typed, asked: Collection[str]) -> Mentions:
        text, both = values.around.text, {}
        for name, mentions in found.items():
            checked = [
                values.checked(self._slots[name], m)
                if self._may_be_part_of_more(name, text, m)
                else m
                for m in mentions
            ]
            both[name] = longest(list(filter(None, checked)))
        # An answer need not have the context that a pattern asks for.
        answered = [
            s for n, s in self._slots.items() if s.pattern and n in asked and n not in found
        ]
        for slot in self._typed + answered:
            both[slot.name] = longest(both.get(slot.name, []) + values.mentions(slot))
        return both

    def _drop_unwanted(self, reading: Reading, around: Surroundings, found: Mentions) -> None:
        for name, mentions in found.items() if around.doubts else ():
            judged = standings(around, self._slots[name], mentions, self._parameters.route_terms)
            best = "wanted" if "wanted" in judged else "second best"
            found[name] = []
            for mention, standing in zip(mentions, judged, strict=True):
                if standing == best:
                    found[name].append(mention)
                    continue
                reading.spans.add(mention.span)
                reading.declined.setdefault(name, []).append(mention.value)
                if standing == "compared":
                    reading.unsettled.add(name)

    def _uncontested(self, found: Mentions) -> dict[str, list[Claim]]:
        """The usual request has one code or name for each parameter, and needs no weighing."""
        owned = {}
        for name, mentions in found.items():
            slot = self._slots[name]
            if len(mentions) > 1 or any(m.found for m in mentions) or slot.side:
                return {}
            owned[name] = _alone(slot, mentions)
        spans = [(claim.start, claim.end) for claims in owned.values() for claim in claims]
        return owned if len(set(spans)) == len(spans) else {}

    def _settle(
        self, reading: Reading, around: Surroundings, slot: Slot, claims: list[Claim]
    ) -> None:
        name = slot.name
        if not (said := list(distinct(name, claims).values())):
            return
        values = [value for value, _ in said]
        each_a_request = (
            1 < len(values) <= _LONGEST_LIST
            and (slot.pattern or slot.kind not in ("number", "duration"))
            and not (reading.further or slot.is_flag)
            and is_a_list(around, claims)
        )
        if None in values or not (slot.many or len(values) == 1 or each_a_request):
            if slot.kind == "time" or not all(claim.options[name].weak for claim in claims):
                reading.unsettled.add(name)
            return
        reading.values[name] = values if slot.many else values[0]
        if each_a_request and not slot.many:
            reading.further = [{name: value} for value in values[1:]]
        for value, claim in said:
            reading.cite(name, value, claim.options[name].start, claim.options[name].end)

    def _from_stretches(
        self, reading: Reading, values: Typed, owned: Mapping[str, list[Claim]]
    ) -> None:
        """ "Last month" gives a start and an end, and "from 3 to 5 pm" a duration."""
        periods = [each for each in values.found if each.kind == "period"]
        if self._range and "period" in self._kinds and len(periods) == 1:
            period, said = periods[0], any(slot.name in owned for slot in self._range)
            whole = not values.around.before(
                "FIRST_BEFORE", period.start
            ) and not values.around.before("SECOND_BEFORE", period.start)
            for slot, day in zip(
                self._range,
                period.value if period.value and whole and not said else (),
                strict=False,
            ):
                reading.values[slot.name] = values.written(slot, day)
                reading.cite(slot.name, reading.values[slot.name], period.start, period.end)
        for slot in self._typed:
            if slot.kind == "date" and periods and slot.default is not None:
                reading.unsettled.add(slot.name)
            if slot.kind == "duration" and slot.name not in owned and (stretch := values.stretch()):
                reading.values[slot.name] = values.value(slot, stretch)
                reading.cite(slot.name, reading.values[slot.name], stretch.start, stretch.end)


def _alone(slot: Slot, mentions: list[Mention]) -> list[Claim]:
    return [Claim(*mention.span, {slot.name: mention}, {slot.name: 0}) for mention in mentions]
