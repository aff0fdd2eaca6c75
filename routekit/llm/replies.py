"""Finds the one JSON object in what a model wrote."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

MAX_REPLY_CHARACTERS = 200_000
# Mending can take quadratic time, so long answers must be valid as they are.
_MAX_MENDED_CHARACTERS = 4_000
_MAX_DEPTH = 32

_THINKING = re.compile(r"\s*<(think|thinking|reasoning)>", re.IGNORECASE)
_END_OF_THINKING = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE)
_OBJECT_START = re.compile(r"""\{\s*(?:["'“}]|\w{1,80}\s*:|/[/*])""")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}\[\]]', re.DOTALL)
_NUMBER = re.compile(r"\\u[0-9a-fA-F]{4}|(\d+(?:\.\d+)?)")
_NOT_FINITE = re.compile(r'"(?:[^"\\]|\\.)*+"?|\b(NaN|Infinity)\b', re.DOTALL)


class UnreadableReplyError(Exception):
    """Its text is for the model, which is asked to mend the reply."""


def read_object(reply: str, keys: Collection[str] = ()) -> dict[str, Any]:
    """Of several objects, only those that have one of `keys` count, and they must agree."""
    if len(reply) > MAX_REPLY_CHARACTERS:
        raise UnreadableReplyError(f"the reply is over {MAX_REPLY_CHARACTERS:,} characters")
    spans = list(dict.fromkeys(_spans(_after_thinking(reply))))
    mend = sum(map(len, spans)) <= _MAX_MENDED_CHARACTERS
    found = [value for span in spans if isinstance(value := _parsed(span, mend), dict)]
    found = [value for value in found if any(key in value for key in keys)] or found
    if not found:
        raise UnreadableReplyError("the reply holds no JSON object")
    if any(value != found[0] for value in found):
        raise UnreadableReplyError("the reply holds several different JSON objects")
    # A lone surrogate could be neither printed nor stored.
    text = json.dumps(found[0], ensure_ascii=False).encode(errors="replace")
    return dict(json.loads(text))


def _after_thinking(reply: str) -> str:
    """Some servers leave out the opening tag. A tag within a bare object is only text."""
    if reply.lstrip().startswith("{") and isinstance(_parsed(reply, mend=False), dict):
        return reply
    *thoughts, answer = _END_OF_THINKING.split(reply, maxsplit=1)
    return "" if not thoughts and _THINKING.match(answer) else answer


def _spans(text: str) -> Iterator[str]:
    """The outermost objects. One that is cut short is refused: 10 may have been 1000."""
    position = 0
    while start := _OBJECT_START.search(text, position):
        depth = 0
        for token in _TOKEN.finditer(text, start.start()):
            depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
            if depth > _MAX_DEPTH:
                raise UnreadableReplyError("the JSON object is nested too deeply")
            if depth == 0:
                position = token.end()
                break
        else:
            raise UnreadableReplyError("the JSON object is not closed")
        yield text[start.start() : position]


def _parsed(span: str, mend: bool) -> Any:
    try:
        return json.loads(span, strict=False, object_pairs_hook=_unambiguous)
    except (ValueError, RecursionError):
        if not mend:
            return None
    if any(token[1] for token in _NOT_FINITE.finditer(span)):  # Mending would make it a string.
        raise UnreadableReplyError("the JSON object holds a number that is not finite")
    import json_repair

    try:
        value = json_repair.loads(span, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None
    if _numbers(json.dumps(value, ensure_ascii=False)) != _numbers(span):  # `10 * 5` becomes 10.
        raise UnreadableReplyError("the JSON object holds a number that is not written as one")
    return value


def _numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text) if number]


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs) and any(value[key] != item for key, item in pairs):
        raise UnreadableReplyError("the JSON object gives one key two values")
    return value
