"""Declarative routing for AI agents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from routekit.api import Router
    from routekit.core.decision import Candidate, Decision
    from routekit.core.errors import RoutekitError, TableError
    from routekit.core.request import Scope, Turn
    from routekit.filtering import afilter_tools, filter_tools
    from routekit.orchestration.record.state import Run

__all__ = [
    "Candidate",
    "Decision",
    "RoutekitError",
    "Router",
    "Run",
    "Scope",
    "TableError",
    "Turn",
    "afilter_tools",
    "filter_tools",
]

# Imported on first use, so that each command and handler process loads only what it needs.
_HOMES = {
    "Candidate": "core.decision",
    "Decision": "core.decision",
    "RoutekitError": "core.errors",
    "Router": "api",
    "Run": "orchestration.state",
    "Scope": "core.request",
    "TableError": "core.errors",
    "Turn": "core.request",
    "afilter_tools": "filtering",
    "filter_tools": "filtering",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
