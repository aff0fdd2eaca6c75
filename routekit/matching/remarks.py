"""Whether a clause only talks about something: "refunds are slow here", 退款是谁审核的.

What can be said of a thing is endless, and the ways of asking for it are few. So a clause with the
grammar of a statement or a question is a remark, unless it holds a wish or a complaint.
"""

import re
from functools import cache

from routekit.language.clauses import Span, clauses
from routekit.language.cues import remarks as cues
from routekit.language.words import has_han

_FURTHEST = 100
"""How many characters are read on each side of the keyword."""
_PLAIN_WISH = re.compile(
    r"please |(?:can|could) (?:you|i) |i(?: would|'d) like |i (?:want|need) |帮我|给我|我[要想]"
)
_OWN_WISH = re.compile(r"(?:i )?(?:please|wants?|needs?) |帮我|给我|请(?!假|求)|我[要想]")


def is_remark(text: str, clause: Span, keyword: Span) -> bool:
    """The keyword's words are hidden from the grammar, but for a wish that they begin with."""
    start, end = keyword
    before = text[max(clause[0], start - _FURTHEST) : start]
    after = text[end : min(clause[1], end + _FURTHEST)]
    words = text[start:end]
    wish = found[0] if (found := _OWN_WISH.match(words)) else ""
    plural = "s" if words.endswith("s") and words.isalpha() and not words.endswith("ss") else ""
    return _reads_as_remark(f"{before}{wish}§{plural}{after}")


def only_remarks(normalised: str) -> bool:
    """Whether every clause is one, where no keyword shows what the text is about."""
    pieces = [normalised[start:end][: 2 * _FURTHEST] for start, end in clauses(normalised)]
    return bool(pieces) and all(map(_reads_as_remark, pieces))


def _reads_as_remark(clause: str) -> bool:
    if _PLAIN_WISH.match(clause):  # Most requests, for which the rest need not be compiled.
        return False
    if has_han(clause):
        statement, asking = cues.CHINESE_STATEMENT, cues.CHINESE_ASKING
    else:
        statement, asking = cues.ENGLISH_STATEMENT, cues.ENGLISH_ASKING
    return bool(_compiled(statement).match(clause)) and not _compiled(asking).search(clause)


@cache
def _compiled(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE)
