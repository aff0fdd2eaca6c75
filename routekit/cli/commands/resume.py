"""routekit resume"""

from typing import Annotated

import typer

from routekit.cli.options import JsonOption, LLMOption, command_app
from routekit.cli.running import RunTableOption, drive, router_of
from routekit.orchestration.record.storage import load

app = command_app()


@app.command()
def resume(
    run_id: Annotated[str, typer.Argument(metavar="ID", help="The run's id.")],
    table: RunTableOption = None,
    as_json: JsonOption = False,
    llm: LLMOption = None,
) -> None:
    """Go on with a run whose process died. No write that had started is made again.

    Example: routekit resume 3f9c0a1b7d2e4c58
    """
    router = router_of(load(run_id), table, llm)
    drive(router, lambda on_event: router.resume(run_id, on_event=on_event), as_json)
