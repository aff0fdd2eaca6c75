"""Keeps path arguments inside their folders."""

from pathlib import Path
from typing import Any

from routekit.core.table import Route
from routekit.orchestration.handlers.call import RefusedError


def confined(route: Route, arguments: dict[str, Any], base: Path) -> dict[str, Any]:
    """The handler gets the real, absolute path that was checked, not the one that was given."""
    return arguments | {
        name: _inside((base / Path(folder).expanduser()).resolve(), name, arguments[name])
        for name, folder in route.paths.items()
        if arguments.get(name) is not None
    }


def _inside(folder: Path, name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_inside(folder, name, item) for item in value]
    try:
        path = (folder / value).resolve()
    except (OSError, RuntimeError, TypeError, ValueError):
        raise RefusedError(f"`{name}` is not a path") from None
    # A link that loops stops `resolve` short, and what follows it would go unchecked.
    if not path.is_relative_to(folder) or path != path.resolve():
        raise RefusedError(f"`{name}` leads outside the folder that this route may use")
    return str(path)
