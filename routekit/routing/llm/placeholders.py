"""Keeps secrets from a model: it is sent placeholders, and its reply gets the values back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from routekit.core.table import Table
from routekit.llm.client import Answer, Check, Message
from routekit.llm.prompts import prompt
from routekit.store.privacy.masking import MASK, replace_in_any_width, spellings

_PLACEHOLDER = re.compile(r"\[secret-\d+\]")
_STANDS_OUT = 8
"""A shorter secret may also be part of an ordinary word."""


class Placeholders:
    """False when there is nothing to hide."""

    def __init__(self, table: Table, secrets: Iterable[str]) -> None:
        self._routes = table.by_id
        distinct = [
            secret for secret in dict.fromkeys(secrets) if secret.strip() and secret != MASK
        ]
        self._values = {f"[secret-{n}]": secret for n, secret in enumerate(distinct, 1)}
        self._names = sorted(self._values, key=lambda name: -len(self._values[name]))
        choices = (f"({_apart(self._values[name])})" for name in self._names)
        self._pattern = re.compile("|".join(choices))

    def __bool__(self) -> bool:
        return bool(self._values)

    def hide(self, text: str) -> str:
        def name(match: re.Match[str]) -> str:
            return self._names[(match.lastindex or 1) - 1]

        return replace_in_any_width(self._pattern, name, text) if self else text

    def hide_in(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.hide_in(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self.hide_in, value))
        return value if (hidden := self.hide(str(value))) == str(value) else hidden

    def messages(self, messages: Sequence[Message]) -> list[dict[str, str]]:
        system, *said = map(dict, messages)
        if self:
            system["content"] += f"\n{prompt('placeholders')}"
        return [system, *(each | {"content": self.hide(each["content"])} for each in said)]

    def check(self, check: Check) -> Check:
        """It judges the real values, and its faults, which go to the model, may quote them."""

        def checked(reply: dict[str, Any]) -> list[str]:
            if invented := set(_PLACEHOLDER.findall(str(reply))) - set(self._values):
                return [f"{min(invented)} stands for nothing"]
            return [self.hide(fault) for fault in check(self.restore(reply))]

        return checked if self else check

    def answer(self, answer: Answer) -> Answer:
        return Answer(self.restore(answer.value), answer.faults, self.restore(answer.rejected))

    def restore(self, value: Any, schema: Any = None) -> Any:
        """A `reason` keeps its placeholders, since it is only shown."""
        schema = schema if isinstance(schema, Mapping) else {}
        if isinstance(value, dict):
            inner = dict(schema.get("properties", {}))
            if is_call := "route" in value:
                route = self._routes.get(str(value["route"]))
                inner["arguments"] = route and route.parameters
            return {
                key: item if is_call and key == "reason" else self.restore(item, inner.get(key))
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self.restore(item, schema.get("items")) for item in value]
        if not (self and isinstance(value, str)):
            return value
        text = _PLACEHOLDER.sub(lambda match: self._values.get(match[0], match[0]), value)
        is_number = schema.get("type") in ("integer", "number") and value in self._values
        digits = re.sub(r"[ -]", "", text)
        return int(digits) if is_number and digits.isdecimal() else text


def _apart(secret: str) -> str:
    pattern = spellings(secret)
    if len(secret) >= _STANDS_OUT or secret.isdecimal():
        return pattern
    return rf"(?:(?<![A-Za-z])|(?<=\\[nrt])){pattern}(?![A-Za-z])"
