"""Live MCP servers: one at a URL, one that a command starts, or those of an `mcpServers` file."""

import logging
import os
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from routekit.core.errors import Location, RoutekitError
from routekit.core.extras import require_extra
from routekit.importers.catalogue import Catalogue, Options
from routekit.importers.conversion.document import value_document
from routekit.importers.conversion.secrets import Secrets
from routekit.importers.formats.tools import read_tools
from routekit.orchestration.handlers.mcp.servers import ClientConfig, Server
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


def read_config(
    config: ClientConfig, path: Path, options: Options
) -> list[Catalogue | RoutekitError]:
    """The table refers to the file and copies nothing from it, so its secrets stay there."""

    def read(name: str) -> Catalogue | RoutekitError:
        try:
            catalogue = _listed(name, config.server(name), options.base or Path(), options)
        except RoutekitError as fault:
            return fault
        entry = config.entries[name]
        catalogue.routes = [route for route in catalogue.routes if entry.offers(route["id"])]
        catalogue.name = name.removesuffix(f"@{entry.project}")
        if catalogue.name != name and [_short(other) for other in names].count(catalogue.name) > 1:
            catalogue.name = f"{Path(entry.project).name}_{catalogue.name}"
        catalogue.server = {"config": options.from_table(path), "name": name}
        used = str(config.server(name))
        catalogue.variables = {v: what for v, what in dict(config.inputs).items() if v in used}
        return catalogue

    names = [_named(name, config, path) for name in options.servers] or _in_use(config)
    with ThreadPoolExecutor(_SERVERS_AT_ONCE) as pool:
        return list(pool.map(read, dict.fromkeys(names)))


def _short(name: str) -> str:
    """Without the folder of another project."""
    return name.partition("@")[0] or name


def _named(name: str, config: ClientConfig, path: Path) -> str:
    found = [name] if name in config.entries else [n for n in config.entries if _short(n) == name]
    if len(found) != 1:
        fix = f"use one of {', '.join(found or config.entries)}"
        cause = (
            f"several projects have a server `{name}`" if found else f"there is no server `{name}`"
        )
        raise RoutekitError(cause, suggest(name, config.entries, fix), Location(str(path)))
    return found[0]


def _in_use(config: ClientConfig) -> list[str]:
    """Those that the client would start here or, if it has none for here, in any project."""
    if off := [name for name, entry in config.entries.items() if entry.off]:
        logger.info("left out the disabled servers: %s", ", ".join(off))
    on = [name for name in config.entries if name not in off]
    here = [name for name in on if not config.entries[name].elsewhere] or on
    if others := [name for name in on if name not in here]:
        logger.info("left out other projects' servers (see --server): %s", ", ".join(others))
    return here


def _listed(name: str, server: Server, base: Path, options: Options) -> Catalogue:
    require_extra("mcp", "listing a server's tools")
    from routekit.orchestration.handlers.mcp.sessions import list_tools

    own_name, tools = list_tools(name, server, base, options.timeout)
    catalogue = read_tools(value_document(tools, name), trusted=options.trusted)
    catalogue.name = own_name or name
    return catalogue
