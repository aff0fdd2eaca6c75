"""Takes credentials, and arguments that their schema marks secret, out of what is stored."""

import functools
import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile
from typing import Any
from urllib.parse import quote

from routekit.core.table import Route
from routekit.store.credentials import credentials_in, names_a_credential
from routekit.store.database import storable
from routekit.table.patterns import compile_pattern
from routekit.table.subschemas import applicable, subschemas

MASK = "[masked]"
_MOST_SECRETS = 100
_EXCERPT_CHARACTERS = 2000

Schema = Mapping[str, Any] | None


def mask(text: str, secrets: Collection[str] = ()) -> str:
    """`text` without the credentials in it, and without `secrets` in any letter case or width."""
    text = storable(text)
    found = {*secrets, *credentials_in(text)} - {"", MASK}
    if not found:
        return text
    if len(found) > _MOST_SECRETS:  # Searching for each would take quadratic time.
        return MASK
    pattern = _any_of(frozenset(found))
    text = pattern.sub(MASK, text)
    narrow = unicodedata.normalize("NFKC", text)
    masked = pattern.sub(MASK, narrow)
    return text if masked == narrow else masked


def mask_data(value: Any, secrets: Collection[str] = ()) -> Any:
    """A masked copy of a handler's result or the like, as JSON's types."""
    if isinstance(value, Mapping):
        return {
            mask(str(key)): MASK if _is_credential(key, item) else mask_data(item, secrets)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [mask_data(item, secrets) for item in value]
    if value is None or isinstance(value, bool | int | float):
        return MASK if str(value) in secrets else value
    return mask(str(value), secrets)


def excerpt(value: Any, secrets: Collection[str] = ()) -> Any:
    """`value` masked or, if it is long, the start of its text and then `…`."""
    masked = mask_data(_opening(value), secrets)
    text = masked if isinstance(masked, str) else json.dumps(masked, ensure_ascii=False)
    return masked if len(text) <= _EXCERPT_CHARACTERS else f"{text[:_EXCERPT_CHARACTERS]}…"


def mask_arguments(
    schema: Schema, arguments: Mapping[str, Any], secrets: Collection[str] = ()
) -> dict[str, Any]:
    found: list[str] = []
    masked = _without_secrets(schema, [schema], arguments, found)
    return dict(mask_data(masked, {*secrets, *found}))


def secret_values(schema: Schema, arguments: Mapping[str, Any]) -> list[str]:
    """The secret arguments as text, for `mask` to take out of whatever else mentions them."""
    found: list[str] = []
    _without_secrets(schema, [schema], arguments, found)
    return found


def has_secrets(route: Route) -> bool:
    return any(
        _is_secret(schema) or any(map(names_a_credential, schema.get("properties", ())))
        for _, schema in subschemas(route.parameters)
    )


def extractable_secrets(route: Route, text: str) -> list[str]:
    """Whatever in `text` the route's `extract` patterns could take for a secret argument."""
    narrow = unicodedata.normalize("NFKC", storable(text))
    found = []
    for name, pattern in route.extract.items():
        for match in compile_pattern(pattern).finditer(narrow):
            value = next(filter(None, match.groups()), match[0])
            found += secret_values(route.parameters, {name: value})
    return found


def _opening(value: Any) -> Any:
    """Four times what an excerpt keeps, so that a secret across its end is still recognised."""
    room = 4 * _EXCERPT_CHARACTERS

    def take(part: Any) -> Any:
        nonlocal room
        left, room = max(room, 0), room - 1 - (len(part) if isinstance(part, str) else 0)
        if isinstance(part, Mapping):
            return {key: take(part[key]) for key in takewhile(lambda _: room > 0, part)}
        if isinstance(part, list | tuple):
            return [take(item) for item in takewhile(lambda _: room > 0, part)]
        return f"{part[:left]}…" if isinstance(part, str) and len(part) > left else part

    return take(value)


def _is_secret(schema: Mapping[str, Any]) -> bool:
    marked = schema.get("writeOnly") is True or schema.get("secret") is True
    return marked or schema.get("format") == "password"


def _is_credential(key: object, value: object) -> bool:
    plain = isinstance(value, str | int) and not isinstance(value, bool)
    return plain and names_a_credential(str(key))


def _without_secrets(root: Schema, schemas: list[Any], value: Any, found: list[str]) -> Any:
    schemas = applicable(root, schemas)
    if any(map(_is_secret, schemas)):
        found += _leaves(value)
        return dict.fromkeys(value, MASK) if isinstance(value, Mapping) else MASK
    if isinstance(value, Mapping):
        found += [storable(str(item)) for key, item in value.items() if _is_credential(key, item)]
        return {
            key: _without_secrets(root, _of_key(schemas, key), item, found)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        inner = [item for s in schemas for item in (s.get("items"), *s.get("prefixItems", ()))]
        return [_without_secrets(root, inner, item, found) for item in value]
    return value


def _of_key(schemas: list[Mapping[str, Any]], key: str) -> list[Any]:
    """Errs toward masking: for an undeclared key, every pattern's schema is taken to apply."""
    inner = []
    for schema in schemas:
        if key in schema.get("properties", ()):
            inner.append(schema["properties"][key])
        else:
            inner += [
                schema.get("additionalProperties"),
                *schema.get("patternProperties", {}).values(),
            ]
    return inner


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _leaves(item)
    elif value is not None and not isinstance(value, bool):
        yield storable(str(value))


@functools.lru_cache(maxsize=16)
def _any_of(secrets: frozenset[str]) -> re.Pattern[str]:
    """Also as an error message or an address would spell them. A very short one must stand alone,
    and a mask that is already there is left whole."""
    forms = {MASK}
    for secret in secrets:
        narrow = unicodedata.normalize("NFKC", secret)
        forms |= {secret, narrow, repr(secret)[1:-1], json.dumps(secret)[1:-1], quote(secret, "")}
    choices = (
        re.escape(form) if len(form) > 2 else rf"(?<![a-z0-9]){re.escape(form)}(?![a-z0-9])"
        for form in sorted(forms, key=len, reverse=True)
    )
    return re.compile("|".join(choices), re.IGNORECASE)
