"""Decisions, turns and the like as JSON, quickly."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import msgspec


def _as_builtin(value: Any) -> Any:
    """A read-only mapping, or one of numpy's numbers or arrays."""
    return dict(value) if isinstance(value, Mapping) else value.tolist()


_ENCODER = msgspec.json.Encoder(enc_hook=_as_builtin)


def encode(value: Any) -> bytes:
    try:
        return _ENCODER.encode(value)
    except (UnicodeEncodeError, AttributeError):  # A lone surrogate, or a subclass of a builtin.
        return json.dumps(value, default=asdict).encode()
