"""Clauses of a normalised text, which end at punctuation or where a new thought begins."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache

Span = tuple[int, int]

# Each branch begins with a character or a set, by which `re` passes over it quickly.
_PUNCTUATION = r"""
    [;!?。\n()—–]+ | [,:](?:(?!\d)|(?<!\d.)) | \.{2,} | \.(?![a-z0-9]) | [ ]-+[ ] | --
"""
_ENGLISH = r"""
    [ ] (?: (?= just[ ](?!yet|now|because) | (?:can|could)[ ]you\b
              | (?:i|we)(?:[ ]just|[ ]only)?(?:[ ]want|[ ]need|[ ]would[ ]like|'d[ ]like)\b
              | please[ ](?!do|and|or)[a-z]+[ ](?:me|my|it|the|this)\b )
            (?<!not.)(?<!n't.)(?<!dont.)(?<!that.)(?<!what.)(?<!when.)(?<!you.)
            (?<!\b(?:if|to|we).)(?<!\bi.) )
  | \b(?: but | however | because | cuz | whereas | although | otherwise
        | so(?![ ](?:much|many|far)) | then | instead(?![ ]of)
        | and(?: [ ]then | [ ]instead(?![ ]of)
               | (?=[ ](?:i|we|also|just|now|please|want|need|would|give|tell|show|can|could)\b) )
      )\b
"""
_CHINESE = r"""
    [ ](?<=[^\x00-\u2e7f].)(?=[^\x00-\u2e7f])  # Spaces are often typed for commas.
  | 但是|可是|不过|而是|然后|接着|另外|顺便|而且|并且|所以|因为|否则|但(?<!不.)
  | (?=[我只就改还赶请麻帮给直])
    (?: (?<![不别是说])(?=我?(?:只想|只要|只是|只需|就想|就是想)|(?<!我)我(?:要|想|需要))
      | (?<![不别要用想])(?=改成|改为|还是(?!算|不|别|先)|赶紧|赶快|请(?:帮|给|把)|麻烦(?:帮|给|把))
      | (?<=了)(?=帮我|给我|请|麻烦|直接) )
"""


def clauses(normalised: str) -> list[Span]:
    """The spans between breaks, in order, none empty.

    A bare "and" or 和 is no break: it more often joins two objects than two requests.
    """
    spans, start = [], 0
    for gap in [*_breaks(normalised.isascii()).finditer(normalised), None]:
        end, following = gap.span() if gap else (len(normalised), 0)
        if piece := normalised[start:end].strip():
            start = normalised.index(piece, start)
            spans.append((start, start + len(piece)))
        start = following
    return spans


def holding(spans: Iterable[Span], positions: Sequence[int]) -> list[Span]:
    """The spans that hold one of the positions, which are in order."""
    return [s for s in spans if bisect_left(positions, s[0]) < bisect_left(positions, s[1])]


@cache
def _breaks(is_ascii: bool) -> re.Pattern[str]:
    sources = [_PUNCTUATION, _ENGLISH] if is_ascii else [_PUNCTUATION, _ENGLISH, _CHINESE]
    return re.compile("|".join(sources), re.VERBOSE)
