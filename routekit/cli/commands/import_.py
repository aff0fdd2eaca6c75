"""routekit import"""

from pathlib import Path
from typing import Annotated

import typer

from routekit.cli.options import DEFAULT_TABLE, TableOption, command_app
from routekit.cli.output import note
from routekit.core.errors import RoutekitError

app = command_app()


@app.command()
def import_(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The .yaml file to write.")
    ],
    source: Annotated[
        str | None, typer.Argument(help="A file, a folder of skills, or an MCP server's URL.")
    ] = None,
    command: Annotated[
        str | None, typer.Option(metavar="LINE", help="Start this MCP server and read its tools.")
    ] = None,
    server: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Read only these servers of an mcpServers file."),
    ] = None,
    tag: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Read only the OpenAPI operations with these tags."),
    ] = None,
    path: Annotated[
        list[str] | None,
        typer.Option(metavar="/START", help="Read only the OpenAPI operations under these paths."),
    ] = None,
    base_url: Annotated[
        str, typer.Option(metavar="URL", help="Call the API here, whatever its file says.")
    ] = "",
    fixed: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Always send the API this argument."),
    ] = None,
    trusted: Annotated[
        bool, typer.Option("--trusted", help="Let the source's own hints lower a tool's risk.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove what the source no longer has, unless edited.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the change as a diff, and write nothing.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and exit 1 if the source has changed.")
    ] = False,
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds to wait for a server.")] = 60,
    table: TableOption = DEFAULT_TABLE,
) -> None:
    """Bring existing tools, skills or intents into a route table.

    SOURCE is an MCP server's URL, an MCP client's config (its servers are started), a saved
    tools/list, OpenAI or Anthropic tools, an OpenAPI 3 or Swagger 2 file, a folder of SKILL.md
    files, Rasa's nlu.yml or project, a semantic-router config, or a CSV or JSON Lines file of text
    and label.

    Importing again keeps your edits and shows what changed upstream.

    Example: routekit import mcp.json -o routes/tools.yaml
    """
    from routekit.cli.views.diff import show_diff
    from routekit.cli.views.imports import offer_drafting, show_outcomes
    from routekit.importers.catalogue import ApiOptions, Options
    from routekit.importers.sources import read_sources
    from routekit.importers.writing.destination import Destination

    if (source is None) == (command is None):
        fix = "for example: routekit import mcp.json -o routes/tools.yaml"
        raise RoutekitError("give one source or --command", fix)
    destination = Destination(output, table)
    api = ApiOptions.parse(tag or [], path or [], base_url, fixed or [])
    servers = tuple(server or ())
    options = Options(destination.name_for, trusted, servers, timeout, destination.base, api)
    sources, faults = read_sources(source, command, options)
    differs = False
    if sources:
        outcomes = destination.merge(sources, prune=prune)
        changes = destination.changes()
        if dry_run:
            show_diff(changes.diff())
        elif not check:
            changes.write()
        show_outcomes(outcomes, output, trusted=trusted)
        if not (dry_run or check):
            offer_drafting(destination.table)
        if check:
            differs = any(outcome.differs for outcome in outcomes)
            note(f"{output} is {'behind its source' if differs else 'up to date'}")
        elif not changes.texts:
            note(f"{output} is up to date")
        else:
            note(f"{output} is not written: this is a dry run" if dry_run else f"wrote {output}")
    for fault in faults:
        note(f"error: {fault}")
    raise typer.Exit(2 if faults else int(differs))
