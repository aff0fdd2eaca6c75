"""A task that an earlier turn began, and what a later turn makes of its arguments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from routekit.arguments.form import Filled, Form
from routekit.arguments.slot import Slot
from routekit.core.table import Route
from routekit.language.normalise import normalise
from routekit.language.spelling import Spelling
from routekit.language.turns.cues import cue
from routekit.language.turns.phrasing import (
    Phrasing,
    Shape,
    content,
    details,
    shape,
    shapes,
    substance,
    words,
)
from routekit.language.values.neighbours import withholds
from routekit.language.words import STOP_WORDS

_EXAMPLES_READ = 50
_EVERY_SHAPE = set[Shape](("time", "code", "name"))
_NUMERAL = re.compile(r"[\d.,]+|[^\x00-\x7f]{1,4}(?<=[一二两三四五六七八九十百千万])")
_COUNTED = re.compile(r" [a-z]+| ?[^\x00-\x7f]")


class Utterance:
    """A turn as it was typed, with its phrasing."""

    def __init__(self, typed: str, normalised: str) -> None:
        self.typed = typed
        self.phrasing = Phrasing(normalised)
        self.readings: dict[tuple[object, ...], Filled] = {}
        """Each stage asks the same of it, and reading values is the costly part."""

    @cached_property
    def bare(self) -> str:
        return Spelling(self.typed, self.phrasing.text).value(*self.phrasing.bare)

    @cached_property
    def as_answer(self) -> tuple[str, str]:
        """As typed and normalised, without the end of "7 is fine"."""
        text = self.phrasing.text
        found = cue("ACCEPTANCE", r"(?<=\w){}\W*$").search(text)
        if found and not (self.phrasing.has("NEGATION") or self.phrasing.assents):
            return Spelling(self.typed, text).typed(0, found.start()), text[: found.start()]
        return self.typed, text

    def means_another(self, filled: Filled) -> bool:
        return Phrasing(self.without(filled)).means_another

    def without(self, filled: Filled, *, units: bool = False) -> str:
        """What the turn says besides the values that were found in it, and its "ok, please"."""
        return self.blanked(filled, units=units)[
            slice(*(self.phrasing.fragment or self.phrasing.core))
        ]

    def blanked(self, filled: Filled, *, units: bool = False) -> str:
        """With spaces for its values and, with `units`, for the word that a number counts."""
        text = self.phrasing.text
        letters = list(text)
        for start, end in filled.spans:
            if (
                units
                and (unit := _COUNTED.match(text, end))
                and _NUMERAL.fullmatch(text, start, end)
            ):
                end = unit.end()
            letters[start:end] = " " * (end - start)
        return "".join(letters)


@dataclass(frozen=True)
class Task:
    route: Route
    form: Form
    arguments: Mapping[str, Any]
    missing: tuple[str, ...] = ()
    awaited: bool = False
    """Whether the turn being read comes straight after a question about a missing value."""
    shown: bool = False
    """Whether it comes straight after "shall I?" about this call."""
    turns: tuple[Utterance, ...] = ()
    """Those that made the task."""
    latest: tuple[str, ...] = ()
    """The parameters that the last of them changed."""
    withheld: tuple[str, ...] = ()
    """The arguments that were given, and that the history has only as a mask."""

    @property
    def is_open(self) -> bool:
        return self.awaited or self.shown

    @property
    def details(self) -> set[str]:
        """Those that the route's own examples ask for."""
        return details(normalise(" ".join(self.route.all_examples[:_EXAMPLES_READ])))

    @property
    def vocabulary(self) -> set[str]:
        """Words about the route itself. Its examples are left out, since they hold values."""
        return content(about(self.route))

    @property
    def parameter_words(self) -> set[str]:
        slots = self.form.slots.values()
        return words(" ".join(f"{slot.label} {slot.description}" for slot in slots))

    @property
    def takes_names(self) -> bool:
        """Whether it may be about a place or a thing, and not only about a code."""
        if self.arguments:
            return set(map(shape, self.arguments.values())) != {"code"}
        slots = self.form.slots.values()
        return not slots or not all(named(slot, "CODE_NAME") for slot in slots)

    def read(self, said: Utterance) -> Filled:
        return self.with_bare_value(said, self._found_in(said))

    def _found_in(self, said: Utterance) -> Filled:
        key = self.route.id, self.awaited, self.shown, self.missing, self.latest, *self.arguments
        if key not in said.readings:
            said.readings[key] = self._values_in(said)
        return said.readings[key]

    def _values_in(self, said: Utterance) -> Filled:
        """A value that fits several parameters goes to the one that was asked about."""
        # A yes or a no is a flag's value only when the flag was asked for.
        changeable = tuple(name for name in self.arguments if not self.form.slots[name].is_flag)
        latest = tuple(name for name in self.latest if name in changeable)
        likely = self.missing[:1] or (latest if self.shown or said.phrasing.amends else ())
        typed, text = said.as_answer if self.is_open else (said.typed, said.phrasing.text)
        earlier = self.arguments if self.is_open or self.missing else {}
        before = " ".join(turn.phrasing.text for turn in self.turns) if self.missing else ""
        filled = self.form.read(typed, text, asked=likely, earlier=earlier, before=before)
        others = self.missing or (changeable if self.shown else ())
        if filled.values.keys() & likely or others in ((), likely):
            return filled
        return self.form.read(typed, text, asked=others, earlier=earlier, before=before)

    def is_answered_by(self, said: Utterance) -> bool:
        """Whether the turn is a value for this task, and nothing else."""
        filled = self._found_in(said)
        if said.phrasing.enquires and (self.missing or self.route.risky):
            return False
        if filled.values or filled.unsettled:
            if self.missing or self.shown:
                return not substance(said.without(filled, units=True)) - self.parameter_words
            labels = " ".join(slot.label for slot in self.form.slots.values())
            return not substance(said.without(filled)) - words(labels)
        slots, bare = self.form.slots, self._bare(said, free=self.awaited)
        closed = (
            slots[n].choices or slots[n].is_flag or shape(v) == "code" for n, v in bare.items()
        )
        return any(closed) or bool(bare and self.shown)

    def is_changed_by(self, said: Utterance) -> bool:
        """Whether the turn gives the call another value, or rules one of its values out."""
        filled, given = self.read(said), self.arguments
        return bool(filled.unsettled) or (
            any(given.get(name) != value for name, value in filled.values.items())
            or any(given.get(name) in values for name, values in filled.declined.items())
        )

    def is_added_to(self, said: Utterance) -> bool:
        """Whether the turn asks for a second call: "and B102?" does, "and for 3 weeks" does not."""
        if not said.phrasing.adds:
            return False
        values = self.read(said).values
        if self.is_open and values and all(self.form.slots[name].many for name in values):
            return False
        if said.phrasing.has("ADDITION"):  # Unless it only gives what the shown call lacks.
            return not (self.shown and values and values.keys().isdisjoint(self.arguments))
        things = (name for name in values if self.form.slots[name].kind == "other")
        return not values or any(self.arguments.get(n, values[n]) != values[n] for n in things)

    def takes_as_text(self, said: Utterance) -> bool:
        """Whether it is the text that was asked for, though it has another route's keyword."""
        phrasing = said.phrasing
        if not (self.awaited and self.route.risky) or phrasing.asks or not self.read(said).values:
            return False
        slot = self.form.slots.get(self.missing[0])
        if not (slot and is_free_text(slot)):
            return False
        if named(slot, "PROSE_NAME"):
            return phrasing.has("SENTENCE") or phrasing.has("SUBJECT")
        return " " in said.bare and said.bare.istitle()

    def with_bare_value(self, said: Utterance, filled: Filled) -> Filled:
        """Adds a value that is given without the context that its pattern asks for, if any."""
        if filled.speaks or not (values := self._bare(said, free=self.awaited)):
            return filled
        return Filled(values, spans=((0, len(said.phrasing.text)),))

    def continued(self, said: Utterance, filled: Filled) -> Filled:
        """`filled`, on top of the earlier arguments that the turn still means."""
        answers = self.is_open or self.missing or said.phrasing.amends
        filled = self.with_bare_value(said, self._found_in(said) if answers else filled)
        return self._beneath(filled, self._stale_shapes(said, filled))

    def shared_with(self, said: Utterance, filled: Filled) -> Filled:
        """The same, for a later request in the text that began this task."""
        if said.means_another(filled):
            return filled
        return self._beneath(filled, self._unrecognised(said, filled))

    def _beneath(self, filled: Filled, stale: set[Shape]) -> Filled:
        # The call is shown again, so a word that is none of its choices need not drop one.
        again = self.shown and stale != _EVERY_SHAPE and filled.speaks
        kept = {
            name: value
            for name, value in self.arguments.items()
            if (shape(value) not in stale or (again and self.form.slots[name].choices))
            and name not in filled.unsettled
            and value not in filled.declined.get(name, ())
        }
        values = self.form.valid(kept, filled.values)
        if stale == _EVERY_SHAPE:
            return replace(filled, values=values)
        # Leaving out an optional value in silence would make another call than was meant.
        lost = {*self.withheld, *(self.arguments if self.is_open else ())} - values.keys()
        lost |= set(self.missing) - values.keys() if not filled.declined else set()
        optional = lost - filled.declined.keys()
        return replace(filled, values=values, unsettled=filled.unsettled | optional)

    def _stale_shapes(self, said: Utterance, filled: Filled) -> set[Shape]:
        phrasing, slots = said.phrasing, self.form.slots
        replaced = any(
            self.arguments.get(name, value) not in (value, slots[name].default)
            and shape(value) != "time"
            and not (self.is_open and slots[name].kind != "other")
            for name, value in filled.values.items()
        )
        another, answers = said.means_another(filled), self.is_answered_by(said)
        if self.awaited and not replaced and (filled.values or not another):
            return set()
        if (self.shown or self.missing) and answers and not self.is_added_to(said):
            return set()
        corrects = self.is_open and phrasing.amends
        anew = any(normalise(keyword.text) in phrasing.text for keyword in self.route.keywords)
        anew = anew or phrasing.asks or phrasing.adds or another
        corrects = corrects or (self.shown and not anew)
        leans = phrasing.fragment or phrasing.refers_back or answers or corrects
        if (another and not (corrects and filled.values)) or (replaced and not leans):
            return _EVERY_SHAPE
        same_call = corrects or phrasing.opens_with_yes or (filled.values and not replaced)
        if self.shown and same_call and not self.is_added_to(said):
            return self._unrecognised(said, filled)
        if self.route.risky and not self.missing and (replaced or not leans):
            return _EVERY_SHAPE
        return self._unrecognised(said, filled)

    def _unrecognised(self, said: Utterance, filled: Filled) -> set[Shape]:
        """The kinds of value that the turn may hold in a form that no pattern finds. Earlier
        ones are then dropped: better to ask for the city than to answer 那巴黎呢 about 北京."""
        phrasing, known = said.phrasing, self.vocabulary | self.parameter_words
        if self.is_open:
            known |= {w for t in self.turns for w in content(t.phrasing.text) if not w.isdigit()}
        possible = shapes(said.without(filled, units=True), known)
        explained = phrasing.refers_back or "name" in map(shape, filled.values.values())
        return possible - {"name"} if explained else possible

    def _bare(self, said: Utterance, *, free: bool) -> dict[str, Any]:
        """The parameter that the whole turn is a value for. `free` admits unpatterned text."""
        phrasing = said.phrasing
        if withholds(phrasing.text):
            return {}
        slots = self.form.slots
        lacking = [slots[name] for name in self.missing if name in slots]
        text = phrasing.text[slice(*phrasing.bare)]
        # "The name is Sam" says what it answers, so it may come after a detour.
        label = words(phrasing.text[phrasing.core[0] : phrasing.bare[0]]) - STOP_WORDS
        free = free or any(label & words(slot.label) for slot in lacking)
        # Typed parameters first: any text would do for the others.
        for slot in sorted(lacking, key=lambda slot: not slot.pattern and "string" in slot.types):
            if values := self._as_value(slot, _answer(slot, said, text, free=free)):
                return values
        if self.shown and phrasing.renames:
            texts = [n for n in self.arguments if n in slots and is_free_text(slots[n])]
            if len(texts) == 1 and (phrasing.is_a_name or named(slots[texts[0]], "PROSE_NAME")):
                return self._as_value(slots[texts[0]], said.bare)
        if not phrasing.closes and (phrasing.fragment or shape(text) == "code"):
            rivals = [
                slots[name]
                for name, old in self.arguments.items()
                if name in slots and _may_replace(slots[name], old, said.bare, text)
            ]
            if len(rivals) == 1:
                return self._as_value(rivals[0], said.bare)
        return {}

    def _as_value(self, slot: Slot, typed: str | None) -> dict[str, Any]:
        return {} if typed is None else self.form.answer(slot.name, typed)


def _answer(slot: Slot, said: Utterance, text: str, *, free: bool) -> str | None:
    """The part of the turn that answers a question about this parameter, if it is an answer."""
    phrasing = said.phrasing
    if slot.types == {"boolean"} or slot.choices:
        return ("true" if slot.is_flag and phrasing.assents else said.bare) if free else None
    if phrasing.closes:
        return None
    if slot.kind == "number":
        return None if phrasing.enquires else said.bare
    if named(slot, "CODE_NAME") or (slot.pattern and shape(text) == "code"):
        code = shape(text) == "code" and text.isascii() and " " not in text
        return said.bare if code and (slot.fits(text) or not slot.pattern) else None
    if not free:
        return None
    if named(slot, "PROSE_NAME"):
        # A question in place of a reason or a message is a change of topic.
        return None if phrasing.asks and not named(slot, "QUERY_NAME") else said.typed.strip()
    if named(slot, "ADDRESS_NAME") and not slot.pattern and shape(text) == "code":
        return None if phrasing.enquires else said.bare
    return said.bare if phrasing.is_a_name and (slot.fits(text) or not slot.pattern) else None


def about(route: Route) -> str:
    """What the table says of the route, normalised."""
    texts = [route.id.replace("_", " "), route.description, *(k.text for k in route.keywords)]
    return normalise(" ".join(texts))


def is_free_text(slot: Slot) -> bool:
    return slot.kind == "other" and not (slot.choices or slot.is_flag or slot.shape or slot.pattern)


def named(slot: Slot, name: str) -> bool:
    return bool(cue(name).search(slot.label))


def _may_replace(slot: Slot, old: Any, typed: str, text: str) -> bool:
    if shape(old) != shape(text) or slot.choices or text.startswith(("the ", "my ", "a ")):
        return False
    if slot.pattern:
        return slot.fits(text) and (shape(text) != "name" or bool(content(text)))
    # With no pattern, only a value that is written like the old one.
    return _outline(str(old)) == _outline(typed) and typed.isascii() and not typed.islower()


def _outline(value: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", value)))
