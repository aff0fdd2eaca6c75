"""All the parameters of a route: which mention fills which, and what is still lacking."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

from routekit.core.table import Route
from routekit.language.clauses import Span, clauses, holding
from routekit.language.normalise import normalise
from routekit.language.spelling import Spelling
from routekit.matching.arguments.slot import Mention, Slot
from routekit.matching.stance import Stances, stances_in
from routekit.table.parameters import argument_errors
from routekit.table.subschemas import applicable

_LONGEST_LIST = 8
_LONGEST_PHRASE = 16
_MOST_VALUES = 200
_ANNOTATIONS = ("title", "description", "default", "examples")

_ORIGIN_NAME = re.compile(r"from|origin|source|src|start|begin|depart|check.?in|出发|起|开始")
_TARGET_NAME = re.compile(
    r"^to|_to(?:\b|_)|dest|dst|target|^end|_end|arriv|check.?out|目的|到|终|结束"
)
_BEFORE_ORIGIN = re.compile(r"(?:\b(?:from|between|since)|[从由自]) ?$")
_BEFORE_TARGET = re.compile(r"(?:\b(?:to|into|until|till)|[到至去飞往成给]|->|→) ?$")
_AFTER_ORIGIN = re.compile(r" ?(?:(?:to|into|until|till)\b|[到至去飞]|[换转译]成|出发|->|→)")
_LISTED = re.compile(
    r" ?[,、]? ?(?:and|&|[和与跟及]|以及|还有)? ?"
    r"|.{0,12}(?:\b(?:also|then)\b|再|还有|顺便|另外).{0,20}"
)
# A value needs no verb to be withdrawn: "A1001 is wrong", 不是A1001.
_WRONG = re.compile(
    r" ?(?:(?:is|was) (?:wrong|incorrect|a typo|a mistake)"
    r"|不对|不是(?![\w])|是错的|[写打说输]?错了)"
)
_NOT = re.compile(r"(?:\bnot(?: in| for| to)?|\bany\w+ but|(?<!是)不是) ?$")
_UNWANTED = re.compile(
    r"(?:(?:n'?t|not|no longer) (?:want|need)(?: order| item)? #?|不(?:想要|需要|要)(?:订单)? ?)$"
)
_STILL_MEANT = re.compile(
    r"(?!.*(?:other|different|[另别其换]))(?: any ?more|.*\b(?:it|that)\b|了)"
)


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

    @property
    def speaks(self) -> bool:
        return bool(self.values or self.unsettled or self.declined)

    def as_one_request(self) -> "Filled":
        """With a list of values taken as rivals."""
        listed = {name for change in self.further for name in change}
        values = {name: value for name, value in self.values.items() if name not in listed}
        return Filled(values, self.unsettled | listed, self.declined, (), self.spans)


_NOTHING = Filled()


class Form:
    """Safe to share between threads."""

    def __init__(self, route: Route) -> None:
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
            name: Slot(name, schema, route.extract.get(name))
            for name in dict.fromkeys([*names, *required, *route.extract])
        }
        self._findable = [slot for slot in self.slots.values() if slot.pattern or slot.choices]
        self._defaults = {n: s.default for n, s in self.slots.items() if s.default is not None}
        if (route.handler or {}).get("http", {}).get("method") == "PATCH":
            self._defaults = {}  # One would overwrite a field that nobody mentioned.
        self._free_text = _free_text(schema)

    def read(self, typed: str, normalised: str | None = None, near: Sequence[int] = ()) -> Filled:
        """Of rival values, one in the same clause as a position in `near` (sorted) wins."""
        text = normalise(typed) if normalised is None else normalised
        spelling = Spelling(typed, text)
        found = {s.name: ms for s in self._findable if (ms := s.mentions(text, spelling))}
        if not found:
            return _NOTHING
        spans = tuple(sorted({mention.wording for each in found.values() for mention in each}))
        stances, declined = stances_in(text), {}
        for name, mentions in found.items():
            negated = {m.wording: m.value for m in mentions if _negated(text, stances, m)}
            if negated and not (len(mentions) == 1 and _only_unwanted(text, mentions[0])):
                found[name] = [m for m in mentions if m.wording not in negated]
                declined[name] = list(negated.values())
        values, further, unsettled = self._settled(text, self._shared_out(text, found), near)
        valid = self.valid(values)
        for change in further:
            if not self.valid(change):
                unsettled |= change.keys()
        unsettled |= values.keys() - valid.keys()
        filled = Filled(valid, frozenset(unsettled), declined, tuple(further), spans)
        # With two lists, which value goes with which is not known.
        return filled.as_one_request() if unsettled else filled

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

    def _shared_out(self, text: str, found: dict[str, list[Mention]]) -> dict[str, list[Mention]]:
        """Gives a mention that fits several parameters to the one that it is meant for."""
        if len(found) == 1:
            return found
        claims: dict[Span, list[str]] = {}
        for name, mentions in found.items():
            for mention in mentions:
                claims.setdefault(mention[:2], []).append(name)
        owners = {span: self._owners(text, span, names) for span, names in claims.items()}
        phrases = [(start, end) for start, end in claims if end - start <= _LONGEST_PHRASE]

        def keeps(name: str, mention: Mention) -> bool:
            # The "month" of "last month" is not also a value of an enum.
            spoken_for = not self.slots[name].pattern and any(
                start <= mention.start and mention.end <= end and (start, end) != mention[:2]
                for start, end in phrases
            )
            return name in owners[mention[:2]] and not spoken_for

        return {name: [m for m in mentions if keeps(name, m)] for name, mentions in found.items()}

    def _owners(self, text: str, span: Span, names: list[str]) -> list[str]:
        if len(names) == 1:
            return names
        before = text[max(0, span[0] - 10) : span[0]]
        origin = _BEFORE_ORIGIN.search(before) or _AFTER_ORIGIN.match(text, span[1])
        if role := _TARGET_NAME if _BEFORE_TARGET.search(before) else origin and _ORIGIN_NAME:
            names = [name for name in names if role.search(name.lower())] or names
        # Of \d{6} and \d+, the longer pattern says more.
        sizes = [len(self.slots[name].pattern or "") for name in names]
        return [names[sizes.index(max(sizes))]] if sizes.count(max(sizes)) == 1 else []

    def _settled(
        self, text: str, found: Mapping[str, list[Mention]], near: Sequence[int]
    ) -> tuple[dict[str, Any], list[dict[str, Any]], set[str]]:
        values: dict[str, Any] = {}
        further: list[dict[str, Any]] = []
        unsettled = set()
        for name, mentions in found.items():
            if len(mentions) == 1 and not self.slots[name].many:
                values[name] = mentions[0].value
                continue
            if not self.slots[name].many and len(_distinct(mentions)) > 1:
                mentions = mentions if _listed(text, mentions) else _nearest(text, mentions, near)
            if not (distinct := _distinct(mentions)):
                continue
            if self.slots[name].many:
                values[name] = distinct
            elif len(distinct) == 1:
                values[name] = distinct[0]
            elif _listed(text, mentions) and not further and len(distinct) <= _LONGEST_LIST:
                values[name], further = distinct[0], [{name: value} for value in distinct[1:]]
            else:
                unsettled.add(name)
        return values, further, unsettled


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


def _negated(text: str, stances: Stances, mention: Mention) -> bool:
    return bool(
        stances.of(mention.start, mention.end, what_if=False) == "negated"
        or _WRONG.match(text, mention.end)
        or _NOT.search(text, max(0, mention.start - 16), mention.start)
    )


def _only_unwanted(text: str, mention: Mention) -> bool:
    """In "I don't want A1001 any more, refund it", A1001 is what the request is about."""
    return bool(
        _UNWANTED.search(text, max(0, mention.start - 32), mention.start)
        and _STILL_MEANT.match(text, mention.end)
        and any(map(str.isdigit, text[mention.start : mention.end]))
    )


def _distinct(mentions: list[Mention]) -> list[Any]:
    first: dict[str, Any] = {}
    for mention in mentions:
        first.setdefault(str(mention.value).casefold(), mention.value)
    return list(first.values())


def _listed(text: str, mentions: list[Mention]) -> bool:
    gaps = (text[one.wording[1] : other.wording[0]] for one, other in pairwise(mentions))
    return all(map(_LISTED.fullmatch, gaps))


def _nearest(text: str, mentions: list[Mention], near: Sequence[int]) -> list[Mention]:
    edges = [edge for clause in holding(clauses(text), near) for edge in clause]
    return [mention for mention in mentions if bisect_right(edges, mention.start) % 2] or mentions
