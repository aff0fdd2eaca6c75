"""Changes a YAML text to hold a new value, touching only the parts that differ."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from routekit.table.editing.dump import WIDTH, dump_inline, dump_yaml, entry, item
from routekit.table.syntax.nodes import Node

_COMMENT = re.compile(r"[ \t]+#[^\n]*")
_LINE_END = re.compile(r"\n|\Z")
_COMMA = re.compile(r"\s*,[ \t]*")


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def patch(text: str, root: Node | None, before: dict[str, Any], after: dict[str, Any]) -> str:
    """`root` is `text` as nodes, and `before` as data."""
    if root is None:
        gap = "\n" if text and not text.endswith("\n") else ""
        edits = [Edit(len(text), len(text), gap + dump_yaml(after))]
    elif not before:
        edits = [Edit(root.start, root.end, dump_yaml(after).rstrip("\n"))]
    else:
        edits = list(_Editor(text).mapping(root, before, after))
    pieces, done = [], 0
    # At one place, an inner collection's edit comes first, as it was made.
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[done : edit.start], edit.text]
        done = max(done, edit.end)
    return "".join(pieces) + text[done:]


def same(first: Any, second: Any) -> bool:
    """Equality as JSON, where true is not 1."""
    return json.dumps(first, sort_keys=True) == json.dumps(second, sort_keys=True)


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text

    def within(self, node: Node, before: Any, after: Any) -> Iterator[Edit]:
        if isinstance(after, dict):
            return self.mapping(node, before, after)
        return self.sequence(node, before, after)

    def can_enter(self, node: Node, before: Any, after: Any) -> bool:
        alike = isinstance(after, dict | list) and type(before) is type(after)
        if alike and isinstance(after, dict) and not before.keys() & after.keys():
            return False
        return bool(alike and before and after) and self.text[node.start] != "*"

    def mapping(self, node: Node, before: Any, after: Any) -> Iterator[Edit]:
        # Keys that `<<` brought in are written elsewhere, so a change to one is a new key here.
        own = {key: child for key, child in node.value.items() if child.key_start >= node.start}
        column = self.column(min((c.key_start for c in own.values()), default=node.start))
        kept = [child for key, child in own.items() if key in after]
        for key in (key for key in own if key in before and key not in after):
            yield self.key_removal(own[key], node, kept)
        changed = {k: v for k, v in after.items() if k not in before or not same(before[k], v)}
        for key in (key for key in changed if key in own):
            child, old, new = own[key], before.get(key), after[key]
            if self.can_enter(child, old, new) and not (node.bare and self.is_outgrown(child, new)):
                yield from self.within(child, old, new)
            elif node.bare:
                yield self.replacement(child, entry(key, new, column))
            else:
                yield Edit(child.start, child.end, dump_inline(new))
        previous = node
        for key, value in after.items():
            if key in own:
                previous = own[key]
            elif key in changed and node.bare:
                gap = "" if column else "\n"
                yield self.line_after(previous, f"{gap}{' ' * column}{entry(key, value, column)}")
            elif key in changed:
                at = self.end(max(kept, key=lambda child: child.end))
                yield Edit(at, at, f", {dump_inline(key)}: {dump_inline(value)}")

    def sequence(self, node: Node, before: Any, after: Any) -> Iterator[Edit]:
        children: list[Node] = node.value
        column = self.column(self.dash(children[0])) if node.bare else 0
        matcher = SequenceMatcher(None, [*map(_identity, before)], [*map(_identity, after)], False)
        for verb, first, last, new_first, new_last in matcher.get_opcodes():
            old, new = children[first:last], after[new_first:new_last]
            if verb == "equal":
                for child, was, now in zip(old, before[first:last], new, strict=True):
                    if isinstance(now, dict) and not same(was, now):
                        yield from self.within(child, was, now)
                continue
            for child in old:
                yield self.removal(self.dash(child) if node.bare else child.start, child, node)
            if new and node.bare:
                gap = "\n" if isinstance(new[0], dict) else ""
                lines = "\n".join(f"{gap}{' ' * column}{item(value, column)}" for value in new)
                if last:
                    yield self.line_after(children[last - 1], lines)
                else:
                    at = self.dash(children[0])
                    yield Edit(at, at, f"{lines.lstrip()}\n{' ' * column}")
            elif new:
                yield self.flow_insertion(children, first, last, ", ".join(map(dump_inline, new)))

    def flow_insertion(self, children: list[Node], first: int, last: int, items: str) -> Edit:
        if last < len(children):
            return Edit(children[last].start, children[last].start, f"{items}, ")
        at = children[-1].end
        return Edit(at, at, f", {items}" if first == last else items)

    def is_outgrown(self, node: Node, value: Any) -> bool:
        """Whether a collection on one line, which holds no comment, is better written anew."""
        one_line = not node.bare and "\n" not in self.text[node.start : node.end]
        anchored = self.text[node.start] == "&"
        too_wide = self.column(node.start) + len(dump_inline(value)) > WIDTH if one_line else False
        return one_line and not anchored and (too_wide or len(value) < len(node.value))

    def replacement(self, node: Node, text: str) -> Edit:
        end = self.end(node)
        if "\n" in text and (comment := _COMMENT.match(self.text, end)):
            text, end = text.replace("\n", f"{comment[0]}\n", 1), comment.end()
        return Edit(node.key_start, end, text)

    def key_removal(self, node: Node, parent: Node, kept: list[Node]) -> Edit:
        """Leaves no lone dash or last comma behind, unless a comment is in the way."""
        last = max((child.end for child in kept), default=node.end)
        if not parent.bare and last < node.end and "#" not in self.text[last : node.key_start]:
            return Edit(last, node.end)
        start, following = node.key_start, min((child.key_start for child in kept), default=0)
        after_dash = self.text[start - self.column(start) : start].strip().endswith("-")
        if after_dash and following > start and "#" not in self.text[start:following]:
            return Edit(start, following)
        return self.removal(start, node, parent)

    def removal(self, start: int, node: Node, parent: Node) -> Edit:
        end = self.end(node)
        if not parent.bare:
            comma = _COMMA.match(self.text, end)
            return Edit(start, comma.end() if comma else end)
        line_start = start - self.column(start)
        if self.text[line_start:start].strip():  # The line's dash must stay.
            return Edit(start, self.line_end(end))
        # From the end of the line above, so that a line can be added at either end of this one.
        while line_start and self.text[line_start - 1] == "\n":
            line_start -= 1
        return Edit(line_start, self.line_end(end))

    def line_after(self, node: Node, text: str) -> Edit:
        at = self.line_end(self.end(node))
        return Edit(at, at, f"\n{text}")

    def end(self, node: Node) -> int:
        """A block scalar's node runs on over the blank lines after it."""
        end = node.end
        while self.text[end - 1] in " \t\n":
            end -= 1
        return end

    def line_end(self, at: int) -> int:
        return next(_LINE_END.finditer(self.text, at)).start()

    def column(self, at: int) -> int:
        return at - self.text.rfind("\n", 0, at) - 1

    def dash(self, child: Node) -> int:
        return self.text.rfind("-", 0, child.start)


def _identity(value: Any) -> str:
    """A route stays the same route when its fields change."""
    return json.dumps([value["id"]] if isinstance(value, dict) and "id" in value else value)
