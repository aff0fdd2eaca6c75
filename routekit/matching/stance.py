"""The parts of a request that it does not assert: negated, quoted, supposed or only mentioned."""

import re
from dataclasses import dataclass
from functools import lru_cache

from routekit.core.decision import Stance
from routekit.language.clauses import Span
from routekit.language.cues import chinese, english, mentions
from routekit.matching.reach import FILLER, Governed, Scanner, by_trigger, is_filler
from routekit.matching.remarks import is_remark

_DENIALS = by_trigger(english.NEGATIONS + english.REPORTS + chinese.NEGATIONS + chinese.REPORTS)
_WHAT_IFS = by_trigger(english.SUPPOSITIONS + chinese.SUPPOSITIONS + mentions.CUES)

_TOKEN = re.compile(r"[a-z0-9]+|\w")
_RETRACTING = FILLER | set(
    """don dont t not never no want need like wait all after anymore
    不 别 用 需 必 算 办 理 掉 们 申 再 个""".split()
)
_MOST_DENIALS = 8


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    """The request without the parts that it does not assert."""
    stances: tuple[Stance, ...] = ()
    """The kinds of part that were cut, in order of appearance."""


def asserted(normalised: str) -> Reading:
    """What the request itself asks for."""
    return stances_in(normalised).reading()


@lru_cache(maxsize=256)
def stances_in(normalised: str) -> "Stances":
    """Kept for a while, since several stages ask about the same request."""
    return Stances(normalised)


class Stances:
    """The stances taken in one normalised request.

    Suppositions and mentions are looked for only when asked about: most routes do not mind them.
    """

    def __init__(self, normalised: str) -> None:
        self._text = normalised
        self._scanner = scanner = Scanner(normalised)
        self._denials = _Cover(scanner.quotations + scanner.governed(_DENIALS), len(normalised))
        self._what_ifs: _Cover | None = None

    def of(self, start: int, end: int, *, what_if: bool) -> Stance | None:
        """The stance toward a span. Suppositions and mentions count only with `what_if`."""
        denied = self._denials.of(start, end)
        return self._supposed().of(start, end) if what_if and not denied else denied

    def remark_around(self, start: int, end: int) -> Span | None:
        """The clause that holds this span, if it talks about it and does not ask for it."""
        first, last = self._scanner.clause_around(start, end)
        return (first, last) if is_remark(self._text, (first, last), (start, end)) else None

    def crossed(self, start: int, end: int, *, what_if: bool) -> Stance | None:
        """The stance of a cue inside the span that governs its first or last character."""
        last = max(start, end - 1)
        stance = self.of(last, min(start + 1, end), what_if=what_if)
        # A quotation at the end of a span is the argument of what the span asks for.
        return None if stance == "quoted" else stance

    def crosses(self, start: int, end: int) -> bool:
        """Whether one cue governs the text on both sides of this gap."""
        return any(part.start < start and end < part.end for part in self._parts())

    def takes_back(self, start: int) -> bool:
        """Whether a later clause negates the first action from `start` on, and names nothing
        new: "close my account. No, don't close it", but not "refund A, don't refund B"."""
        denials = [(first, end) for first, end in self.negated() if first > start]
        for first, end in denials[-_MOST_DENIALS:]:
            said = (w for w in _TOKEN.findall(self._text, start, first) if w not in _RETRACTING)
            denied = set(_TOKEN.findall(self._text, first, end)) - _RETRACTING
            if next(said, None) in denied and denied <= set(_TOKEN.findall(self._text, 0, first)):
                return True
        return False

    def negated(self) -> list[Span]:
        """The negated parts, each with its cue."""
        return [(part.start, part.end) for part in self._denials.parts if part.stance == "negated"]

    def supposed(self) -> list[Span]:
        """The hypothetical and the only mentioned parts, each with its cue."""
        return [(part.start, part.end) for part in self._supposed().parts]

    def reading(self, *, sparing: Stance | None = None) -> Reading:
        if not (parts := [part for part in self._parts() if part.stance != sparing]):
            return Reading(self._text)
        text = without(self._text, [(part.start, part.end) for part in parts])
        return Reading(text, tuple(dict.fromkeys(part.stance for part in parts)))

    def _parts(self) -> list[Governed]:
        return sorted(self._denials.parts + self._supposed().parts)

    def _supposed(self) -> "_Cover":
        if self._what_ifs is None:
            self._what_ifs = _Cover(self._scanner.governed(_WHAT_IFS), len(self._text))
        return self._what_ifs


def without(text: str, spans: list[Span]) -> str:
    """The text less these spans, which are in order, and less the filler between them."""
    kept, position = [], 0
    for start, end in spans:
        kept.append(text[position:start])
        position = max(position, end)
    kept.append(text[position:])
    return " ".join(piece.strip(" \n,.;:!?。、") for piece in kept if not is_filler(piece))


class _Cover:
    """Says which of some parts governs a span, in a time that does not grow with their number."""

    def __init__(self, parts: list[Governed], length: int) -> None:
        self.parts = sorted(parts)
        # By stance, the governed starts after a cue and the governed ends before one.
        self._masks: dict[Stance, tuple[bytearray, bytearray]] = {}
        for start, end, stance, anchor in self.parts:
            if stance not in self._masks:
                self._masks[stance] = (bytearray(length + 1), bytearray(length + 1))
            following, preceding = self._masks[stance]
            following[anchor + 1 : end] = b"\1" * (end - anchor - 1)
            preceding[start + 1 : anchor + 1] = b"\1" * (anchor - start)

    def of(self, start: int, end: int) -> Stance | None:
        for stance, (following, preceding) in self._masks.items():
            if following[start] or preceding[end]:
                return stance
        return None
