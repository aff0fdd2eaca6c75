"""A list or an object as text in a URL, a header or a form, in OpenAPI's parameter styles."""

from collections.abc import Callable, Mapping
from typing import Any

from routekit.table.fields.templates import as_text

Style = Mapping[str, Any]
Encode = Callable[[str], str]

_DELIMITERS = {"spaceDelimited": " ", "tabDelimited": "\t", "pipeDelimited": "|"}


def fields(name: str, value: Any, style: Style, encode: Encode = str) -> list[tuple[str, str]]:
    """The names and values in a query or a form. With no style, a list repeats its name."""
    kind = style.get("style")
    if value is None:
        return []
    if kind == "json" or (isinstance(value, dict) and not kind):
        return [(encode(name), encode(as_json(value)))]
    if kind == "deepObject":
        return [(encode(key), encode(as_text(leaf))) for key, leaf in _leaves(name, value)]
    if not kind or style.get("explode"):
        return [(encode(key or name), encode(text)) for key, text in _items(value)]
    delimiter = encode(_DELIMITERS[kind]) if kind in _DELIMITERS else ","
    return [(encode(name), delimiter.join(map(encode, _flat(value))))]


def segment(name: str, value: Any, style: Style, encode: Encode = str) -> str:
    """The text in a path or a header."""
    kind, explode = style.get("style"), style.get("explode")
    if kind in (None, "json"):
        return encode(as_json(value) if kind else as_text(value))
    if kind == "matrix":
        pairs = fields(name, value, style, encode)
        return "".join(f";{key}={text}".removesuffix("=") for key, text in pairs)
    parts = list(map(encode, _flat(value)))
    if explode and isinstance(value, dict):
        parts = [f"{encode(key)}={encode(text)}" for key, text in _items(value)]
    if kind == "label":
        return "." + ("." if explode else ",").join(parts)
    return (encode(_DELIMITERS[kind]) if kind in _DELIMITERS else ",").join(parts)


def as_json(value: Any) -> str:
    return as_text([value])[1:-1]


def _items(value: Any) -> list[tuple[str, str]]:
    """Only an object's items have keys."""
    if isinstance(value, dict):
        listed = {key: item if isinstance(item, list) else [item] for key, item in value.items()}
        return [(key, text) for key, items in listed.items() for _, text in _items(items)]
    items = value if isinstance(value, list) else [value]
    return [("", as_text(item)) for item in items if item is not None]


def _flat(value: Any) -> list[str]:
    return [part for key, text in _items(value) for part in ((key, text) if key else (text,))]


def _leaves(name: str, value: Any) -> list[tuple[str, Any]]:
    """The specification stops at one level. Deeper ones go as Rails, PHP and Express read them."""
    if not isinstance(value, dict | list):
        return [] if value is None else [(name, value)]
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for key, item in items for leaf in _leaves(f"{name}[{key}]", item)]
