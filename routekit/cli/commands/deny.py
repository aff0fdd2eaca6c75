"""routekit deny"""

from typing import Annotated

import typer

from routekit.cli.options import JsonOption, LLMOption, command_app
from routekit.cli.running import RunTableOption, drive, router_of
from routekit.orchestration.record.storage import load

app = command_app()


@app.command()
def deny(
    approval: Annotated[str, typer.Argument(metavar="ID", help="The approval's id.")],
    table: RunTableOption = None,
    as_json: JsonOption = False,
    llm: LLMOption = None,
) -> None:
    """Refuse the call that a run is waiting on. No fallback is taken.

    Example: routekit deny 3f9c0a1b7d2e4c58-a1b2c3
    """
    router = router_of(load(approval), table, llm)
    drive(router, lambda on_event: router.deny(approval, on_event=on_event), as_json)
