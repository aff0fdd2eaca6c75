"""A task that an earlier turn began, and what a later turn makes of its arguments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from routekit.core.table import Route
from routekit.language.normalise import normalise
from routekit.language.spelling import Spelling
from routekit.language.turns.cues import cue
from routekit.language.turns.wording import Shape, Wording, content, details, shape, shapes
from routekit.language.values.wording import withholds
from routekit.matching.arguments.form import Filled, Form
from routekit.matching.arguments.slot import Slot

_EXAMPLES_READ = 50


class Utterance:
    """A turn as it was typed, with its wording."""

    def __init__(self, typed: str, normalised: str) -> None:
        self.typed = typed
        self.wording = Wording(normalised)

    @cached_property
    def bare(self) -> str:
        return Spelling(self.typed, self.wording.text).value(*self.wording.bare)

    def means_another(self, filled: Filled) -> bool:
        return Wording(self.without(filled)).means_another

    def without(self, filled: Filled) -> str:
        """What the turn says besides the values that were found in it."""
        letters = list(self.wording.text)
        for start, end in filled.spans:
            letters[start:end] = " " * (end - start)
        return "".join(letters[slice(*(self.wording.fragment or self.wording.core))])


@dataclass(frozen=True)
class Task:
    route: Route
    form: Form
    arguments: Mapping[str, Any]
    missing: tuple[str, ...] = ()
    awaited: bool = False
    """Whether the turn being read comes straight after a question about this task."""

    @property
    def details(self) -> set[str]:
        """Those that the route's own examples ask for."""
        return details(normalise(" ".join(self.route.all_examples[:_EXAMPLES_READ])))

    @property
    def vocabulary(self) -> set[str]:
        """Words about the route itself. Its examples are left out, since they hold values."""
        route = self.route
        texts = [route.id.replace("_", " "), route.description, *(k.text for k in route.keywords)]
        return content(normalise(" ".join(texts)))

    @property
    def takes_names(self) -> bool:
        """Whether it may be about a place or a thing, and not only about a code."""
        if self.arguments:
            return set(map(shape, self.arguments.values())) != {"code"}
        return (
            not all(_named(slot, "CODE_NAME") for slot in self.form.slots.values())
            or not self.form.slots
        )

    def read(self, said: Utterance) -> Filled:
        return self.with_bare_value(said, self._found_in(said))

    def _found_in(self, said: Utterance) -> Filled:
        return self.form.read(said.typed, said.wording.text, asked=self.missing)

    def is_answered_by(self, said: Utterance) -> bool:
        """Whether the turn is a value for this task, and nothing else."""
        filled = self._found_in(said)
        if said.wording.enquires and (self.missing or self.route.risky):
            return False
        if filled.values or filled.unsettled:
            names = content(" ".join(self.form.slots).replace("_", " "))
            return not content(said.without(filled)) - names
        bare = self._bare(said, free=self.awaited)
        return any(self.form.slots[n].choices or shape(v) == "code" for n, v in bare.items())

    def with_bare_value(self, said: Utterance, filled: Filled) -> Filled:
        """Adds a value that is given without the context that its pattern asks for, if any."""
        if filled.speaks or not (values := self._bare(said, free=self.awaited)):
            return filled
        return Filled(values, spans=((0, len(said.wording.text)),))

    def continued(self, said: Utterance, filled: Filled) -> Filled:
        """`filled`, on top of the earlier arguments that the turn still means."""
        filled = self.with_bare_value(said, self._found_in(said) if self.awaited else filled)
        return self._beneath(filled, self._stale_shapes(said, filled))

    def shared_with(self, said: Utterance, filled: Filled) -> Filled:
        """The same, for a later request in the text that began this task."""
        if said.means_another(filled):
            return filled
        return self._beneath(filled, self._unrecognised(said, filled))

    def _beneath(self, filled: Filled, stale: set[Shape]) -> Filled:
        kept = {
            name: value
            for name, value in self.arguments.items()
            if shape(value) not in stale
            and name not in filled.unsettled
            and value not in filled.declined.get(name, ())
        }
        return replace(filled, values=self.form.valid(kept, filled.values))

    def _stale_shapes(self, said: Utterance, filled: Filled) -> set[Shape]:
        wording, everything = said.wording, set[Shape](("time", "code", "name"))
        replaced = any(
            self.arguments.get(name, value) not in (value, self.form.slots[name].default)
            and shape(value) != "time"
            for name, value in filled.values.items()
        )
        another = said.means_another(filled)
        if self.awaited and not replaced and (filled.values or not another):
            return set()
        leans = wording.fragment or wording.refers_back or self.is_answered_by(said)
        if another or (replaced and not leans):
            return everything
        if self.route.risky and not self.missing and (replaced or not leans):
            return everything
        return self._unrecognised(said, filled)

    def _unrecognised(self, said: Utterance, filled: Filled) -> set[Shape]:
        """The kinds of value that the turn may hold in a form that no pattern finds. Earlier
        ones are then dropped: better to ask for the city than to answer 那巴黎呢 about 北京."""
        wording = said.wording
        possible = shapes(said.without(filled), self.vocabulary)
        explained = wording.refers_back or "name" in map(shape, filled.values.values())
        return possible - {"name"} if explained else possible

    def _bare(self, said: Utterance, *, free: bool) -> dict[str, Any]:
        """The parameter that the whole turn is a value for. `free` admits unpatterned text."""
        wording = said.wording
        if withholds(wording.text):
            return {}
        slots = self.form.slots
        lacking = [slots[name] for name in self.missing if name in slots]
        text = wording.text[slice(*wording.bare)]
        # Typed parameters first: any text would do for the others.
        for slot in sorted(lacking, key=lambda slot: not slot.pattern and "string" in slot.types):
            if values := self._as_value(slot, _answer(slot, said, text, free=free)):
                return values
        if not wording.closes and (wording.fragment or shape(text) == "code"):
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
    wording = said.wording
    if slot.types == {"boolean"} or slot.choices:
        return said.bare if free else None
    if wording.closes:
        return None
    if slot.kind == "number":
        return None if wording.enquires else said.bare
    if _named(slot, "CODE_NAME") or (slot.pattern and shape(text) == "code"):
        code = shape(text) == "code" and text.isascii() and " " not in text
        return said.bare if code and (slot.fits(text) or not slot.pattern) else None
    if not free:
        return None
    if _named(slot, "PROSE_NAME"):
        # A question in place of a reason or a message is a change of topic.
        return None if wording.asks and not _named(slot, "QUERY_NAME") else said.typed.strip()
    if _named(slot, "ADDRESS_NAME") and not slot.pattern and shape(text) == "code":
        return None if wording.enquires else said.bare
    return said.bare if wording.is_a_name and (slot.fits(text) or not slot.pattern) else None


def _named(slot: Slot, name: str) -> bool:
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
