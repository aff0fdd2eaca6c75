"""Running a table's patterns on normalised text, all in one pass."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from routekit.language.normalise import fold
from routekit.language.words import is_han
from routekit.table.fields.patterns import compile_pattern, screens

# Each further search may read to the end of the text, so repeating it freely would be quadratic.
_MOST_OCCURRENCES = 32

_CODE_POINT = r"\\x\{(?P<code>[0-9a-fA-F]+)\}"
_PIECE = re.compile(
    rf"\\Q(?P<verbatim>.*?)(?:\\E|\Z)|{_CODE_POINT}|\\."
    r"|(?P<opening>\[\^?)(?P<set>\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*)\]|(?P<literal>[^\x00-\x7f]+)",
    re.DOTALL,
)
_CHARACTER = r"(?:\\x\{\w+\}|\\x\w\w|\\.|[^\\])"
_CLASS = r"\[:\^?[a-z]+:\]|\\[pP](?:\{[^}]*\}|.)|\\[dDsSwW]"
_SET_MEMBER = re.compile(rf"{_CLASS}|{_CHARACTER}(?:-{_CHARACTER})?", re.DOTALL)


def for_normalised(pattern: str) -> str:
    """The pattern with its literals spelt as `normalise` spells a request."""
    return "(?i)" + _PIECE.sub(_fold_piece, pattern)


def _fold_piece(piece: re.Match[str]) -> str:
    if piece["verbatim"] is not None:
        return _escape(fold(piece["verbatim"]))
    if piece["set"]:
        return f"{piece['opening']}{_SET_MEMBER.sub(_fold_member, piece['set'])}]"
    literal = chr(int(piece["code"], 16)) if piece["code"] else piece["literal"]
    if not literal:
        return piece[0]
    folded = fold(literal)
    if len(folded) == len(literal):
        return _escape(folded)
    # A quantifier that follows must still apply to the whole of the last character.
    return f"{_escape(fold(literal[:-1]))}(?:{_escape(fold(literal[-1]))})"


def _fold_member(member: re.Match[str]) -> str:
    text = member[0]
    if "\\" in text or text.isascii():
        return text
    if len(text) == 1:
        return _escape(fold(text)) or text
    low, high = fold(text[0]), fold(text[2])
    shifted = len(low) == len(high) == 1 and ord(high) - ord(low) == ord(text[2]) - ord(text[0])
    return f"{_escape(low)}-{_escape(high)}" if shifted and not is_han(low) else text


def _escape(text: str) -> str:
    return "".join(f"\\x{ord(c):02x}" if c.isascii() and not c.isalpha() else c for c in text)


class Patterns:
    def __init__(self, patterns: Sequence[str]) -> None:
        sources = [for_normalised(pattern) for pattern in patterns]
        self._screens = list(screens(sources))
        self._compiled = cache(lambda number: compile_pattern(sources[number]))

    def find(self, normalised: str) -> Iterator[tuple[int, int, int]]:
        """The start and end of each match, and the number of its pattern."""
        for offset, screen in self._screens:
            for number in sorted(screen(normalised) or ()):
                matches = self._compiled(offset + number).finditer(normalised)
                for match in islice(matches, _MOST_OCCURRENCES):
                    # A stray | at the end of a pattern would otherwise take every request.
                    if match.end() > match.start():
                        yield *match.span(), offset + number
