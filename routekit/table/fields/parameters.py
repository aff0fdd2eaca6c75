"""Checks arguments against a route's `parameters`."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.table.fields.patterns import compile_pattern
from routekit.table.fields.subschemas import Steps, applicable, schema_faults, subschemas

_UNDECLARED = "not a declared argument"
_OPENERS = ("additionalProperties", "unevaluatedProperties")


def argument_errors(
    schema: Mapping[str, Any] | None, arguments: Any, *, partial: bool = False
) -> list[str]:
    """What is wrong with `arguments`, one line a fault. `partial` excuses absent required ones.

    A key that the schema neither declares nor explicitly allows is a fault, so a route with no
    `parameters` takes no arguments.
    """
    if not isinstance(arguments, Mapping):
        return ["the arguments must be an object"]
    try:
        text = json.dumps(dict(arguments), allow_nan=False, ensure_ascii=False)
        plain = json.loads(text.encode())  # Encoding refuses lone surrogates, as RE2 would.
    except (TypeError, ValueError, RecursionError) as error:
        return [f"the arguments must be plain JSON, with finite numbers ({error})"]
    if not schema:
        return [f"`{name}`: {_UNDECLARED}" for name in plain]
    try:
        validator = _validator(json.dumps(dict(schema)))
        undeclared = _undeclared(validator.schema, [validator.schema], plain, ())
        faults = [_describe(path, _UNDECLARED) for path in undeclared] + [
            _describe(error.absolute_path, error.message)
            for error in validator.iter_errors(plain)
            if not (partial and _is_absence(error))
        ]
        return list(dict.fromkeys(faults))
    except RecursionError:
        return ["the arguments, or the references of their schema, are nested too deeply"]
    except OverflowError:
        return ["a number among the arguments is too large"]
    except RoutekitError as error:
        return [f"the schema cannot be used: {error}"]


def declares(schema: Mapping[str, Any], name: str) -> bool:
    """Whether an argument of this name is permitted."""
    return not any(_undeclared(schema, [schema], {name: None}, ()))


def parameter_parts(schema: Mapping[str, Any], name: str) -> list[Mapping[str, Any]]:
    """Every subschema that describes this argument."""
    declared = [part.get("properties", {}).get(name) for part in applicable(schema, [schema])]
    return applicable(schema, declared)


def listed_values(schema: Mapping[str, Any], name: str) -> list[str | int | float]:
    """What the argument, or an item of it, is chosen from. Empty if it is not a choice."""
    parts = parameter_parts(schema, name)
    parts += applicable(schema, [part.get("items") for part in parts])
    listed = [value for part in parts for value in part.get("enum", [part.get("const")])]
    if not any(value is not None for value in listed) and "boolean" in types_of(parts):
        return [True, False]
    return [value for value in listed if isinstance(value, str | int | float)]


def types_of(parts: list[Mapping[str, Any]]) -> set[str]:
    given = [part.get("type", []) for part in parts]
    names = {name for each in given for name in ([each] if isinstance(each, str) else each)}
    return names - {"null"}


def spelt(value: str | int | float) -> str:
    """A listed value as a key of `synonyms`."""
    return value if isinstance(value, str) else json.dumps(value)


def _declarations(schema: Mapping[str, Any], key: str) -> list[Any]:
    named = [schema["properties"][key]] if key in schema.get("properties", ()) else []
    patterns = schema.get("patternProperties", {})
    return named + [patterns[pattern] for pattern in patterns if _matches(pattern, key)]


def _undeclared(root: Any, schemas: list[Any], value: Any, path: Steps) -> Iterator[Steps]:
    if not schemas or not isinstance(value, dict | list):
        return
    parts = applicable(root, schemas)
    if isinstance(value, list):
        for index, item in enumerate(value):
            inner = [(p.get("prefixItems", [])[index:] or [p.get("items")])[0] for p in parts]
            yield from _undeclared(root, inner, item, (*path, index))
        return
    openers = [
        part[word] for part in parts for word in _OPENERS if part.get(word, False) is not False
    ]
    # A nested object that lists no properties is a free-form mapping.
    closed = not openers and (not path or any("properties" in part for part in parts))
    for key, item in value.items():
        inner = [found for part in parts for found in _declarations(part, key)]
        if closed and not inner and not any(key in part.get("required", ()) for part in parts):
            yield (*path, key)
        yield from _undeclared(root, inner or openers, item, (*path, key))


def _matches(pattern: str, text: str) -> bool:
    return compile_pattern(pattern, ignore_case=False).search(text) is not None


def _is_absence(error: Any) -> bool:
    """Whether giving more arguments could mend the error."""
    if error.absolute_path:
        return False
    if error.context:
        failed = {
            inner.relative_schema_path[0] for inner in error.context if not _is_absence(inner)
        }
        return len(failed) < len(error.validator_value)
    return error.validator in ("required", "dependentRequired", "minProperties")


def _describe(path: Any, message: str) -> str:
    if len(message) > 300:
        message = f"{message[:150]}…{message[-150:]}"
    return f"`{'.'.join(map(str, path))}`: {message}" if path else message


@lru_cache(maxsize=1024)
def _validator(schema_json: str) -> Any:
    import referencing

    schema = json.loads(schema_json)
    for _, cause, fix in schema_faults(schema):
        raise RoutekitError(cause, fix)
    for _, part in subschemas(schema):
        # These would swap in a stock validator, or move the base that references start from.
        part.pop("$schema", None)
        part.pop("$id", None)
    return _validator_class()(schema, registry=referencing.Registry())


@cache
def _validator_class() -> Any:
    """Draft 2020-12, with RE2 in place of `re`."""
    from jsonschema import Draft202012Validator, ValidationError, validators

    def pattern(validator: Any, wanted: str, value: Any, schema: Any) -> Iterator[Any]:
        if isinstance(value, str) and not _matches(wanted, value):
            yield ValidationError(f"{value!r} does not match {wanted}")

    def pattern_properties(validator: Any, patterns: Any, value: Any, schema: Any) -> Iterator[Any]:
        for key in value if isinstance(value, dict) else ():
            for inner in _declarations({"patternProperties": patterns}, key):
                yield from validator.descend(value[key], inner, path=key)

    def additional_properties(validator: Any, inner: Any, value: Any, schema: Any) -> Iterator[Any]:
        for key in value if isinstance(value, dict) else ():
            if _declarations(schema, key):
                continue
            if inner is False:
                yield ValidationError(_UNDECLARED, path=[key])
            else:
                yield from validator.descend(value[key], inner, path=key)

    keywords = {
        "pattern": pattern,
        "patternProperties": pattern_properties,
        "additionalProperties": additional_properties,
    }
    return validators.extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
