"""What may be taken from the arguments that an LLM wrote."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from routekit.arguments.form import valid_beside
from routekit.core.request import Request
from routekit.core.table import Route
from routekit.table.fields.parameters import argument_errors
from routekit.table.fields.subschemas import subschemas

_PLACEHOLDER = re.compile(
    r"<[^<>]*>|\{[^{}\"]*\}|[?.…]+|unknown|none|null|n/a|tbd|missing|unspecified"
    r"|not (?:given|provided|specified)|未知|未提供|未指定|不详|无",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Filling:
    """A route's arguments for one request. What was found without a model always stands."""

    route: Route
    request: Request
    known: Mapping[str, Any]

    def is_complete(self) -> bool:
        schema = self.route.parameters or {}
        defaults = {
            name: part["default"]
            for name, part in schema.get("properties", {}).items()
            if name in schema.get("required", ()) and isinstance(part, dict) and "default" in part
        }
        return not argument_errors(schema, {**defaults, **self.known})

    def is_about(self, reply: Mapping[str, Any]) -> bool:
        """Values that were written for another route mean something else."""
        return reply.get("route") is None or str(reply["route"]) == self.route.id

    def reply_faults(self, reply: Mapping[str, Any]) -> list[str]:
        if not self.is_about(reply):
            return [f'"route" must be {self.route.id!r}']
        written = reply.get("arguments")
        return [] if written is None and "route" in reply else self.faults(written)

    def faults(self, written: Any) -> list[str]:
        if not isinstance(written, dict):
            return ['"arguments" must be a JSON object']
        values = {**self._given(written), **self.known}
        return argument_errors(self.route.parameters, values, partial=True)

    def accepted(self, written: Any) -> dict[str, Any]:
        """The known values, and those of the written ones that are valid beside them."""
        given = self._given(written) if isinstance(written, dict) else {}
        return valid_beside(self.route.parameters, given, self.known)

    def _given(self, written: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in written.items() if not self._is_filler(name, value)}

    def _is_filler(self, name: str, value: Any) -> bool:
        """Models write null, "" or "unknown" for a value that they were not given."""
        if not isinstance(value, str):
            return value is None
        text = value.strip().casefold()
        if not text:
            return True
        if not (_PLACEHOLDER.fullmatch(text) or text == name.casefold()):
            return False
        said = [self.request.text, *(turn.text for turn in self.request.history)]
        listed = (part.get("enum", ()) for _, part in subschemas(self.route.parameters))
        return not any(text in words.casefold() for words in said) and not any(
            value in members for members in listed
        )
