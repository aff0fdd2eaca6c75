"""Plain data as YAML that people like to read and edit."""

import json
import re
import textwrap
from typing import Any

import yaml

WIDTH = 100
_ONE_A_LINE = ("examples", "model_examples", "counterexamples", "out_of_scope", "routes", "servers")
_NOT_PLAIN = re.compile(r"""^[\s\-?:,\[\]{}#&*!|>'"%@`]|[\s:]$|: | #|^$""")
_NOT_PLAIN_IN_FLOW = re.compile(r"[,\[\]{}?:：]")
# What some reader takes for a number or a boolean, though PyYAML does not.
_LOOKS_TYPED = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?|0o\d+|true|false|\.\.\..*", re.IGNORECASE)
_resolve: Any = yaml.resolver.Resolver().resolve


def dump_yaml(document: dict[str, Any]) -> str:
    return "\n\n".join(entry(key, value, 0) for key, value in document.items()) + "\n"


def entry(key: str, value: Any, column: int) -> str:
    """`key: value`, for a key that starts at `column`. The first line is not indented."""
    head, inner = f"{_scalar(key)}:", column + 2
    if isinstance(value, str):
        return f"{head} {_text(value, inner, WIDTH - column - len(head))}"
    if not (value and isinstance(value, dict | list)):
        return f"{head} {dump_inline(value)}"
    spread = key in _ONE_A_LINE or not column or _depth(value) > 2
    if not spread and column + len(head) + len(line := dump_inline(value)) < WIDTH:
        return f"{head} {line}"
    if isinstance(value, dict):
        parts = [entry(name, each, inner) for name, each in value.items()]
    else:
        parts = [item(each, inner) for each in value]
    indent = "\n" + " " * inner
    gap = "\n" if key == "routes" and not column else ""
    return head + indent + (gap + indent).join(parts)


def item(value: Any, column: int) -> str:
    """`- value`, for a dash at `column`."""
    if value and isinstance(value, dict):
        entries = (entry(key, each, column + 2) for key, each in value.items())
        return "- " + ("\n" + " " * (column + 2)).join(entries)
    return f"- {_scalar(value) if isinstance(value, str) else dump_inline(value)}"


def dump_inline(value: Any) -> str:
    """On one line, and fit to stand within brackets."""
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{dump_inline(key)}: {dump_inline(each)}" for key, each in value.items())
            + "}"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(dump_inline, value))}]"
    if isinstance(value, str):
        return _quoted(value) if _NOT_PLAIN_IN_FLOW.search(value) else _scalar(value)
    # YAML 1.1 reads 1e-07 as text, for want of a point.
    return re.sub(r"^(-?\d+)e", r"\1.0e", json.dumps(value))


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _text(text: str, column: int, room: int) -> str:
    """Several lines stay several lines, and a long one is folded."""
    if "\n" not in text and len(text) < room:
        return _scalar(text)
    if text != text.strip() or not text.replace("\n", "").isprintable():
        return _quoted(text)
    style, lines = "|-", text.split("\n")
    if len(lines) == 1:
        width = max(WIDTH - column, 40)
        style, lines = (
            ">-",
            textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False),
        )
        if " ".join(lines) != text or len(lines) < 2:
            return _scalar(text)
    return "\n".join([style, *(line and " " * column + line for line in lines)])


def _scalar(text: str) -> str:
    plain = text.isprintable() and not _NOT_PLAIN.search(text) and not _LOOKS_TYPED.fullmatch(text)
    if plain and _resolve(yaml.ScalarNode, text, (True, False)).endswith(":str"):
        return text
    return _quoted(text)


def _quoted(text: str) -> str:
    if text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    escaped = (
        char if char.isprintable() and char != "\\" else char.encode("unicode_escape").decode()
        for char in text
    )
    return '"' + "".join(escaped).replace('"', '\\"') + '"'
