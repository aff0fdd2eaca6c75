"""Finding phrases in a request, at a cost that does not depend on how many there are."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from routekit.language.inflection import stem
from routekit.language.normalise import HAN

# Kana, Thai, Lao, Khmer and Burmese are written without spaces too.
_UNSPACED = f"{HAN}\u3040-\u30ff\u0e00-\u0eff\u1780-\u17ff\u1000-\u109f"
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])"
# A unit is a word, a character of an unspaced script, a symbol, or the space that parts two
# Chinese clauses. Other spaces and the hyphen of "sign-in" only separate units.
_UNIT = re.compile(
    rf"(?:[a-z0-9_]+|{_LETTER})++(?:'t\b|\+\+|#(?![a-z0-9]))?"
    r"|(?<![a-z0-9])-|-(?![a-z0-9])|[^\s-]|(?<=[^\x00-\u2e7f])\s(?=[^\x00-\u2e7f])"
)


def phrase_key(normalised: str) -> str:
    """What two spellings of one phrase share, such as "Deleting accounts" and "delete account"."""
    return " ".join(_stems(_UNIT.findall(normalised)))


def _stems(units: list[str]) -> list[str]:
    return ["\n" if unit == " " else stem(unit) for unit in units]


def _starts(normalised: str, units: list[str]) -> list[int]:
    starts, position = [], 0
    for unit in units:
        position = normalised.index(unit, position)
        starts.append(position)
        position += len(unit)
    return starts


def compile_phrases(values: Mapping[str, Any]) -> dict[str, Any]:
    """The data of a `Phrases` that finds the value given for each `phrase_key`."""
    lengths: dict[str, set[int]] = {}
    for key in values:
        lengths.setdefault(key.partition(" ")[0], set()).add(key.count(" ") + 1)
    return {"values": values, "lengths": {unit: sorted(found) for unit, found in lengths.items()}}


class Phrases:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self._values: Mapping[str, Any] = data["values"]
        self._lengths: Mapping[str, list[int]] = data["lengths"]

    def find(self, normalised: str) -> Iterator[tuple[int, int, Any]]:
        """The start, end and value of every occurrence, overlapping ones included."""
        units = _UNIT.findall(normalised)
        stems = _stems(units)
        if self._lengths.keys().isdisjoint(stems):
            return
        starts: list[int] = []
        for first, unit in enumerate(stems):
            for length in self._lengths.get(unit, ()):
                if (end := first + length) > len(stems):
                    break
                value = self._values.get(" ".join(stems[first:end]))
                if value is not None:
                    starts = starts or _starts(normalised, units)
                    yield starts[first], starts[end - 1] + len(units[end - 1]), value
