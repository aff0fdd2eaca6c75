"""JSON without what `json.loads` lets through: repeated keys, and numbers that are not finite."""

import json
import math
import re
from collections import Counter
from typing import Any

from routekit.core.errors import Location, RoutekitError
from routekit.table.limits import MAX_VALUES, too_deep, too_many_values

_SLIPS = (
    (r"```", "remove the Markdown fence"),
    (r"#|/[/*]", "remove the comment"),
    (r",?\s*[\]}]", "remove the comma before the closing bracket"),
    (r"[“”‘’'：，｛｝［］【】]", 'use ASCII punctuation and "double quotes"'),
    (r"\s*\Z", "it ends too early: close it, and in JSON Lines keep each object on one line"),
)
_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//.*|/\*[\s\S]*?(?:\*/|\Z)")
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[\]}}])")


def without_comments(text: str) -> str:
    """JSON as editors save it, with comments and trailing commas, as plain JSON on the same lines.
    A JSON5 parser would also take "C:\\data" with one backslash, and drop it."""
    for pattern in (_COMMENT, _LAST_COMMA):
        text = pattern.sub(lambda found: found[1] or " " + "\n" * found[0].count("\n"), text)
    return text


def parse_json(text: str, start: Location | None = None) -> Any:
    """`start` is where the text begins. Without a line, it stands for a whole file."""
    if len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES:
        raise too_many_values(start)
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise too_deep(start) from None
    except json.JSONDecodeError as error:
        fixes = (fix for slip, fix in _SLIPS if re.match(slip, text[error.pos : error.pos + 500]))
        fix = next(fixes, "check its quotes, commas and brackets")
        where = Location(start.file, start.line or error.lineno) if start else None
        raise RoutekitError(f"invalid JSON ({error.msg})", fix, where) from None
    except ValueError as error:
        raise RoutekitError(f"invalid JSON ({error})", "correct it", start) from None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"repeated key `{key}`")
    return mapping


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, object_pairs_hook=_unique)
