"""Where a text may hold several requests, going by its wording alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from routekit.matching.clauses import Span
from routekit.matching.cues import asking
from routekit.matching.stance import Stances
from routekit.matching.words import STOP_WORDS

_ANY_JOINT = re.compile(
    r"[;!?。\n,.&、再并和跟与] ?\S|[^\x00-\u2e7f] [^\x00-\u2e7f]|[然之最好]后|接着|同时|以及|[另此]外|顺|还有"
    r"| (?:and|then|also|plus|after that|afterwards?|as well as|btw|by the way) "
)
_WORD = re.compile(r"[a-z]+|\w")
_EMPTY = STOP_WORDS | set(
    """hi hello hey help assist need want know tell let like question thanks thank what why how
    where when which who possible ok okay now first any out wrong going happened happening problem
    good 好 问 看 一 下 先 么 什 怎 办 为 回 事 行 不 可 以 谢 麻 烦 忙 告 诉 知 道 们 题""".split()
)
_TOO = re.compile(r"\balso\b|\b(?:too|as well)\W*$|也|^我?还[要想得需]")
_COMPARISON = re.compile(
    r"\b(?:between|compar\w+|differen\w+|versus|vs)\b|区别|不同|差别|[对相]比|比较"
)
# What follows these is a message or a note, however much it reads like a request.
_CONTENTS = re.compile(
    r"\b(?:remind \w+ (?:to|that)|remember (?:that|to)|(?:tell|ask) (?!me|us)\w+ (?:to|that)|saying)\b"
    r"|(?<!things)(?<![\d事下]):(?!//)|提醒我|记住|内容是"
)
_LONGEST_OBJECT = 5


@dataclass(frozen=True, slots=True)
class Part:
    start: int
    end: int
    announced: bool
    """Whether a word such as "also", "then" or 再 introduces it, not only "and" or a pause."""


def parts(normalised: str, keywords: Sequence[Span] = ()) -> list[Part]:
    """Two or more spans that each read as a request, or none. Remarks stay with a neighbour."""
    if not _ANY_JOINT.search(normalised):
        return []
    found: list[Part] = []
    asked = False
    for start, end, joint in _pieces(normalised):
        piece = normalised[start:end]
        has_keyword = any(start <= first and last <= end for first, last in keywords)
        substantial = has_keyword or not _EMPTY.issuperset(_WORD.findall(piece))
        asks = substantial and is_request(piece)
        added = joint == "addition" or bool(joint and asks and _TOO.search(piece))
        # "An invoice and a refund": the second object borrows the first one's verb.
        another = has_keyword and joint != "pause" and _is_object(normalised, piece)
        follows = (
            asked and (asks or another) and not _CONTENTS.search(normalised, found[-1].start, start)
        )
        if not found or (added and substantial) or follows:
            found.append(Part(start, end, bool(found) and (added or joint == "sequence")))
            asked = asks or len(found) > 1
        else:
            found[-1] = Part(found[-1].start, end, found[-1].announced)
            asked |= asks
    return found if len(found) > 1 and _independent(normalised, found) else []


def is_request(clause: str) -> bool:
    """Whether the clause is an order, a wish or a question."""
    return _expressions()[1].search(clause) is not None


def _pieces(text: str) -> Iterator[tuple[int, int, str]]:
    """The spans between joints, each with the strongest kind of joint before it."""
    position, kinds = 0, set[str | None]()
    for joint in [*_expressions()[0].finditer(text), None]:
        end = joint.start() if joint else len(text)
        if piece := text[position:end].strip(" :"):
            start = text.index(piece, position)
            kind = next((k for k in ("addition", "sequence", "conjunction") if k in kinds), "pause")
            yield start, start + len(piece), kind
            kinds = set()
        if joint:
            kinds.add(joint.lastgroup)
            position = joint.end()


def _is_object(text: str, piece: str) -> bool:
    return len(_WORD.findall(piece)) <= _LONGEST_OBJECT and not _COMPARISON.search(text)


def _independent(text: str, found: list[Part]) -> bool:
    """In "don't refund it and close my account", one refusal may cover both."""
    stances = Stances(text)
    return not stances or not any(
        stances.crosses(one.end, other.start) for one, other in pairwise(found)
    )


@cache
def _expressions() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Compiled on first need, since most requests have no joint."""
    joint = (
        f"(?P<addition>{asking.ADDITION})|(?P<sequence>{asking.SEQUENCE})"
        f"|(?P<conjunction>{asking.CONJUNCTION})|(?P<pause>{asking.PAUSE})"
    )
    request = f"{asking.ENGLISH_REQUEST}|{asking.CHINESE_REQUEST}"
    return re.compile(joint, re.VERBOSE | re.ASCII), re.compile(request, re.VERBOSE | re.ASCII)
