"""Clauses of a normalised text, which end at punctuation or where a new thought begins."""

import re

Span = tuple[int, int]

_PUNCTUATION = (
    r"[;!?。\n()—–]+|[,:](?!\d)|(?<!\d)[,:]|\.{2,}|\.(?![a-z0-9])| -+ |--"
    # Chinese is often typed with spaces for commas.
    r"|(?<=[^\x00-\u2e7f]) (?=[^\x00-\u2e7f])"
)
_ENGLISH = r"""
    \b(?: but | however | because | cuz | whereas | although | otherwise | so(?!\ (?:much|many|far))
      | (?:and\ )?then | (?:and\ )?instead(?!\ of)
      | and(?=\ (?:i|we|also|just|now|please|want|need|would|give|tell|show|can|could)\b)
    )\b
  | (?<!not)(?<!n't)(?<!dont)(?<!that)(?<!\bif)(?<!when)(?<!\bto)(?<!\bi)(?<!you)(?<!\bwe)
    \ (?=just\ (?!yet|now|because)
      | (?:i|we)(?:\ just|\ only)?(?:\ want|\ need|\ would\ like|'d\ like)\b
      | (?:can|could)\ you\b | please\ (?!do|and|or)[a-z]+\ (?:me|my|it|the|this)\b)
  | (?:(?<=anymore)|(?<=\ it)|(?<=them))\ (?=(?:cancel|refund|delete|return|close|give|send)\ \w)
"""
_CHINESE = r"""
    但是|可是|不过|而是|然后|接着|另外|顺便|而且|并且|所以|因为|否则|(?<!不)但
  | (?<![不别是说])(?=我?(?:只想|只要|只是|只需|就想|就是想)|(?<!我)我(?:要|想|需要))
  | (?<![不别要用想])(?=改成|改为|还是(?!算|不|别|先)|赶紧|赶快|请(?:帮|给|把)|麻烦(?:帮|给|把))
  | (?<=了)(?=帮我|给我|请|麻烦|直接)
"""
_BREAK = re.compile(f"{_PUNCTUATION.replace(' ', '[ ]')}|{_ENGLISH}|{_CHINESE}", re.VERBOSE)


def clauses(normalised: str) -> list[Span]:
    """The spans between breaks, in order, none empty.

    A bare "and" or 和 is no break: it more often joins two objects than two requests.
    """
    edges = [0, *(edge for gap in _BREAK.finditer(normalised) for edge in gap.span())]
    spans = []
    for start, end in zip(edges[::2], [*edges[1::2], len(normalised)], strict=True):
        piece = normalised[start:end]
        if trimmed := piece.strip():
            first = end - len(piece.lstrip())
            spans.append((first, first + len(trimmed)))
    return spans
