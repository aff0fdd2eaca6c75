"""Live MCP servers: one at a URL, one that a command starts, or those of an `mcpServers` file."""

import logging
import os
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.importers.catalogue import Catalogue, Options
from routekit.importers.document import FLAG, checked, mapping_of, record, value_document
from routekit.importers.secrets import Secrets
from routekit.importers.tools import read_tools
from routekit.table.source_map import Place
from routekit.table.suggestions import suggest

logger = logging.getLogger(__name__)

_SERVERS_AT_ONCE = 4
_UNNAMED = "server"


def read_url(url: str, options: Options) -> Catalogue:
    catalogue = _listed(_UNNAMED, {"url": url}, Path(), options)
    secrets = Secrets(options.name_for(catalogue))
    catalogue.server = {"url": secrets.url(url, "the server's whole URL")}
    catalogue.variables = secrets.variables
    return catalogue


def read_command(line: str, options: Options) -> Catalogue:
    try:
        program, *arguments = shlex.split(line.replace(os.sep, "/"))
    except ValueError:
        raise RoutekitError("--command is empty, or has an open quote", "correct it") from None
    if "=" in program:
        raise RoutekitError("--command cannot set variables", "use an mcpServers file's `env`")
    command = [program, *arguments]
    catalogue = _listed(_UNNAMED, {"command": command}, Path(), options)
    secrets = Secrets(options.name_for(catalogue))
    catalogue.server = {"command": secrets.command(command)}
    if (folder := options.from_table(Path())) != ".":
        catalogue.server["cwd"] = folder
    catalogue.variables = secrets.variables
    return catalogue


def read_config(listing: Place, options: Options) -> list[Catalogue | RoutekitError]:
    """The table refers to the file and copies nothing from it, so its secrets stay there."""
    entries = checked(listing, mapping_of(record(disabled=FLAG)))
    for name in options.servers:
        if name not in entries:
            fix = suggest(name, entries, f"use one of {', '.join(entries)}")
            raise RoutekitError(f"there is no server `{name}`", fix, listing.locate())
    path = Path(listing.file).absolute()

    def read(name: str) -> Catalogue | RoutekitError:
        try:
            catalogue = _listed(name, {"config": str(path)}, options.base or Path(), options)
        except RoutekitError as fault:
            return fault
        catalogue.name = name
        catalogue.server = {"config": options.from_table(path), "name": name}
        return catalogue

    names = list(options.servers) or [name for name in entries if not entries[name].get("disabled")]
    if not options.servers and (disabled := [name for name in entries if name not in names]):
        logger.info("left out the disabled servers: %s", ", ".join(disabled))
    with ThreadPoolExecutor(_SERVERS_AT_ONCE) as pool:
        return list(pool.map(read, dict.fromkeys(names)))


def _listed(name: str, server: dict[str, Any], base: Path, options: Options) -> Catalogue:
    from routekit.orchestration.handlers.mcp import list_tools

    own_name, tools = list_tools(name, server, base, options.timeout)
    catalogue = read_tools(value_document(tools, name), trusted=options.trusted)
    catalogue.name = own_name or name
    return catalogue
