"""From a text to a route's values: find mentions, drop unwanted ones, share out, settle."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

from routekit.arguments.assigning.naming import Likeness, Parameters
from routekit.arguments.assigning.sharing import Sharing
from routekit.arguments.finding.background import Background
from routekit.arguments.finding.claims import Claim
from routekit.arguments.finding.finder import Finder, Mentions
from routekit.arguments.finding.mention import Mention
from routekit.arguments.finding.typed import Typed
from routekit.arguments.finding.unwanted import standings
from routekit.arguments.resolving.flags import flag_mentions
from routekit.arguments.resolving.rivals import (
    distinct,
    in_calendar_order,
    is_a_list,
    standing_claims,
)
from routekit.arguments.resolving.unlisted import names_another
from routekit.arguments.slot import Slot
from routekit.core.decision import ValueSource
from routekit.core.table import Route
from routekit.language.normalise import normalise
from routekit.language.spelling import Spelling
from routekit.language.values.found import Earlier
from routekit.language.values.neighbours import Neighbours, term_set

if TYPE_CHECKING:
    from routekit.language.values.calendar import Leaning

_LONGEST_LIST = 8


@dataclass(slots=True)
class Findings:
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
        likeness: Likeness | None,
    ) -> None:
        self._slots, self._risky = slots, route.risky
        said = [route.id.replace("_", " "), route.description, *(k.text for k in route.keywords)]
        about = Neighbours(normalise(". ".join(said)))
        changes = about.holds("MOVE")
        looks_back = about.holds("PAST") or Neighbours(normalise(said[0])).holds("RECORDS")
        looks_back = looks_back or bool(Neighbours(normalise(said[1])).after("RECORDS", 0))
        days = [slot for slot in slots.values() if slot.kind == "date"]
        looks_back = looks_back or (bool(days) and all(slot.says("PAST_NAME") for slot in days))
        leaning: Leaning = "past" if looks_back else "coming" if route.risky else "near"
        words, ahead = term_set(about.text), leaning == "coming"
        self._parameters = Parameters(slots, required, words, changes, ahead, likeness)
        self._finder = Finder(slots, timezone, leaning)
        self._flags = [s for s in slots.values() if s.is_flag and not s.pattern]
        self._defaulted = [s for s in slots.values() if s.default is not None]
        self._units = [s for s in slots.values() if s.names_of_units and s.side != "second"]
        timed = any(slot.kind in ("date", "time") for slot in slots.values())
        self._durations = [
            s for s in slots.values() if (timed or s.kind == "duration") and s.is_a_length
        ]

    def read(
        self,
        typed: str,
        text: str,
        near: Sequence[int],
        asked: Sequence[str],
        now: datetime | None,
        earlier: Earlier | None = None,
    ) -> Findings:
        findings, around = Findings(Spelling(typed, text)), Neighbours(text)
        found, scanned = self._finder.find(around, findings.spelling, asked, now, earlier)
        if not (found or scanned or self._flags or self._defaulted):
            return findings
        background = Background(around)
        found = {n: background.own(self._slots[n], m, risky=self._risky) for n, m in found.items()}
        synonyms = {slot.name: found.pop(slot.name, []) for slot in self._flags}
        self._drop_unwanted(findings, around, found)
        sharing = Sharing(self._parameters, around, background, asked)
        owned = self._uncontested(found) or sharing.shared_out(found)
        for slot in self._flags:
            mentions = flag_mentions(around, slot, self._parameters, synonyms[slot.name], asked)
            owned[slot.name] = _alone(slot, background.own(slot, mentions, risky=self._risky))
        if scanned:
            self._add_implied(owned, scanned, findings.declined)
        for name, claims in owned.items():
            findings.spans.update((claim.start, claim.end) for claim in claims)
            slot, lasts = self._slots[name], bool(self._durations)
            self._settle(
                findings, around, slot, standing_claims(around, slot, claims, near, lasts=lasts)
            )
        for slot in self._defaulted:
            open_ = slot.name not in findings.values and slot.name not in findings.declined
            if open_ and (
                slot.name in sharing.undecided
                or self._doubts_default(slot, findings, around, scanned)
            ):
                findings.unsettled.add(slot.name)
        findings.unsettled -= findings.values.keys()
        return findings

    @property
    def period(self) -> tuple[Slot, Slot] | None:
        return self._finder.period

    def _add_implied(
        self, owned: dict[str, list[Claim]], scanned: Typed, declined: Collection[str]
    ) -> None:
        """$50 gives a currency, "last month" two days, and "from 3 to 5 pm" a duration."""
        implied = {slot: scanned.unit_mentions(slot) for slot in self._units}
        implied |= {slot: scanned.stretch(slot) for slot in self._durations}
        if period := self._finder.period:
            in_calendar_order(scanned.around, owned, *(slot.name for slot in period))
            if not any(owned.get(slot.name) for slot in period):
                ahead = self._parameters.looks_ahead
                implied |= {
                    s: scanned.period_end(s, end, ahead=ahead) for end, s in enumerate(period)
                }
            elif len(starts := owned.get(period[0].name, [])) == 1:
                taken = {claim.start for claims in owned.values() for claim in claims}
                first = starts[0].options[period[0].name]
                implied[period[1]] = scanned.end_after(period[1], first, taken)
        for slot, mentions in implied.items():
            if not owned.get(slot.name) and slot.name not in declined:
                owned[slot.name] = _alone(slot, mentions)

    def _doubts_default(
        self, slot: Slot, findings: Findings, around: Neighbours, scanned: Typed | None
    ) -> bool:
        """Whether the text seems to give another value, which could not be read."""
        found = scanned.found if scanned else ()
        if not slot.choices:
            return slot.kind == "date" and any(each.kind == "period" for each in found)
        spans = sorted(findings.spans | {each[:2] for each in found})
        return names_another(around, slot, self._parameters, spans, risky=self._risky)

    def _drop_unwanted(self, findings: Findings, around: Neighbours, found: Mentions) -> None:
        for name, mentions in found.items() if around.doubts else ():
            judged = standings(around, self._slots[name], mentions, self._parameters.route_terms)
            best = "wanted" if "wanted" in judged else "second best"
            found[name] = []
            for mention, standing in zip(mentions, judged, strict=True):
                if standing == best:
                    found[name].append(mention)
                    continue
                findings.spans.add(mention.span)
                findings.declined.setdefault(name, []).append(mention.value)
                if standing == "compared":
                    findings.unsettled.add(name)

    def _uncontested(self, found: Mentions) -> dict[str, list[Claim]]:
        """The usual request has one code or name for each parameter, and needs no weighing."""
        owned = {}
        for name, mentions in found.items():
            slot = self._slots[name]
            if len(mentions) > 1 or any(m.found for m in mentions) or slot.side:
                return {}
            if slot.choices and self._parameters.changes:
                return {}
            owned[name] = _alone(slot, mentions)
        spans = [(claim.start, claim.end) for claims in owned.values() for claim in claims]
        return owned if len(set(spans)) == len(spans) else {}

    def _settle(
        self, findings: Findings, around: Neighbours, slot: Slot, claims: list[Claim]
    ) -> None:
        name = slot.name
        if not (said := list(distinct(name, claims).values())):
            return
        values = [value for value, _ in said]
        each_a_request = (
            1 < len(values) <= _LONGEST_LIST
            and (slot.pattern or slot.kind not in ("number", "duration"))
            and not (findings.further or slot.is_flag)
            and is_a_list(around, claims)
        )
        if None in values or not (slot.many or len(values) == 1 or each_a_request):
            if slot.kind == "time" or not all(claim.options[name].weak for claim in claims):
                findings.unsettled.add(name)
            return
        findings.values[name] = values if slot.many else values[0]
        if each_a_request and not slot.many:
            findings.further = [{name: value} for value in values[1:]]
        for value, claim in said:
            findings.cite(name, value, claim.options[name].start, claim.options[name].end)


def _alone(slot: Slot, mentions: list[Mention]) -> list[Claim]:
    return [Claim(*mention.span, {slot.name: mention}, {slot.name: 0}) for mention in mentions]
