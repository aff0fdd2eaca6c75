"""routekit approve"""

from typing import Annotated

import typer

from routekit.cli.options import JsonOption, LLMOption, command_app
from routekit.cli.running import RunTableOption, drive, router_of
from routekit.orchestration.storage import load

app = command_app()


@app.command()
def approve(
    approval: Annotated[str, typer.Argument(metavar="ID", help="The approval's id.")],
    table: RunTableOption = None,
    as_json: JsonOption = False,
    llm: LLMOption = None,
) -> None:
    """Make the call that a run is waiting on, once, and go on with the run.

    Example: routekit approve 3f9c0a1b7d2e4c58-a1b2c3
    """
    router = router_of(load(approval), table, llm)
    drive(router, lambda on_event: router.approve(approval, on_event=on_event), as_json)
