"""routekit claim"""

from pathlib import Path
from typing import Annotated

import typer

from routekit.cli.options import JsonOption, command_app
from routekit.cli.output import note, print_json, visible
from routekit.cli.projects import ProjectOption, project_named
from routekit.core.errors import RoutekitError
from routekit.store.claims import strays
from routekit.store.project import NO_PROJECT, folder_name

app = command_app()


@app.command()
def claim(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="What to claim, from the list.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Claim all that is listed.")] = False,
    former: Annotated[
        Path | None,
        typer.Option("--from", metavar="FOLDER", help="The folder that held the table before."),
    ] = None,
    user: Annotated[
        str | None, typer.Option(metavar="ID", help="Give this user the notes that name none.")
    ] = None,
    table: ProjectOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the notes, sessions and runs that belong to no project, or give them to this one.

    Example: routekit claim --from ../old-name --all
    """
    project = project_named(table)
    found = strays(folder_name(former) if former else NO_PROJECT, project, user)
    if unknown := sorted(set(ids or ()) - {stray.id for stray in found}):
        raise RoutekitError(f"there is nothing to claim as `{unknown[0]}`", "list it without ids")
    if ids:
        found = [stray for stray in found if stray.id in ids]
    if claiming := bool(ids or everything):
        for stray in found:
            stray.claim()
    if as_json:
        print_json([{"id": s.id, "kind": s.kind, "whose": s.whose, "text": s.text} for s in found])
        return
    for stray in found:
        whose = f"({stray.whose}) " if stray.whose else ""
        print(visible(f"{stray.id}  {stray.kind:<8}{whose}{stray.text}"))
    if not found:
        note("routekit: there is nothing to claim")
    elif claiming:
        note(f"routekit: claimed for {project or 'this database'}: {len(found):,}")
    else:
        note("routekit: to claim them for this project, give their ids or --all")
