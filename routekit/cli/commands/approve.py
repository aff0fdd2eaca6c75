"""routekit approve"""

from functools import partial
from typing import Annotated

import typer

from routekit.cli.options import JsonOption, LLMOption, command_app
from routekit.cli.running import RunTableOption, approve_where_connected, drive, router_of
from routekit.orchestration.record.storage import load

app = command_app()


@app.command()
def approve(
    approval: Annotated[str, typer.Argument(metavar="ID", help="The approval's id.")],
    for_session: Annotated[
        bool,
        typer.Option(
            "--for-session", help="Also allow this write tool until its MCP client disconnects."
        ),
    ] = False,
    table: RunTableOption = None,
    as_json: JsonOption = False,
    llm: LLMOption = None,
) -> None:
    """Make the call that a run is waiting on, once, and go on with the run.

    A call that came through `routekit mcp` is made by that gateway, if it is still running.

    Example: routekit approve 3f9c0a1b7d2e4c58-a1b2c3
    """
    router = router_of(load(approval), table, llm)
    drive(
        router, partial(approve_where_connected, router, approval, for_session=for_session), as_json
    )
