"""One parameter of a route: what its schema, name and description say that it takes."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Literal

from routekit.language.normalise import normalise
from routekit.language.values.found import Found, Kind
from routekit.language.values.neighbours import Neighbours, listed, term_set, truth
from routekit.language.values.units import PERCENT, SYSTEMS, Unit, converted
from routekit.matching.keywords import phrase_key
from routekit.matching.patterns import for_normalised
from routekit.table.fields.parameters import listed_values, parameter_parts, spelt, types_of
from routekit.table.fields.patterns import compile_pattern
from routekit.table.fields.subschemas import applicable

Side = Literal["first", "second"]
"""An end of a change, a journey or a range."""

_FORMATS: Mapping[str, Kind] = {
    "date": "date",
    "time": "time",
    "date-time": "instant",
    "duration": "duration",
    "email": "email",
    "idn-email": "email",
    "uri": "uri",
    "url": "uri",
    "iri": "uri",
}
_LAYOUTS = {"date": "%Y-%m-%d", "time": "%H:%M:%S"}
_NAMES: Mapping[str, Kind] = {"email": "email", "email address": "email", "url": "uri"}
# Many tools give a layout in words, in place of `format`.
_LAYOUT = re.compile(
    r"(?:yyyy([-/])mm\1dd|mm/dd/yyyy|dd/mm/yyyy)(?:[ t]hh:mm(?::ss)?)?+(?![a-z:+.]\w|z)"
    r"|(?<!dd.)hh:mm(?::ss)?"
)
_FIELDS = {"hh:mm": "%H:%M", "yyyy": "%Y", "mm": "%m", "dd": "%d", "ss": "%S", "t": "T"}
_SAMPLES = {"yyyy-mm-dd": "2027-11-23", "hh:mm": "13:45", "hh:mm:ss": "13:45:00"}
_BRACKET = re.compile(r"\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\((?:\?P?<\w+>|\?)?|\)")
_DESCRIPTION_READ = 300


class Slot:
    def __init__(
        self,
        name: str,
        root: Mapping[str, Any],
        extract: str | None = None,
        synonyms: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.name = name
        outer = parts = parameter_parts(root, name)
        self.default = _first(parts, "default")
        self.many = types_of(parts) == {"array"}
        if self.many:
            parts = applicable(root, [part.get("items") for part in parts])
        self._parts, self._siblings = parts, root.get("properties", ())
        self.types = types_of(parts)
        self.label = _words(name)
        """The name, as words."""
        described = (_first([*outer, *parts], key) or "" for key in ("title", "description"))
        self.description = normalise(" ".join(described)[:_DESCRIPTION_READ])
        values = listed_values(root, name)
        self.is_flag = bool(values) and all(isinstance(value, bool) for value in values)
        self.synonyms = {
            choice_key(word): value
            for value in values
            for word in (synonyms or {}).get(spelt(value), ())
        }
        self.choices = {} if self.is_flag else self.synonyms | {choice_key(v): v for v in values}
        self.pattern = extract and for_normalised(extract)
        """The route's `extract` pattern."""
        self.shape: str | None = _first(parts, "pattern")
        """The schema's `pattern`."""
        self.layout: str | None = None
        """For `strftime`, where a date or time is not written as its `format` has it."""
        self.kind = self._kind()

    def _kind(self) -> Kind:
        if self.choices:
            return "other" if any(isinstance(v, str) for v in self.choices.values()) else "number"
        if self.types & {"integer", "number"} and not self.shape:
            return "number"
        if self.types - {"string"}:
            return "other"
        stated = _FORMATS.get(str(_first(self._parts, "format")))
        if not self.pattern and (layout := self._layout(stated)):
            self.layout = re.sub("|".join(_FIELDS), lambda field: _FIELDS[field[0]], layout)
            return "time" if layout[0] == "h" else "instant" if "h" in layout else "date"
        named = (kind for end, kind in _NAMES.items() if f" {self.label}".endswith(f" {end}"))
        return stated or ("other" if self.pattern or self.shape else next(named, "other"))

    def _layout(self, stated: Kind | None) -> str | None:
        if self.shape and stated in (None, "time") and not self.allows("1345"):
            fitting = (
                layout
                for layout, sample in _SAMPLES.items()
                if self.allows(sample) and not self.allows("a" + sample[1:])
            )
            return next(fitting, None)
        written = None if stated or self.shape else _LAYOUT.search(self.description)
        return written[0] if written else None

    @cached_property
    def name_terms(self) -> frozenset[str]:
        verbs = [self.label[: each.start()] for each in Neighbours(self.label).all("PARTICLE")]
        return term_set(" ".join([self.label, *verbs])) - _empty_terms()

    @cached_property
    def description_terms(self) -> frozenset[str]:
        # What follows the first sentence is mostly examples and defaults.
        opening = re.split(r"\. |[;。]|such as|e\.g|default|例如|默认", self.description)[0]
        return term_set(opening) - _empty_terms()

    def says(self, words: str) -> bool:
        """Whether its name or description holds the wording of this name."""
        return any(Neighbours(text).holds(words) for text in (self.label, self.description))

    @cached_property
    def is_a_label(self) -> bool:
        """Whether a number for it names a thing, and measures nothing."""
        return self.says("LABEL_NAME") and not self.says("COUNT_NAME")

    @cached_property
    def is_a_length(self) -> bool:
        """Whether it says how long something lasts."""
        if self.kind != "number":
            return self.kind == "duration" and not self.pattern
        timed = self.unit and self.unit.dimension == "time"
        return bool(timed) and self.says("LENGTH_NAME")

    @cached_property
    def is_a_year(self) -> bool:
        return Neighbours(self.label).holds("YEAR_NAME")

    @cached_property
    def side(self) -> Side | None:
        if self.kind in ("date", "time", "instant") and (side := self._side_in_time()):
            return side
        for text in map(Neighbours, (self.label, self.description)):
            sides: list[tuple[int, Side]] = [(m.start(), "first") for m in text.all("FIRST_NAME")]
            sides += [(match.start(), "second") for match in text.all("SECOND_NAME")]
            # "The day that the new plan starts" is a start.
            if self.kind in ("date", "time", "instant") and len({side for _, side in sides}) > 1:
                sides = [each for each in sides if not text.after("TOTAL_NAME", each[0])] or sides
            if sides:
                return min(sides)[1]
        return None

    def _side_in_time(self) -> Side | None:
        # A flight departs first and a guest arrives first, which the order of the two shows.
        ends = [n for n in self._siblings if Neighbours(_words(n)).holds("EITHER_END_NAME")]
        if len(ends) == 2 and self.name in ends:
            return "first" if self.name == ends[0] else "second"
        name = Neighbours(self.label)
        if name.holds("EARLIEST_BEFORE") or (self.kind == "date" and name.holds("STAY_NAME")):
            return "first"
        return "second" if name.holds("LATEST_BEFORE") else None

    @cached_property
    def unit(self) -> Unit | None:
        """The unit that a number is in or, failing that, what it measures."""
        from routekit.language.values.quantities import unit_named

        unit = unit_named(self.label, self.description)
        return unit or (PERCENT if self._bounds == (0, 100) else None)

    @cached_property
    def names_of_units(self) -> dict[Unit, str]:
        """If the parameter is a currency or a scale: its value for each unit that it knows."""
        values = [v for v in (*self.choices.values(), self.default) if isinstance(v, str)]
        if self.pattern or not any(value.lower() in SYSTEMS for value in values):
            return {}
        known = {SYSTEMS[value.lower()]: value for value in values if value.lower() in SYSTEMS}
        if not self.choices and self.default.isupper():
            return {unit: unit.system for unit in SYSTEMS.values() if unit.dimension == "money"}
        return known

    @cached_property
    def _bounds(self) -> tuple[Any, Any]:
        return _first(self._parts, "minimum"), _first(self._parts, "maximum")

    def within_bounds(self, value: Any) -> bool:
        low, high = self._bounds
        if not isinstance(value, int | float):
            return value is not None
        return (low is None or low <= value) and (high is None or value <= high)

    def allows(self, value: str) -> bool:
        """Whether the schema's `pattern` does."""
        return not self.shape or bool(compile_pattern(self.shape, ignore_case=False).search(value))

    def fits(self, normalised: str) -> bool:
        """Whether this is the value that `extract` captures, given without its context."""
        if not self.pattern:
            return False
        return bool(compile_pattern(_first_group(self.pattern)).fullmatch(normalised))

    def convert(self, typed: str) -> Any:
        """One value of the parameter's type, from a text that is nothing else. Or None."""
        if self.kind not in ("number", "other"):
            return None
        if self.types == {"string"} and not self.choices:
            return typed
        text = normalise(typed)
        if (key := choice_key(text)) in (known := self.synonyms | self.choices):
            return known[key]
        if self.kind == "number":
            from routekit.language.values.quantities import whole_number

            if (found := whole_number(text)) and (value := self.amount(found)) is not None:
                return value
        if "boolean" in self.types and (value := truth(text)) is not None:
            return value
        return typed if "string" in self.types or not self.types else None

    def moment(self, value: Any) -> datetime | None:
        """A date or a time that it was given, read back."""
        try:
            return datetime.strptime(str(value), self.layout or _LAYOUTS[self.kind])
        except ValueError:
            return None

    def written(self, moment: datetime) -> str:
        return moment.strftime(self.layout or _LAYOUTS[self.kind])

    def amount(self, found: Found, *, as_said: bool = False) -> Any:
        """The number in the parameter's unit and type, or None."""
        value = found.value if as_said or found.value is None else self._in_own_unit(found)
        if value is None or abs(value) > 1e30:
            return None
        if value.denominator == 1:
            return int(value)
        return None if "integer" in self.types and "number" not in self.types else float(value)

    def _in_own_unit(self, found: Found) -> Fraction | None:
        value: Fraction = found.value
        if PERCENT in found.units and self._bounds[1] == 1:
            return value / 100
        for said in found.units:
            if self.unit and said.dimension == self.unit.dimension:
                return converted(value, said, self.unit)
        if len(found.units) == 1 and found.units[0].dimension == "money":
            return converted(value, found.units[0], Unit("money"))
        # The m of 5m may also be a million.
        return None if len(found.units) > 2 else value


def _words(name: str) -> str:
    return normalise(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name))


def choice_key(choice: Any) -> str:
    return phrase_key(normalise(str(choice).replace("_", " ")))


@cache
def _empty_terms() -> frozenset[str]:
    return term_set(" ".join(listed("EMPTY_NAME")))


def _first(parts: Sequence[Mapping[str, Any]], keyword: str) -> Any:
    return next((part[keyword] for part in parts if keyword in part), None)


def _first_group(pattern: str) -> str:
    """The source of the first capture group, or else the whole pattern."""
    start = depth = 0
    for bracket in _BRACKET.finditer(pattern):
        if depth:
            depth += bracket[0].startswith("(") - (bracket[0] == ")")
            if not depth:
                return pattern[start : bracket.start()]
        elif bracket[0].startswith("(") and bracket[0] != "(?":
            start, depth = bracket.end(), 1
    return pattern
