"""Slips that YAML reads as text and that can mean only one thing, as in [退款，“退货”]."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from routekit.table.syntax.nodes import Node

_WIDE_SEPARATOR = re.compile("[，、；]")
_AROUND = " “”‘’「」【】"
_IN_CURLY_QUOTES = re.compile("[“”‘’＂＇](.+)[“”‘’＂＇]")


def read_as_meant(root: Node) -> None:
    """Mends each route's nodes. What was typed stays on them, for lint to report."""
    for route in _children(root.child("routes")):
        _mend(route, "keywords", _parts)
        _mend(route, "patterns", lambda pattern: iter([_pattern(pattern, unquote=True)]))
        if (extract := route.child("extract")) and type(extract.value) is dict:
            extract.value.update({name: _pattern(node) for name, node in extract.value.items()})
        for by_value in _children(route.child("synonyms")):
            for value in list(by_value.value) if type(by_value.value) is dict else ():
                _mend(by_value, value, _parts)
        _mend_schema(route.child("parameters"))


def _children(node: Node | None) -> list[Node]:
    if node is None or type(node.value) is str:
        return []
    return list(node.value.values() if type(node.value) is dict else node.value)


def _mend(holder: Node, key: str, meant: Callable[[Node], Iterator[Node]]) -> None:
    if (listed := holder.child(key)) and type(listed.value) is list:
        # A new node, since an alias may have put the old one under `examples` too.
        holder.value[key] = replace(listed, value=[n for item in listed.value for n in meant(item)])


def _mend_schema(schema: Node | None) -> None:
    if schema is None:
        return
    if pattern := schema.child("pattern"):
        schema.value["pattern"] = _pattern(pattern)
    for key in ("enum", "required"):
        # Where ASCII commas part other values, a wide one is a part of its value.
        if len(_children(schema.child(key))) == 1:
            _mend(schema, key, _values)
    for child in _children(schema):
        _mend_schema(child)


def _values(value: Node) -> Iterator[Node]:
    parted = type(value.value) is str and _WIDE_SEPARATOR.search(value.value)
    return _parts(value) if parted else iter([value])


def _parts(item: Node) -> Iterator[Node]:
    """Quoted text stays as it is."""
    text = item.child("text") or item
    meant = []
    if type(text.value) is str and text.bare and not text.value.isascii():
        pieces = _WIDE_SEPARATOR.split(text.value)
        meant = [part for piece in pieces if (part := piece.strip(_AROUND))]
    if meant in ([], [text.value]):
        yield item
        return
    for part in meant:
        node = replace(text, value=part, typed=text.value)
        yield node if text is item else replace(item, value=item.value | {"text": node})


def _pattern(node: Node, *, unquote: bool = False) -> Node:
    """In double quotes, YAML makes a backspace of `\\b`. Curly quotes stay where they may be
    meant, as around a value to extract."""
    if type(node.value) is not str:
        return node
    inner = unquote and node.bare and _IN_CURLY_QUOTES.fullmatch(node.value)
    meant = (inner[1] if inner else node.value).replace("\b", r"\b")
    return node if meant == node.value else replace(node, value=meant, typed=node.value)
