"""All the parameters of a route: what a text gives for them, and what is still lacking."""

from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from typing import Any, Self

from routekit.arguments.assigning.naming import Likeness
from routekit.arguments.reader import Reader
from routekit.arguments.slot import Slot
from routekit.core.decision import ValueSource
from routekit.core.table import Route
from routekit.language.clauses import Span
from routekit.language.normalise import normalise
from routekit.language.values.neighbours import withholds
from routekit.table.fields.parameters import argument_errors
from routekit.table.fields.subschemas import applicable

_MOST_VALUES = 200
_ANNOTATIONS = ("title", "description", "default", "examples")


@dataclass(frozen=True, slots=True)
class Filled:
    values: Mapping[str, Any] = field(default_factory=dict)
    """Valid, though perhaps not complete."""
    unsettled: frozenset[str] = frozenset()
    """Parameters for which the text gives an invalid value, or rival ones."""
    declined: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The values that the text negates."""
    further: tuple[Mapping[str, Any], ...] = ()
    """For "A1001 and A2002", what differs in each request after the first."""
    spans: tuple[Span, ...] = ()
    """Where the text speaks of any of these."""
    sources: tuple[tuple[Any, ValueSource], ...] = ()
    """Each value, or item of one, with the words that it was read from."""

    @property
    def speaks(self) -> bool:
        return bool(self.values or self.unsettled or self.declined)

    def sources_of(self, arguments: Mapping[str, Any]) -> tuple[ValueSource, ...]:
        """Of those arguments that this text gave."""
        return tuple(
            source
            for value, source in self.sources
            if (given := arguments.get(source.name)) == value
            or (type(given) is list and value in given)
        )

    def as_one_request(self) -> "Filled":
        """With a list of values taken as rivals."""
        listed = {name for change in self.further for name in change}
        values = {name: value for name, value in self.values.items() if name not in listed}
        return replace(self, values=values, unsettled=self.unsettled | listed, further=())


_NOTHING = Filled()


class Form:
    """Safe to share between threads."""

    def __init__(
        self, route: Route, timezone: str | None = None, likeness: Likeness | None = None
    ) -> None:
        self._schema = schema = route.parameters or {}
        parts = applicable(schema, [schema])
        alternatives = [
            each for part in parts for each in (*part.get("anyOf", ()), *part.get("oneOf", ()))
        ]
        alternatives += [part.get(word) for part in parts for word in ("if", "then", "else")]
        alternatives += [e for part in parts for e in part.get("dependentSchemas", {}).values()]
        optional = {id(part) for part in applicable(schema, alternatives)}
        required = [n for p in parts if id(p) not in optional for n in p.get("required", ())]
        self._required = tuple(dict.fromkeys(required))
        self._alternatives = [p["required"] for p in parts if id(p) in optional and "required" in p]
        names = [name for part in parts for name in part.get("properties", ())]
        self.slots = {
            name: Slot(name, schema, route.extract.get(name), route.synonyms.get(name))
            for name in dict.fromkeys([*names, *required, *route.extract])
        }
        self._defaults = {n: s.default for n, s in self.slots.items() if s.default is not None}
        if (route.handler or {}).get("http", {}).get("method") == "PATCH":
            self._defaults = {}  # One would overwrite a field that nobody mentioned.
        self._times = {name for name, slot in self.slots.items() if slot.kind == "time"}
        self._free_text = _free_text(schema)
        self._reader = Reader(route, self.slots, self._required, timezone, likeness)
        self._now: datetime | None = None

    def at(self, now: datetime | None) -> Self:
        """The same form, with relative dates counted from `now` in place of the present."""
        if now is self._now:
            return self
        form = copy(self)
        form._now = now
        return form

    def read(
        self,
        typed: str,
        normalised: str | None = None,
        near: Sequence[int] = (),
        asked: Sequence[str] = (),
        earlier: Mapping[str, Any] = {},
        before: str = "",
    ) -> Filled:
        """A request, or a reply such as "make it 5". Of rival values, one in the same clause as a
        position in `near` (sorted) wins. `asked` are the parameters that the user was just asked
        for, which get a value that would fit others too. `earlier` are the arguments that the
        reply adds to or amends, and `before` is the text of the turns that gave them."""
        text = normalise(typed) if normalised is None else normalised
        part = None
        if before and self._times.intersection(asked) and self._times.isdisjoint(earlier):
            from routekit.language.values.moments import last_day_part

            part = last_day_part(before)
        if earlier or part:
            from routekit.arguments.amending import read_reply

            read = read_reply(
                lambda likely, known: self._reader.read(
                    typed, text, (), likely, self._now, known._replace(part=part)
                ),
                text,
                self.slots,
                self._reader.period,
                asked,
                earlier,
            )
        else:
            read = self._reader.read(typed, text, near, asked, self._now)
        if not (read.spans or read.unsettled):
            return _NOTHING
        valid = self.valid(read.values)
        unsettled = read.unsettled | (read.values.keys() - valid.keys())
        unsettled |= {name for change in read.further if not self.valid(change) for name in change}
        further, spans = tuple(read.further), tuple(sorted(read.spans))
        filled = Filled(
            valid, frozenset(unsettled), read.declined, further, spans, tuple(read.sources)
        )
        # With two lists, which value goes with which is not known.
        return filled.as_one_request() if unsettled else filled

    def answer(self, name: str, typed: str) -> dict[str, Any]:
        """A whole reply as this parameter's value, for one that `read` finds nothing in. Empty if
        it is not valid, or withholds the value as "no idea" does."""
        slot = self.slots[name]
        value = slot.convert(typed)
        if value is None or (value == typed and not slot.choices and withholds(normalise(typed))):
            return {}
        return self.valid({name: [value] if slot.many else value})

    def valid(self, values: Mapping[str, Any], base: Mapping[str, Any] = {}) -> dict[str, Any]:
        """`base`, which is valid, with as many of `values` as leave it so."""
        values = {n: v for n, v in values.items() if v is not None and n not in base}
        # Importing jsonschema takes longer than all the rest of a command that a rule decides.
        free = all(
            name in self._free_text and isinstance(value, str) and value.isprintable()
            for name, value in values.items()
        )
        return {**base, **values} if free else valid_beside(self._schema, values, base)

    def complete(
        self, values: Mapping[str, Any], filled: Filled
    ) -> tuple[dict[str, Any], tuple[str, ...]]:
        """`values` with the defaults that the text does not contradict, and what is missing."""
        defaults = {
            name: deepcopy(default)
            for name, default in self._defaults.items()
            if name not in filled.unsettled and default not in filled.declined.get(name, ())
        }
        arguments = self.valid(defaults, values) if defaults else dict(values)
        wanted = [*self._required, *sorted(filled.unsettled)]
        missing = [name for name in dict.fromkeys(wanted) if name not in arguments]
        if self._alternatives and not missing and argument_errors(self._schema, arguments):
            lacking = ([n for n in each if n not in arguments] for each in self._alternatives)
            missing = min(filter(None, lacking), key=len, default=[])
        return arguments, tuple(missing)


def valid_beside(
    schema: Mapping[str, Any] | None, values: Mapping[str, Any], base: Mapping[str, Any]
) -> dict[str, Any]:
    """`base`, with as many of the other `values` as are valid beside it."""
    others = {name: value for name, value in values.items() if name not in base}
    kept = dict(base)
    if not argument_errors(schema, kept | others, partial=True):
        return kept | others
    for name, value in islice(others.items(), _MOST_VALUES):
        if not argument_errors(schema, kept | {name: value}, partial=True):
            kept[name] = value
    return kept


def _free_text(schema: Mapping[str, Any]) -> set[str]:
    """The parameters for which any text is valid, whatever the others are."""
    if not schema.keys() <= {
        *_ANNOTATIONS,
        "type",
        "properties",
        "required",
        "additionalProperties",
    }:
        return set()
    return {
        name
        for name, part in schema.get("properties", {}).items()
        if isinstance(part, Mapping)
        and part.keys() <= {*_ANNOTATIONS, "type"}
        and part.get("type") == "string"
    }
