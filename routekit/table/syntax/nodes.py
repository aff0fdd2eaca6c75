"""YAML as a tree of untyped nodes that remember where they were written."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import yaml

from routekit.core.errors import Location, RoutekitError
from routekit.table.limits import (
    MAX_ALIASED_CHARACTERS,
    MAX_DEPTH,
    MAX_VALUES,
    too_deep,
    too_many_values,
)
from routekit.table.syntax.slips import (
    QUOTE_IT,
    check_indentation,
    holds_free_text,
    missing_comma,
    slip_in_line,
    slip_in_scalar,
    unended_line,
)

Step = str | int
_ENDS = (yaml.SequenceEndEvent, yaml.MappingEndEvent)
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))


@dataclass(slots=True)
class Node:
    value: Any
    """A scalar's text, a list of nodes, or a dict of nodes."""
    bare: bool
    """A scalar with no quotes, or a collection with no brackets."""
    line: int = 0
    """Of the key, for a value in a mapping."""
    start: int = 0
    end: int = 0
    key_start: int = 0
    typed: str = ""
    """The text as it was typed, where a slip in it has been mended."""

    @property
    def is_null(self) -> bool:
        return self.bare and type(self.value) is str and self.value in _NULLS

    def child(self, step: Step) -> "Node | None":
        if isinstance(self.value, dict):
            return self.value.get(step)
        if isinstance(self.value, list) and isinstance(step, int) and step < len(self.value):
            return self.value[step]  # type: ignore[no-any-return]
        return None

    def nearest(self, path: Iterable[Step]) -> "Node":
        """The node at `path`, or the last one on the way there."""
        node = self
        for step in path:
            if not (child := node.child(step)):
                break
            node = child
        return node


def parse_yaml(
    text: str, file: str, faults: list[RoutekitError], *, foreign: bool = False
) -> Node | None:
    """None for an empty file. Raises a fault that stops the reading; adds others to `faults`.

    A `foreign` file is another program's, and means what YAML says even where that looks a slip.
    """
    if not foreign:
        check_indentation(text, file)
    try:
        return _Composer(text, file, faults, foreign).root()
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, text, file) from None
    except yaml.reader.ReaderError as error:
        where = Location(file, text.encode().count(b"\n", 0, error.position) + 1)
        cause = f"the text holds the control character U+{error.character:04X}"
        raise RoutekitError(cause, "remove it, and save the file as UTF-8", where) from None


def from_json(value: Any, where: Location, depth: int = 0) -> Node:
    if depth > MAX_DEPTH:
        raise too_deep(where)
    if isinstance(value, dict):
        return Node({key: from_json(item, where, depth + 1) for key, item in value.items()}, False)
    if isinstance(value, list | tuple):
        return Node([from_json(item, where, depth + 1) for item in value], False)
    return Node(value, False) if isinstance(value, str) else Node(json.dumps(value), True)


def _syntax_fault(error: yaml.MarkedYAMLError, text: str, file: str) -> RoutekitError:
    lines = text.split("\n")
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    # The parser only notices an unfinished key, quote or bracket on some later line.
    if re.search("simple key|quoted scalar|flow", error.context or ""):
        marks.reverse()
    numbers = [min(mark.line + 1, len(lines)) for mark in marks]
    if "nesting depth" in (error.problem or ""):
        return too_deep(Location(file, numbers[0]))
    if "Unicode character escape" in (error.problem or ""):
        fix = "write the character itself, as json.dumps does with ensure_ascii=False"
        return RoutekitError(
            "YAML has no surrogate escapes (\\ud83d)", fix, Location(file, numbers[0])
        )
    in_list = "expected ',' or ']'" in (error.problem or "") and error.problem_mark
    if in_list and (above := unended_line(text, in_list.index)):
        return RoutekitError("no comma ends the line", "add `,`, or `]`", Location(file, above))
    for number in (*numbers, max(numbers[0] - 1, 1)):
        if slip := slip_in_line(lines[number - 1], Location(file, number)):
            return slip
    cause = " ".join(filter(None, (error.problem, error.context)))
    fix = "check the indentation, and put text that holds punctuation in single quotes"
    return RoutekitError(f"invalid YAML ({cause})", fix, Location(file, numbers[0]))


class _Composer:
    """PyYAML's own composer keeps the last of two equal keys, and has no limit on aliases."""

    def __init__(self, text: str, file: str, faults: list[RoutekitError], foreign: bool) -> None:
        self.foreign = foreign
        self.text = text
        self.file = file
        self.faults = faults
        self.next_event: Any = yaml.CSafeLoader(text).get_event
        self.anchors: dict[str, Node] = {}
        self.unused_in_text: dict[int, RoutekitError] = {}
        """By the node's start, each `&word` that opens a text and that no alias has used."""
        self.values = 0
        self.aliased_characters = 0

    def fault(self, cause: str, fix: str, line: int) -> RoutekitError:
        return RoutekitError(cause, fix, Location(self.file, line))

    def root(self) -> Node | None:
        root = None
        while event := self.next_event():
            if isinstance(event, yaml.NodeEvent) and not (node := self.node(event, 0)).is_null:
                if root:
                    fix = "remove the `---` above, or move this part to a file of its own"
                    raise self.fault("a second YAML document", fix, node.line)
                root = node
        self.faults += self.unused_in_text.values()
        return root

    def node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        self.count(depth, line)
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth, line)
        if event.tag:
            self.faults.append(self.fault(f"`{event.tag}` is read as a YAML tag", QUOTE_IT, line))
        start = event.start_mark.index
        if kind is yaml.ScalarEvent:
            node = Node(event.value, not event.style, line, start, event.end_mark.index)
        else:
            node = Node([] if kind is yaml.SequenceStartEvent else {}, not event.flow_style, line)
            node.start = start
            self.fill(node, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def fill(self, node: Node, depth: int) -> None:
        while type(event := self.next_event()) not in _ENDS:
            child = self.node(event, depth)
            if type(node.value) is list:
                self.check_scalar(event, child, None, braced=False, bracketed=not node.bare)
                node.value.append(child)
            else:
                key, child = child, self.node(event := self.next_event(), depth)
                self.check_scalar(event, child, key.value, braced=not node.bare)
                self.put(node, key, child)
            node.end = child.end
        if not node.bare:
            node.end = event.end_mark.index
        if type(node.value) is dict and "<<" in node.value:
            self.merge(node.value)

    def put(self, parent: Node, key: Node, value: Node) -> None:
        mapping: dict[str, Node] = parent.value
        value.line, value.key_start = key.line, key.start
        if type(key.value) is not str:
            self.faults.append(self.fault("a key must be text", QUOTE_IT, key.line))
        elif mapping and not parent.bare and not self.foreign and self.lacks_colon(key, value):
            cause = f"the comma before `{key.value[:60]}` cuts the text short"
            self.faults.append(self.fault(cause, QUOTE_IT, key.line))
        elif first := mapping.get(key.value):
            cause = f"repeated key `{key.value}` (first on line {first.line})"
            self.faults.append(self.fault(cause, "merge the two, or remove one", key.line))
        else:
            mapping[key.value] = value

    def lacks_colon(self, key: Node, value: Node) -> bool:
        return value.value == "" and ":" not in self.text[key.end : value.end + 1]

    def merge(self, mapping: dict[str, Node]) -> None:
        merged = mapping.pop("<<")
        for source in merged.value if type(merged.value) is list else [merged]:
            if type(source.value) is not dict:
                raise self.fault("`<<` merges only mappings", "write `<<: *name`", merged.line)
            mapping |= source.value | mapping

    def alias(self, event: Any, depth: int, line: int) -> Node:
        # An anchor is known only once its node is complete, which rules out cycles.
        if not (target := self.anchors.get(event.anchor)):
            cause = f"`*{event.anchor}` is an alias of nothing, or of what holds it"
            raise self.fault(cause, f"define `&{event.anchor}` above, or {QUOTE_IT}", line)
        self.unused_in_text.pop(target.start, None)
        self.expand(target, depth, line)
        return Node(target.value, target.bare, line, event.start_mark.index, event.end_mark.index)

    def expand(self, node: Node, depth: int, line: int) -> None:
        self.count(depth, line)
        keyed = type(node.value) is dict
        self.aliased_characters += 32 + (sum(map(len, node.value)) if keyed else len(node.value))
        if self.aliased_characters > MAX_ALIASED_CHARACTERS:
            cause = f"aliases expand to more than {MAX_ALIASED_CHARACTERS // 10**6} MB"
            raise self.fault(cause, "use fewer, or smaller ones", line)
        if type(node.value) is not str:
            for child in node.value.values() if keyed else node.value:
                self.expand(child, depth + 1, line)

    def count(self, depth: int, line: int) -> None:
        self.values += 1
        if depth > MAX_DEPTH:
            raise too_deep(Location(self.file, line))
        if self.values > MAX_VALUES:
            raise too_many_values(Location(self.file, line))

    def check_scalar(
        self, event: Any, node: Node, key: str | None, *, braced: bool, bracketed: bool = False
    ) -> None:
        if self.foreign or type(event) is not yaml.ScalarEvent or not node.bare:
            return
        if event.anchor and holds_free_text(key):
            cause = f"`&{event.anchor}` is read as a YAML anchor, and left out of the text"
            self.unused_in_text[node.start] = self.fault(cause, QUOTE_IT, node.line)
        slip = slip_in_scalar(self.text, node.start, node.end, key=key, braced=braced)
        if bracketed and not slip:
            slip = missing_comma(self.text, node.start, node.end)
        if slip:
            offset, cause, fix = slip
            line = node.line + self.text.count("\n", node.start, offset)
            self.faults.append(self.fault(cause, fix, line))
