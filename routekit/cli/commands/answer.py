"""routekit answer"""

from typing import Annotated

import typer

from routekit.cli.options import JsonOption, LLMOption, command_app
from routekit.cli.running import ArgumentsOption, RunTableOption, drive, parse_arguments, router_of
from routekit.orchestration.record.storage import load

app = command_app()


@app.command()
def answer(
    run_id: Annotated[str, typer.Argument(metavar="ID", help="The run's id.")],
    text: Annotated[str, typer.Argument(help="The answer.", show_default=False)] = "",
    arg: ArgumentsOption = None,
    table: RunTableOption = None,
    as_json: JsonOption = False,
    llm: LLMOption = None,
) -> None:
    """Answer the question of a run that needs input, and go on with the run.

    Example: routekit answer 3f9c0a1b7d2e4c58 A1001
    """
    given = parse_arguments(arg)
    router = router_of(load(run_id), table, llm)
    drive(router, lambda on_event: router.answer(run_id, text, given, on_event=on_event), as_json)
