"""The parts of routekit that are installed only on request."""

from importlib.util import find_spec

from routekit.core.errors import RoutekitError

_MODULES = {"mcp": ("mcp",), "serve": ("fastapi", "mcp", "prometheus_client", "uvicorn")}


def require_extra(extra: str, what: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        fix = f"in routekit's source folder, run: pip install '.[{extra}]'"
        raise RoutekitError(f"{what} needs the {extra} extra", fix)
