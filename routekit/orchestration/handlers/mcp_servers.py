"""MCP servers as a table names them: spelt out, or by reference to an `mcpServers` file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from routekit.core.errors import Location, RoutekitError
from routekit.table.files import read_file
from routekit.table.templates import as_text

Server = Mapping[str, Any]


def resolve(name: str, server: Server, base: Path) -> Server:
    """A file is read on each call, so that its secrets are never copied into a table."""
    if "config" not in server:
        return server
    path = base / Path(server["config"]).expanduser()
    servers, name = read_config(path), server.get("name", name)
    if name not in servers:
        fix = f"use one of {', '.join(servers)}"
        raise RoutekitError(f"there is no server `{name}`", fix, Location(str(path)))
    return servers[name]


def read_config(path: Path) -> dict[str, Server]:
    """Each server of an `mcpServers` file, in the shape of a table's `servers`."""
    try:
        config = json.loads(read_file(path).text())
    except json.JSONDecodeError as error:
        where = Location(str(path), error.lineno)
        raise RoutekitError(f"not JSON ({error.msg})", "correct it", where) from None
    try:
        entries = config["mcpServers"] if "mcpServers" in config else config["servers"]
        return {name: _server(entry) for name, entry in entries.items()}
    except (AttributeError, KeyError, TypeError):
        fix = "give each one under `mcpServers` a `command` or a `url`"
        raise RoutekitError("the servers cannot be read", fix, Location(str(path))) from None


def _server(entry: Mapping[str, Any]) -> Server:
    def texts(key: str) -> dict[str, str]:
        return {k: as_text(v) for k, v in (entry.get(key) or {}).items() if v is not None}

    if not entry.get("command"):
        return {"url": str(entry.get("serverUrl") or entry["url"]), "headers": texts("headers")}
    command = [as_text(word) for word in (entry["command"], *(entry.get("args") or ()))]
    return {"command": command, "env": texts("env"), "cwd": str(entry.get("cwd") or ".")}
