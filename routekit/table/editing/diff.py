"""A unified diff, in time that stays linear when a large file changes in many places."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from functools import cached_property
from typing import Any

_FEW_LINES = 200


def unified_diff(before: Sequence[str], after: Sequence[str], name: str) -> Iterator[str]:
    for number, hunk in enumerate(_Halving(None, before, after).get_grouped_opcodes()):
        if not number:
            yield from (f"--- {name}\n", f"+++ {name}\n")
        first, last = hunk[0], hunk[-1]
        yield f"@@ -{_lines(first[1], last[2])} +{_lines(first[3], last[4])} @@\n"
        for kind, start, end, new_start, new_end in hunk:
            yield from ((" " if kind == "equal" else "-") + line for line in before[start:end])
            if kind != "equal":
                yield from ("+" + line for line in after[new_start:new_end])


def _lines(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


class _Halving(SequenceMatcher[str]):
    """difflib searches all that is left for each match. This parts a long stretch near its middle,
    at a line that each text has once."""

    a: list[str]
    b2j: dict[str, list[int]]

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(self.a)

    def find_longest_match(
        self, alo: int = 0, ahi: Any = None, blo: int = 0, bhi: Any = None
    ) -> Match:
        if ahi - alo > _FEW_LINES:
            for at in range((alo + ahi) // 2, ahi):
                places = self.b2j.get(self.a[at], ())
                if len(places) == self._counts[self.a[at]] == 1 and blo <= places[0] < bhi:
                    return Match(at, places[0], 1)
        return super().find_longest_match(alo, ahi, blo, bhi)
