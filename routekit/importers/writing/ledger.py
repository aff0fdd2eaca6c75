"""What the last import brought, as checksums: enough to tell an edit from an upstream change.

A file keeps its ledgers under the top-level `imported` key, by source. Each route has one line:
a checksum for each of FIELDS, then one for each example, run together.
"""

import base64
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

FIELDS = ("kind", "group", "description", "risk", "parameters", "handler", "path")
"""Stored lines depend on this order. They end before `path` where there is none."""
_WIDTH = 5
_ABSENT = "."


def checksum(value: Any) -> str:
    if value is None:
        return _ABSENT
    digest = hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()
    return base64.b64encode(digest, b"xy")[:_WIDTH].decode()


@dataclass
class Sums:
    fields: dict[str, str] = field(default_factory=dict)
    texts: set[str] = field(default_factory=set)

    @classmethod
    def parse(cls, line: object) -> Self:
        fields, _, texts = str(line).partition("/")
        return cls(dict(zip(FIELDS, fields.split(), strict=False)), split_sums(texts))

    def __str__(self) -> str:
        fields = " ".join(self.fields.get(name, _ABSENT) for name in FIELDS)
        fields = fields.removesuffix(f" {_ABSENT}")
        return f"{fields} / {join_sums(self.texts)}" if self.texts else fields


def split_sums(joined: object) -> set[str]:
    text = str(joined).strip()
    return {text[at : at + _WIDTH] for at in range(0, len(text), _WIDTH)}


def join_sums(sums: Iterable[str]) -> str:
    return "".join(sorted(sums))
