"""The `$ref`s of an OpenAPI file. Nothing outside the file is ever fetched."""

from typing import Any
from urllib.parse import unquote

_MAX_DEPTH = 24
_MAX_VALUES = 1000
"""For one schema. The types of a large API all refer to each other."""


class References:
    def __init__(self, api: dict[str, Any]) -> None:
        self.api = api
        self._missing: dict[str, None] = {}
        self._cut: dict[str, None] = {}
        self._room = 0

    def follow(self, value: dict[str, Any]) -> dict[str, Any]:
        """What `value` refers to. It still has its `$ref` if that leads nowhere."""
        for _ in range(_MAX_DEPTH):
            if (target := self._target(value)) is None:
                break
            value = target | {key: item for key, item in value.items() if key != "$ref"}
        return value

    def inline(self, schema: Any) -> dict[str, Any]:
        """`schema` with its references written out, as deep as a readable table has room for."""
        self._room = _MAX_VALUES
        inlined = self._inlined(schema, (), 0)
        return inlined if isinstance(inlined, dict) else {}

    def notes(self) -> list[str]:
        return [
            f"any value is accepted {where}: {', '.join(references)}"
            for where, references in (
                ("for these, which are not in the file", self._missing),
                ("where these recur or are nested very deeply", self._cut),
            )
            if references
        ]

    def _inlined(self, value: Any, within: tuple[str, ...], depth: int) -> Any:
        self._room -= 1
        if isinstance(value, list):
            return [self._inlined(item, within, depth + 1) for item in value]
        if not isinstance(value, dict):
            return value
        if isinstance(reference := value.get("$ref"), str):
            if "$ref" in (value := self.follow(value)):
                self._missing[reference] = None
                return {}
            if reference in within or depth > _MAX_DEPTH or self._room < 0:
                self._cut[reference.rpartition("/")[2]] = None
                return {key: value[key] for key in ("type",) if key in value}
            within += (reference,)
        return {key: self._inlined(item, within, depth + 1) for key, item in value.items()}

    def _target(self, value: dict[str, Any]) -> dict[str, Any] | None:
        start, *steps = unquote(str(value.get("$ref"))).split("/")
        found: Any = self.api if start == "#" and steps else None
        for step in steps:
            if isinstance(found, list):
                found = {str(index): item for index, item in enumerate(found)}
            key = step.replace("~1", "/").replace("~0", "~")
            found = found.get(key) if isinstance(found, dict) else None
        return found if isinstance(found, dict) else None
