"""Reads a table again after an edit, without parsing the routes that the edit left alone.

A file's text is cut into pieces where its routes start. Routes amid unchanged pieces at the top
and at the bottom are left out, the rest is read as usual, and their earlier values are put back.
Any doubt or fault leads to a whole reading, so the result is always that of `parse_table`.
"""

import hashlib
import re
from collections.abc import Iterable
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, TypedDict

from routekit.core.errors import RoutekitError, TableError
from routekit.system.cache import Cache, cache_key, compiler_version
from routekit.system.files import SourceFile, absolute
from routekit.table.limits import MAX_VALUES
from routekit.table.reader import Document, Part, parse_table, read_part
from routekit.table.source import TableSource
from routekit.table.syntax.nodes import Node
from routekit.table.syntax.source_map import Place


class _Known(TypedDict):
    """A file as it was last read."""

    digest: str
    content: Document
    edges: list[int]
    """The start of the text and of each route, then the end. Empty if it cannot be cut."""
    pieces: list[str]
    """The digest of the text between each two edges."""


def reread_table(source: TableSource) -> Document:
    if source.is_dict:
        return parse_table(source)[0]
    cache = Cache("compiled")
    name = cache_key(compiler_version(), str(absolute(Path(source.name)))) + ".json.z"
    reader = _Reader(cache.load_json(name) or {})
    try:
        document, _ = parse_table(source, reader.read)
    except TableError:
        if reader.skipped:
            parse_table(source)  # The same faults, with their lines.
        raise
    cache.store_json(name, reader.now)
    return document


class _Reader:
    def __init__(self, before: dict[str, _Known]) -> None:
        self._before = before
        self.now: dict[str, _Known] = {}
        self.skipped = False

    def read(self, file: SourceFile, faults: list[RoutekitError]) -> Part | None:
        text, known = file.text(), self._before.get(file.name)
        if known and known["digest"] != _digest(text):
            known = _edited(file.name, text, known)
        if known:
            self.now[file.name], self.skipped = known, True
            return known["content"], Place(file.name, Node({}, False))
        if part := read_part(file, faults):
            self.now[file.name] = _known(text, part[0], _starts(part) if _can_cut(text) else [])
        return part


def _edited(name: str, text: str, known: _Known) -> _Known | None:
    edges, pieces = known["edges"], known["pieces"]
    if not edges or not _can_cut(text):
        return None

    def unchanged(numbers: Iterable[int], shift: int, first: int) -> list[int]:
        def same(number: int) -> bool:
            start, end = edges[number] + shift, edges[number + 1] + shift
            return start >= first and _digest(text[start:end]) == pieces[number]

        return sorted(takewhile(same, numbers))

    growth = len(text) - edges[-1]
    top = unchanged(range(len(pieces)), 0, 0)
    bottom = unchanged(reversed(range(len(top), len(pieces))), growth, edges[len(top)])
    # Each run keeps its first and last piece, so that both sides of the cut stay as they were.
    cuts = [(run[1], run[-1], shift) for run, shift in ((top, 0), (bottom, growth)) if len(run) > 2]
    if not cuts:
        return None
    rest = text
    for first, end, shift in reversed(cuts):
        rest = rest[: edges[first] + shift] + rest[edges[end] + shift :]
    faults: list[RoutekitError] = []
    try:
        part = read_part(SourceFile(name, rest.encode()), faults)
    except RoutekitError:
        return None
    if faults or not part:
        return None
    content, starts = part[0], _starts(part)
    for first, end, shift in cuts:
        if edges[first] + shift not in starts:  # The edit has made the place a part of something.
            return None
        at = starts.index(edges[first] + shift)
        later = [start + edges[end] - edges[first] for start in starts[at:]]
        starts[at:] = [edge + shift for edge in edges[first:end]] + later
        content["routes"][at:at] = known["content"]["routes"][first - 1 : end - 1]
    return _known(text, content, starts)


def _can_cut(text: str) -> bool:
    """Not if an alias may tie one route to another, or the limit on values may be near."""
    anchors, aliases = (set(re.findall(rf"{sign}([\w-]+)", text)) for sign in ("&", r"\*"))
    return anchors.isdisjoint(aliases) and 2 * sum(map(text.count, ",:\n")) < MAX_VALUES


def _starts(part: Part) -> list[int]:
    routes: Any = part[1].root.child("routes")
    return [route.start for route in routes.value] if routes and type(routes.value) is list else []


def _known(text: str, content: Document, starts: list[int]) -> _Known:
    edges = [0, *starts, len(text)] if starts else []
    pieces = [_digest(text[start:end]) for start, end in pairwise(edges)]
    return {"digest": _digest(text), "content": content, "edges": edges, "pieces": pieces}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
