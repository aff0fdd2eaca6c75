"""Changes a YAML text to hold a new value, touching only the parts that differ."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from routekit.table.dump import dump_inline, dump_yaml
from routekit.table.nodes import Node

_LINE_END = re.compile(r"\r|\n|\Z")
_DASH = re.compile(r"(?<!\S)-(?!\S)")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def patch(text: str, root: Node | None, old: dict[str, Any], new: dict[str, Any]) -> str:
    """`root` is the tree of `text`, and `old` its value."""
    if root is None:
        gap = "\n" if text and not text.endswith("\n") else ""
        splices = [Splice(len(text), len(text), gap + dump_yaml(new))]
    elif not old:
        splices = [Splice(root.start, root.end, dump_yaml(new).rstrip("\n"))]
    else:
        splices = list(_Patcher(text).mapping(root, old, new))
    line_end = "\r\n" if "\r\n" in text else "\n"
    pieces, position = [], 0
    for splice in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[position : splice.start], splice.text.replace("\n", line_end)]
        position = max(position, splice.end)
    return "".join(pieces) + text[position:]


def same(first: Any, second: Any) -> bool:
    """Equality as JSON, where true is not 1."""
    return json.dumps(first, sort_keys=True) == json.dumps(second, sort_keys=True)


@dataclass
class _Patcher:
    text: str

    def mapping(self, node: Node, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Splice]:
        # Keys merged in with `<<` are written elsewhere, and are overridden here.
        own = {key: child for key, child in node.value.items() if child.key_start >= node.start}
        changed = {key: new[key] for key in new if key not in old or not same(old[key], new[key])}
        for key, child in own.items():
            if key in changed:
                yield from self.entry(node, key, old.get(key), changed.pop(key))
            elif key in old and key not in new:
                yield self.removal(node, child, [own[kept] for kept in own if kept in new])
        if changed:
            last = max((child.end for child in own.values()), default=node.start)
            if node.bare:
                first = min((child.key_start for child in own.values()), default=node.start)
                yield self.lines_after(node.end, dump_yaml(changed), self.column(first))
            else:
                yield Splice(last, last, ", " + dump_inline(changed)[1:-1])

    def entry(self, parent: Node, key: str, old: Any, new: Any) -> Iterator[Splice]:
        node = parent.value[key]
        if (splices := self.within(node, old, new)) is not None:
            yield from splices
        elif parent.bare:
            indent = " " * self.column(node.key_start)
            lines = dump_yaml({key: new}).rstrip("\n").replace("\n", "\n" + indent)
            yield Splice(node.key_start, self.trimmed(node.end), lines)
        else:
            yield Splice(node.key_start, node.end, dump_inline({key: new})[1:-1])

    def within(self, node: Node, old: Any, new: Any) -> list[Splice] | None:
        """The changes inside a collection, or None if it has to be written anew."""
        if not old or not new or type(old) is not type(new) or self.text[node.start] == "*":
            return None
        if isinstance(new, dict):
            return list(self.mapping(node, old, new)) if old.keys() & new.keys() else None
        if not isinstance(new, list) or len(new) < len(old):
            return None
        splices = []
        for item, before, after in zip(node.value, old, new, strict=False):
            if not same(before, after):
                inner = self.within(item, before, after)
                splices += inner or [Splice(item.start, self.trimmed(item.end), dump_inline(after))]
        if added := new[len(old) :]:
            splices.append(self.items_after(node, added))
        return splices

    def items_after(self, node: Node, items: list[Any]) -> Splice:
        if node.bare and (dash := _DASH.search(self.text, node.start)):
            lines = "".join(
                dump_yaml([item]) if isinstance(item, dict) else f"- {dump_inline(item)}\n"
                for item in items
            )
            return self.lines_after(node.end, lines, self.column(dash.start()))
        last = node.value[-1].end
        return Splice(last, last, ", " + dump_inline(items)[1:-1])

    def removal(self, parent: Node, child: Node, kept: list[Node]) -> Splice:
        earlier = [other.end for other in kept if other.key_start < child.key_start]
        if not earlier:
            following = min((other.key_start for other in kept), default=child.end)
            return Splice(child.key_start, following, "")
        if not parent.bare:
            return Splice(max(earlier), child.end, "")
        above = self.text.rfind("\n", 0, child.key_start)
        return Splice(above - (self.text[above - 1] == "\r"), self.line_end(child.end), "")

    def lines_after(self, end: int, lines: str, column: int) -> Splice:
        position = self.line_end(end)
        indented = "".join(f"\n{' ' * column}{line}" for line in lines.rstrip("\n").split("\n"))
        return Splice(position, position, indented)

    def column(self, position: int) -> int:
        return position - self.text.rfind("\n", 0, position) - 1

    def trimmed(self, end: int) -> int:
        """A block of text ends, for the parser, after its last line break."""
        while self.text[end - 1] in " \r\n":
            end -= 1
        return end

    def line_end(self, end: int) -> int:
        return next(_LINE_END.finditer(self.text, self.trimmed(end))).start()
