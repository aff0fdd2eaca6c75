"""What every kind of handler is given, and what it gives back."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from routekit.core.table import Route

StepStatus = Literal["ok", "empty", "failed", "timed_out", "denied"]

_ERROR_CHARACTERS = 1000


class RefusedError(Exception):
    """The call cannot be made as given. Nothing has run."""


@dataclass(frozen=True, slots=True)
class Caller:
    owner: str = ""
    """Whom a server keeps apart from its other callers."""
    user: str = ""
    session: str | None = None
    project: str = ""
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Call:
    route: Route
    arguments: Mapping[str, Any]
    base: Path
    caller: Caller = Caller()

    @property
    def max_bytes(self) -> int:
        return int(self.route.max_output_kilobytes * 1024)


@dataclass(frozen=True, slots=True)
class Result:
    status: StepStatus
    value: Any = None
    error: str = ""
    cut_short: bool = False
    """The handler had started and its verdict never came, so it may have had its effect."""
    reply: dict[str, Any] | None = None
    """An MCP tool's result as it came, for `routekit mcp` to pass on whole."""


@dataclass(frozen=True, slots=True)
class Prepared:
    """A call made ready. The preview and the run come from the same values."""

    preview: str
    run: Callable[[], Result]


def is_empty(value: Any) -> bool:
    return value in (None, "", [], {})


def returned(value: Any) -> Result:
    return Result("empty" if is_empty(value) else "ok", value)


def failed(error: str, *, cut_short: bool = False) -> Result:
    return Result("failed", error=error.strip()[:_ERROR_CHARACTERS], cut_short=cut_short)


def timed_out(call: Call) -> Result:
    return Result("timed_out", error=f"no result within {call.route.timeout:g} s", cut_short=True)


def too_large(call: Call) -> Result:
    limit = call.route.max_output_kilobytes
    return failed(f"the output is larger than the limit of {limit:g} KB", cut_short=True)


def from_output(text: str) -> Any:
    """Output that is a JSON object, list or null is that value. Any other stays text."""
    text = text.rstrip("\r\n") if text.strip() else ""
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, dict | list | None) else text


def signature(name: str, arguments: Mapping[str, Any]) -> str:
    listed = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in arguments.items())
    return f"{name}({', '.join(listed)})"
