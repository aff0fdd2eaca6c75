"""routekit runs"""

from pathlib import Path
from typing import Annotated

import typer

from routekit.cli.options import JsonOption, command_app
from routekit.cli.output import note, print_json
from routekit.cli.projects import projects_here, projects_of
from routekit.cli.views.run import show_list, show_run, show_trail
from routekit.orchestration.record.state import Status
from routekit.orchestration.record.storage import concealed, latest, load
from routekit.store.runs.rows import run_projects

app = command_app()


@app.command()
def runs(
    run_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A run's id, or that of its approval.")
    ] = None,
    status: Annotated[Status | None, typer.Option(help="List only runs with this status.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 20,
    table: Annotated[
        Path | None,
        typer.Option("--table", "-t", help="List this table's project, not this folder's."),
    ] = None,
    all_projects: Annotated[
        bool, typer.Option("--all-projects", help="List every project's runs.")
    ] = False,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Show the secrets of the waiting run that is named.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """List this project's latest runs, or show any run with its audit trail.

    Example: routekit runs --status needs_approval
    """
    if run_id is None:
        projects = projects_of([table]) if table else projects_here(run_projects())
        found = list(
            map(concealed, latest(None, status, limit, None if all_projects else projects))
        )
        if as_json:
            print_json([{"task": run.task, **run.to_dict()} for run in found])
        else:
            show_list(found)
        return
    whole = load(run_id)
    run = whole if reveal else concealed(whole)
    if run.approval != whole.approval:
        note("routekit: secrets are masked; --reveal shows exactly what will run")
    if as_json:
        print_json({"task": run.task, **run.to_dict(), "audit": run.audit})
    else:
        show_trail(run)
        show_run(run)
