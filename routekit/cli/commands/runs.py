"""routekit runs"""

from typing import Annotated

import typer

from routekit.cli.options import JsonOption, command_app
from routekit.cli.output import print_json
from routekit.cli.views.run import show_list, show_run, show_trail
from routekit.orchestration.state import Status
from routekit.orchestration.storage import latest, load

app = command_app()


@app.command()
def runs(
    run_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A run's id, or that of its approval.")
    ] = None,
    status: Annotated[Status | None, typer.Option(help="List only runs with this status.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """List the latest runs, or show one with its audit trail.

    Example: routekit runs --status needs_approval
    """
    if run_id is None:
        found = latest(status=status, limit=limit)
        if as_json:
            print_json([{"task": run.task, **run.to_dict()} for run in found])
        else:
            show_list(found)
        return
    run = load(run_id)
    if as_json:
        print_json({"task": run.task, **run.to_dict(), "audit": run.audit})
    else:
        show_trail(run)
        show_run(run)
