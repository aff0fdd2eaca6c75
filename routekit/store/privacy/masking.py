"""Takes credentials, and arguments that their schema marks secret, out of what is stored."""

import functools
import html
import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import takewhile
from typing import Any

from routekit.core.table import Route
from routekit.language.secret_words import names_a_secret
from routekit.store.privacy.credentials import credentials_in
from routekit.store.privacy.personal import contact_details_in, identity_numbers_in
from routekit.store.sql.database import storable
from routekit.table.fields.patterns import compile_pattern
from routekit.table.fields.subschemas import applicable, subschemas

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
    return replace_in_any_width(_any_of(frozenset(found)), MASK, text)


def replace_in_any_width(
    pattern: re.Pattern[str], replacement: str | Callable[[re.Match[str]], str], text: str
) -> str:
    """Full-width characters are made ordinary only if a match hides among them."""
    text = pattern.sub(replacement, text)
    narrow = unicodedata.normalize("NFKC", text)
    replaced = text if narrow == text else pattern.sub(replacement, narrow)
    return text if replaced == narrow else replaced


def spellings(secret: str) -> str:
    """A pattern for `secret`, with any of its characters escaped for a URL, JSON or HTML."""
    if secret.isdecimal() and len(secret) < 8:  # A card's code is no part of an order's number.
        return rf"(?:(?<!\d)|(?<=%[\dA-F]{{2}})){secret}(?!\d)"
    return "".join(map(_escapes, re.findall(r"(?s)[A-Za-z0-9]+|\\+|.", secret)))


def credentials_within(value: Any) -> list[str]:
    """Those in the part of a handler's result, or the like, that an excerpt is made from."""
    found: list[str] = []
    opening = _without_secrets(None, [], _opening(value), found)
    return found + [secret for leaf in _leaves(opening) for secret in credentials_in(leaf)]


def contact_details_within(value: Any) -> set[str]:
    return {detail for leaf in _leaves(value) for detail in contact_details_in(leaf)}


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
        return MASK if str(value) in secrets or any(identity_numbers_in(str(value))) else value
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
    if arguments:
        _without_secrets(schema, [schema] if schema else [], arguments, found)
    return found


def has_secrets(route: Route) -> bool:
    return any(
        _is_secret(schema) or any(map(names_a_secret, schema.get("properties", ())))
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
    return plain and names_a_secret(str(key))


def _without_secrets(root: Schema, schemas: list[Any], value: Any, found: list[str]) -> Any:
    schemas = schemas and applicable(root, schemas)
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


def _escapes(piece: str) -> str:
    if piece.isascii() and piece.isalnum():
        return piece
    if piece[0] == "\\":
        return r"(?:\\|%(?:25)?5[cC]){1,64}+"
    in_url = "".join(f"%(?:25)?{byte:02x}" for byte in piece.encode(errors="replace"))
    units = piece.encode("utf-16-be", "replace").hex(" ", 2).split()
    in_json = r"\\+".join(f"u{unit}" for unit in units)
    forms = [re.escape(piece), f"(?i:{in_url}|{in_json}|&#0*{ord(piece)};|&#x0*{ord(piece):x};)"]
    short = {json.dumps(piece)[1:-1].lstrip("\\"), html.escape(piece), "+" if piece == " " else ""}
    return rf"\\{{0,7}}+(?:{'|'.join([*map(re.escape, sorted(short - {'', piece})), *forms])})"


@functools.lru_cache(maxsize=16)
def _any_of(secrets: frozenset[str]) -> re.Pattern[str]:
    """A very short one must stand alone, and a mask that is already there is left whole."""
    forms = secrets | {unicodedata.normalize("NFKC", secret) for secret in secrets}
    choices = (
        spellings(form) if len(form) > 2 else rf"(?<![a-z0-9]){re.escape(form)}(?![a-z0-9])"
        for form in sorted(forms, key=len, reverse=True)
    )
    return re.compile("|".join([re.escape(MASK), *choices]), re.IGNORECASE)
