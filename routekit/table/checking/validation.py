"""Checks a value against the table's schema, and words each fault for people."""

import json
import math
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import jsonschema

from routekit.core.errors import RoutekitError
from routekit.table.fields.patterns import compile_pattern
from routekit.table.limits import MAX_FAULTS
from routekit.table.schema import Schema
from routekit.table.suggestions import FULL_WIDTH_COLON, one_of, suggest, suggest_one_of
from routekit.table.syntax.nodes import Step
from routekit.table.syntax.slips import QUOTE_IT

_TYPE_NAMES = {
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping",
    "null": "null",
}
_BOUNDS = {
    "minimum": "use {} or more",
    "maximum": "use {} or less",
    "exclusiveMinimum": "use more than {}",
    "minLength": "use at least {} character(s)",
    "maxLength": "use at most {} characters",
    "minItems": "list at least {}",
    "maxItems": "list at most {}",
}
_PLAIN_TEXT_KEYWORDS = {"type", "pattern", "maxLength", "description", "patternErrorMessage"}
_OBJECT_KEYWORDS = {"properties", "additionalProperties", "required"}


class Violation(NamedTuple):
    path: tuple[Step, ...]
    cause: str
    fix: str


def violations(value: Any, schema: Schema) -> list[Violation]:
    """Each once, and no more than `MAX_FAULTS`."""
    found: dict[Violation, None] = {}
    for error in _Validator(schema, format_checker=_FORMATS).iter_errors(value):
        found |= dict.fromkeys(islice(_explain(error), MAX_FAULTS))
        if len(found) >= MAX_FAULTS:
            break
    return list(found)[:MAX_FAULTS]


def _items(validator: Any, items: Any, instance: Any, schema: Schema) -> Iterator[Any]:
    """`items`, without the cost of a validator for each of 100,000 examples."""
    if type(instance) is not list:
        return
    plain = "pattern" in items and items.keys() <= _PLAIN_TEXT_KEYWORDS | _OBJECT_KEYWORDS
    fits = re.compile(items["pattern"]).search if plain else None
    longest = items.get("maxLength", math.inf)
    for index, item in enumerate(instance):
        if not (fits and type(item) is str and len(item) <= longest and fits(item)):
            yield from validator.descend(item, items, path=index)


_extend: Callable[..., Any] = jsonschema.validators.extend
_Validator = _extend(jsonschema.Draft202012Validator, {"items": _items})
_FORMATS = jsonschema.FormatChecker(())


@_FORMATS.checks("re2", raises=RoutekitError)
def _compiles(text: object) -> bool:
    return not isinstance(text, str) or compile_pattern(text) is not None


def _explain(error: Any) -> Iterator[Violation]:
    path, value, schema = tuple(error.absolute_path), error.instance, error.schema
    if error.validator == "additionalProperties":
        known = schema["properties"]
        for key in (key for key in value if key not in known):
            fix = suggest_one_of(key, known)
            yield Violation((*path, key), f"unknown key {_show(key)}", fix)
    elif error.validator == "required":
        for key in (key for key in schema["required"] if key not in value):
            yield Violation(path, f"{_name(path)} has no `{key}`", "add it")
    elif error.validator == "dependentRequired":
        for key, needed in error.validator_value.items():
            for other in (other for other in needed if key in value and other not in value):
                options = schema["properties"][other].get("enum")
                fix = f"add `{other}`" + (f", and {one_of(options)}" if options else "")
                yield Violation((*path, key), f"a `{key}` with no `{other}`", fix)
    elif error.context and "errorMessage" not in schema:
        # Of the alternatives, the one with the right type is the one that was meant.
        meant = [inner for inner in error.context if inner.validator != "type" or inner.path]
        yield from _explain(max(meant or error.context, key=lambda inner: len(inner.path)))
    else:
        yield Violation(path, *_cause_and_fix(error, _name(path)))


def _cause_and_fix(error: Any, name: str) -> tuple[str, str]:
    keyword, wanted, value = error.validator, error.validator_value, error.instance
    shown = f"{name} is {_show(value)}"
    if keyword == "type":
        types = [wanted] if isinstance(wanted, str) else wanted
        expected = " or ".join(_TYPE_NAMES[option] for option in types)
        return f"{shown}, not {expected}", _type_fix(types, value)
    if keyword == "enum":
        return shown, suggest(str(value), wanted, one_of(wanted))
    if keyword == "format":
        return error.cause.cause, error.cause.fix
    if keyword == "pattern":
        return shown, error.schema.get("patternErrorMessage", f"make it match {wanted}")
    if keyword in _BOUNDS:
        return shown, _BOUNDS[keyword].format(wanted)
    if keyword in ("minProperties", "maxProperties"):
        return f"{name} has {len(value)} keys", one_of(error.schema.get("properties", ()))
    if message := error.schema.get("errorMessage"):
        cause, _, fix = message.partition(": ")
        return cause, fix
    return f"{name} is invalid ({error.message[:200]})", "correct it"


def _type_fix(types: list[str], value: Any) -> str:
    if isinstance(value, str) and "object" in types and re.search("[:：]", value):
        return FULL_WIDTH_COLON if "：" in value else "put an ordinary space after the colon"
    if "array" in types:
        return "write it as [a, b] with ASCII brackets, or start each item's line with `- `"
    if "string" in types:
        return f"give one value, and if it holds punctuation {QUOTE_IT}"
    return "write it as `key: value` lines" if "object" in types else "correct it"


def _name(path: tuple[Step, ...]) -> str:
    if not path:
        return "the top level"
    return f"an item of {_name(path[:-1])}" if isinstance(path[-1], int) else f"`{path[-1]}`"


def _show(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list" if value else "an empty list"
    text = value if isinstance(value, str) else json.dumps(value)
    if value is None or not text.strip():
        return "empty"
    text = repr(text)[1:-1] if not text.isprintable() else text
    return f"`{text}`" if len(text) <= 60 else f"`{text[:60]}…`"
