"""Where a text may hold several requests, going by its wording alone."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from routekit.language import chinese, english
from routekit.language.clauses import Span
from routekit.language.grammar import content_words, is_request, is_worded_as_request
from routekit.language.reading import Reading

_ANY_JOINT = re.compile(
    r"[;!?。\n,.)&、再并和跟与] ?\S|[^\x00-\u2e7f] [^\x00-\u2e7f]"
    r"|后|接着|同时|以及|[另此]外|顺|还有"
    r"| (?:and|then|also|plus|after that|afterwards?|as well as|btw|by the way) "
)
_WORD = re.compile(r"[a-z]+|\w")
_CODE = re.compile(r"[a-z]*\d[a-z0-9]*")
_PAUSE = r"""
    [;!?。\n] | ,(?!\d{3}) | :(?![\d/]) | \.(?![a-z0-9]) | (?<=[^\x00-\u2e7f])[ ](?=[^\x00-\u2e7f])
"""
_NUMBERED = re.compile(r"(?:^|[\s:])1[.)、](?!\d).+\W2[.)、](?!\d)", re.DOTALL)
_NUMBER = re.compile(r"(?<![^\s,;:。])[1-9][.)、](?!\d)")
_TOO = re.compile(r"\balso\b|\b(?:too|as well)\W*$|也|^我?还[要想得需]")
_COMPARISON = re.compile(
    r"\b(?:between|compar\w+|differen\w+|versus|vs)\b"
    r"|区别|不同|差别|[对相]比|比较"
)
# What follows these is a message or a note, however much it reads like a request.
_CONTENTS = re.compile(
    r"\b(?:remind \w+ (?:to|that)|remember (?:that|to)"
    r"|(?:tell|ask) (?!me|us)\w+ (?:to|that)|saying)\b"
    r"|(?<!things)(?<![\d事下]):(?!//)|提醒我|记住|内容是"
)
# "I want to start a shop. Can you find a name for it?" is a goal and the means to it.
_GOAL = re.compile(r"\b(?:want|need|like|trying|planning|looking) (?:to|your|some|help)\b")
_MEANS = re.compile(r"(?:can|could|would|do) you\b|any\b|please\b|(?:what|how) (?:\w+ )?i\b")
_OBJECT = re.compile(r" (?:[a-z#]*\d|(?:my|our|some|the|an?|it|them|this|that|me|all)\b)")
_IMPERATIVE = re.compile(
    r"(?!(?:of|in|on|at|to|for|from|by|with|into|about|as|like|[a-z]+ly)\b)[a-z]+"
    rf"(?: (?:up|out|off|on|down|back))?{_OBJECT.pattern}"
)
_LONGEST_OBJECT = 5
_MOST_PARTS = 24
_LONGEST_MESSAGE = 1000
"""In bytes. A longer text is a document, in which a further request needs a keyword, or must come
straight after a request and "then"."""


@dataclass(frozen=True, slots=True)
class Part:
    start: int
    end: int
    joint: str
    """What comes before it, or after the first: an `addition`, a `sequence`, a `conjunction` or a
    `pause`."""
    asks: bool
    """Whether it is worded as a request. A complaint such as "I'm locked out" is not."""
    plainly: bool = False
    """Whether it is surely one. In Chinese, a bare imperative looks much like a fragment."""

    @property
    def announced(self) -> bool:
        return self.joint in ("addition", "sequence")

    @property
    def loose(self) -> bool:
        return self.joint == "pause"


def parts(reading: Reading, keywords: Sequence[Span] = ()) -> list[Part]:
    """Two or more spans that each read as a request, or none. Remarks stay with a neighbour."""
    normalised = reading.own
    if not _ANY_JOINT.search(normalised):
        return []
    found: list[Part] = []
    is_message, is_plain = len(normalised.encode()) <= _LONGEST_MESSAGE, False
    numbered = bool(_NUMBERED.search(normalised))
    for start, end, joint in _pieces(_NUMBER.sub("; ", normalised) if numbered else normalised):
        piece = normalised[start:end]
        own = keywords[bisect_left(keywords, (start,)) : bisect_left(keywords, (end,))]
        has_keyword = any(last <= end for _, last in own)
        # Whatever its keyword, "lookup A1001" is an order.
        orders = any(first == start and _OBJECT.match(normalised, last) for first, last in own)
        names = has_keyword or _names_something(reading, (start, end))
        asks = orders or (names and is_request(piece))
        if found and piece.isascii() and not is_worded_as_request(piece):
            # Without a list of verbs, an imperative is told from a noun phrase by its object.
            asks &= bool(orders or _IMPERATIVE.match(piece) or (has_keyword and joint != "pause"))
        plainly = asks and (piece.isascii() or is_worded_as_request(piece))
        after_request, is_plain = is_plain, has_keyword or (asks and is_worded_as_request(piece))
        if not found:
            found.append(Part(start, end, "pause", asks, plainly))
            continue
        last, too = found[-1], _TOO.search(piece)
        before = normalised[last.start : start]
        # "An invoice and a refund": the second object borrows the first one's verb.
        asks |= has_keyword and last.asks and joint != "pause" and _is_object(normalised, piece)
        explains = (
            joint == "pause"
            and not (too or has_keyword)
            and _GOAL.search(before)
            and _MEANS.match(piece)
        )
        stands_out = has_keyword or is_message or (joint == "sequence" and after_request)
        follows = last.asks and asks and stands_out and not explains
        # "Weather in Paris, then flights to Rome" has no verb at all.
        listed = joint == "sequence" or numbered
        follows |= listed and has_keyword and _is_object(normalised, piece)
        added = joint == "addition" and names and (is_message or after_request or is_plain)
        if len(found) < _MOST_PARTS and (added or (follows and not _CONTENTS.search(before))):
            found.append(Part(start, end, "addition" if too else joint, asks, plainly))
        else:
            found[-1] = Part(
                last.start, end, last.joint, last.asks or asks, last.plainly or plainly
            )
    if len(found) < 2 or not _independent(reading, found, keywords):
        return []
    return [replace(found[0], joint=found[1].joint), *found[1:]]


def _pieces(text: str) -> Iterator[tuple[int, int, str]]:
    """The spans between joints, each with the strongest kind of joint before it."""
    position, kinds = 0, set[str | None]()
    for joint in [*_joints().finditer(text), None]:
        end = joint.start() if joint else len(text)
        if piece := text[position:end].strip():
            start = text.index(piece, position)
            kind = next((k for k in ("addition", "sequence", "conjunction") if k in kinds), "pause")
            yield start, start + len(piece), kind
            kinds = set()
        if joint:
            kinds.add(joint.lastgroup)
            position = joint.end()


def _names_something(reading: Reading, span: Span) -> bool:
    """Whether it has a word that could name a route, outside a refusal or a value like A2002."""
    said = reading.unrefused[slice(*span)]
    return bool(content_words(_CODE.sub("", said)))


def _is_object(text: str, piece: str) -> bool:
    return len(_WORD.findall(piece)) <= _LONGEST_OBJECT and not _COMPARISON.search(text)


def _independent(reading: Reading, found: list[Part], keywords: Sequence[Span]) -> bool:
    """In "don't refund it and close my account", one refusal may cover both. So may a pattern."""
    gaps = [(one.end, other.start) for one, other in pairwise(found)]
    spans = [*keywords, *((mark.start, mark.end) for mark in reading.marks)]
    following = ((end, bisect_left(gaps, (start + 1,))) for start, end in spans)
    return not any(at < len(gaps) and gaps[at][1] < end for end, at in following)


@cache
def _joints() -> re.Pattern[str]:
    """Compiled on first need, since most requests have no joint."""
    source = rf"""
        (?! \B[a-z] | [ ][a-z] )  # Saves trying each branch where none can begin.
        (?: (?P<addition>{english.ADDITION}|{chinese.ADDITION})
          | (?P<sequence>{english.SEQUENCE}|{chinese.SEQUENCE})
          | (?P<conjunction>{english.CONJUNCTION}|{chinese.CONJUNCTION})
          | (?P<pause>{_PAUSE}) )
    """
    return re.compile(source, re.VERBOSE | re.ASCII)
