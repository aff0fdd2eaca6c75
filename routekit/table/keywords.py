"""YAML knows no Chinese punctuation, and reads [退款，“退货”] as one keyword. This parts them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from routekit.table.nodes import Node

_WIDE_SEPARATOR = re.compile("[，、；]")
_AROUND = " “”‘’「」【】"


def part_keywords(root: Node) -> None:
    """Puts each keyword that was meant in a node of its own. Quoted text stays as it is."""
    routes = root.child("routes")
    for route in routes.value if routes and type(routes.value) is list else ():
        if (keywords := route.child("keywords")) and type(keywords.value) is list:
            parts = [part for keyword in keywords.value for part in _parts(keyword)]
            # A new node, since an alias may have put the old one under `examples` too.
            route.value["keywords"] = replace(keywords, value=parts)


def _parts(keyword: Node) -> Iterator[Node]:
    text = keyword.child("text") or keyword
    meant = []
    if type(text.value) is str and text.bare and not text.value.isascii():
        meant = [
            part for each in _WIDE_SEPARATOR.split(text.value) if (part := each.strip(_AROUND))
        ]
    if meant in ([], [text.value]):
        yield keyword
        return
    for part in meant:
        node = replace(text, value=part, bare=False, typed=text.value)
        yield node if text is keyword else replace(keyword, value=keyword.value | {"text": node})
