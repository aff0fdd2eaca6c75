"""Every mention in a text, for each of a route's parameters."""

import re
from bisect import bisect_right
from collections.abc import Collection, Mapping
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from routekit.arguments.finding.claims import TIMED
from routekit.arguments.finding.literals import Literals, longest
from routekit.arguments.finding.mention import Mention
from routekit.arguments.finding.typed import Typed
from routekit.arguments.slot import Slot
from routekit.core.clock import local_now
from routekit.language.spelling import Spelling
from routekit.language.values.found import Earlier, Kind
from routekit.language.values.neighbours import Neighbours
from routekit.language.values.scan import addresses, scan

if TYPE_CHECKING:
    from routekit.language.values.calendar import Leaning

Mentions = dict[str, list[Mention]]

_LONGEST_PHRASE = 40
_CODE = re.compile("[!-~]+")


class Finder:
    def __init__(self, slots: Mapping[str, Slot], timezone: str | None, leaning: "Leaning") -> None:
        self._slots, self._timezone, self._leaning = slots, timezone, leaning
        self._literals = {n: each for n, s in slots.items() if (each := Literals(s)).possible}
        self._typed = [s for s in slots.values() if s.kind != "other" and not s.pattern]
        self._kinds: set[Kind] = {slot.kind for slot in slots.values()} - {"other"}
        days = {slot.side: slot for slot in self._typed if slot.kind == "date"}
        self.period: tuple[Slot, Slot] | None = None
        """The parameters for a first and a last day, as against an old and a new one."""
        if {"first", "second"} <= days.keys() and not days["second"].says("TOTAL_NAME"):
            self.period = days["first"], days["second"]
            self._kinds.add("period")

    def find(
        self,
        around: Neighbours,
        spelling: Spelling,
        asked: Collection[str],
        now: datetime | None,
        earlier: Earlier | None,
    ) -> tuple[Mentions, Typed | None]:
        """The text is scanned for numbers and dates only if a parameter could take one."""
        text, kinds, taken = around.text, self._wanted(asked, around.text), []
        found = self._spelt_out(text, spelling)
        for name, mentions in found.items():
            for mention in mentions:
                span = mention.start, mention.end
                if self._may_be_part_of_more(name, text, mention):
                    kinds.add("number")
                elif not self._slots[name].pattern or _CODE.fullmatch(text, *span):
                    taken.append(span)
        if not kinds:
            return found, None
        clock = cache(lambda: local_now(now, self._timezone))
        scanned = scan(text, kinds, clock, self._leaning, taken, earlier)
        typed = Typed(scanned, around, spelling, clock, self._timezone)
        return self._with_typed(found, typed, asked), typed

    def _wanted(self, asked: Collection[str], text: str) -> set[Kind]:
        """In answer to "what time?", "at 8" is no number. To "which court?", 5号 is no day."""
        brief = Neighbours(text).is_("BARE_LABEL", 0, len(text))
        kinds = {self._slots[name].kind for name in asked if name in self._slots}
        if brief and kinds == {"number"} and self._slots[next(iter(asked))].is_a_label:
            return kinds
        return self._kinds - {"number"} if kinds and kinds <= set(TIMED) else set(self._kinds)

    def _spelt_out(self, text: str, spelling: Spelling) -> Mentions:
        found = {name: each.mentions(text, spelling) for name, each in self._literals.items()}
        found = {name: mentions for name, mentions in found.items() if mentions}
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

    def _may_be_part_of_more(self, name: str, text: str, mention: Mention) -> bool:
        slot, said = self._slots[name], text[mention.start : mention.end]
        if slot.kind != "other":
            return bool(slot.pattern)
        if slot.pattern:
            return all(letter.isnumeric() or letter in ".,两" for letter in said)
        return said.isdigit()

    def _with_typed(self, found: Mentions, typed: Typed, asked: Collection[str]) -> Mentions:
        def checked(name: str, mention: Mention) -> Mention | None:
            doubtful = self._may_be_part_of_more(name, typed.around.text, mention)
            return typed.checked(self._slots[name], mention) if doubtful else mention

        both = {name: [c for m in each if (c := checked(name, m))] for name, each in found.items()}
        # An answer need not have the context that a pattern asks for.
        answered = [
            s for n, s in self._slots.items() if s.pattern and n in asked and n not in found
        ]
        for slot in self._typed + answered:
            both[slot.name] = both.get(slot.name, []) + typed.mentions(slot)
        return {name: longest(mentions) for name, mentions in both.items()}
