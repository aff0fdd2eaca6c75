"""The texts that stand for a request. As one vector, a text of several requests is near only to
the tools of the loudest, and a request beside a paste is near to the paste's."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from routekit.language.clauses import Span
from routekit.language.grammar import content_words
from routekit.language.parts import parts
from routekit.language.passages import passages
from routekit.language.reading import UNASKED, Passage, Reading, read
from routekit.routing.selection.messages import Chat

_LINE = re.compile(r"\S.*")
_EXTENSION = re.compile(r"\.([a-z]\w{0,4})$")
_MOST_PARTS = 8
_LEAST_PASTE_BYTES = 240
_LONGEST_LINE_BYTES = 300
_LONGEST_FOLLOW_UP_BYTES = 160
_CONTEXT_BYTES = 100
_IN_A_PASTE = 0.1
_AFTER_A_PASTE = 0.5


class Search(NamedTuple):
    passage: Passage
    weight: float = 1


def searches(reading: Reading, keywords: Sequence[Span] = ()) -> list[Search]:
    """The first is the likeliest to hold the request."""
    pieces = [reading.passage((p.start, p.end)) for p in parts(reading, keywords)[:_MOST_PARTS]]
    edges = _beside_a_paste(reading)
    weight = _IN_A_PASTE if edges else 1
    rest = [Search(each, weight) for each in [*passages(reading, keywords), *pieces]]
    distinct: dict[str, Search] = {}
    for passage, weight in [*edges, *rest]:
        if passage.text:
            distinct.setdefault(passage.text, Search(_with_kinds(reading, passage), weight))
    return list(distinct.values())


def context_of(request: Passage, chat: Chat) -> str:
    """What a short request may be following up. After a call, the assistant's reply tells more
    than the request that it has already served."""
    if len(request.text.encode()) > _LONGEST_FOLLOW_UP_BYTES:
        return ""
    # An offer or a question comes at the end of a reply.
    reply = read(chat.reply[-10 * _CONTEXT_BYTES :]).passage().text
    reply = reply.encode()[-_CONTEXT_BYTES:].decode(errors="ignore")
    if reply and chat.served:
        return reply
    asked = " ".join(own[0].passage.text for each in chat.earlier if (own := searches(read(each))))
    return f"{asked.encode()[:_CONTEXT_BYTES].decode(errors='ignore')} {reply}".strip()


def _beside_a_paste(reading: Reading) -> list[Search]:
    """Pasted prose has no marks around it. Its request is a short line before it or after it."""
    lines = [line.span() for line in _LINE.finditer(reading.own)]
    if len(lines) < 2 or len(" ".join(reading.own.split()).encode()) < _LEAST_PASTE_BYTES:
        return []
    first, last = (reading.passage(lines[at], reading.marked(UNASKED)) for at in (0, -1))
    return [
        edge
        for edge in (Search(first), Search(last, _AFTER_A_PASTE))
        if len(edge.passage.text.encode()) <= _LONGEST_LINE_BYTES
        and content_words(edge.passage.text)
    ]


def _with_kinds(reading: Reading, passage: Passage) -> Passage:
    """Tools are described by what they open, such as a URL or an xlsx file."""
    kinds = []
    for start, end, kind in reading.surroundings:
        if any(first - 2 <= end and start <= last + 2 for first, last, _ in passage.pieces):
            if kind == "link":
                kinds.append("url")
            elif kind == "file":
                kinds += _EXTENSION.findall(reading.text[start:end])
    return passage._replace(text=" ".join([passage.text, *dict.fromkeys(kinds)]))
