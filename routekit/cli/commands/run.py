"""routekit run"""

from typing import Annotated

import typer

from routekit.api import Router
from routekit.cli.options import DEFAULT_TABLE, JsonOption, LLMOption, TableOption, command_app
from routekit.cli.running import ArgumentsOption, drive, parse_arguments
from routekit.core.errors import RoutekitError
from routekit.core.table import Risk
from routekit.routing.recording import process_origin
from routekit.routing.requests import make_scope

app = command_app()

Names = list[str] | None


@app.command()
def run(
    task: Annotated[str, typer.Argument(help="What to do.", show_default=False)] = "",
    table: TableOption = DEFAULT_TABLE,
    as_json: JsonOption = False,
    arg: ArgumentsOption = None,
    plan: Annotated[str | None, typer.Option(metavar="NAME", help="Run a declared plan.")] = None,
    pre_approve: Annotated[
        Names, typer.Option(metavar="ID", help="A write route that needs no approval.")
    ] = None,
    user: Annotated[str, typer.Option(metavar="ID", help="Whose memory to use.")] = "",
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="Which session's memory to use.")
    ] = None,
    allow: Annotated[Names, typer.Option(metavar="ID", help="Offer only these routes.")] = None,
    group: Annotated[Names, typer.Option(metavar="NAME", help="Offer only these groups.")] = None,
    max_risk: Annotated[Risk, typer.Option(help="Offer nothing riskier.")] = "dangerous",
    llm: LLMOption = None,
    trace: Annotated[
        bool, typer.Option(envvar="ROUTEKIT_TRACE", help="Keep a trace besides the audit trail.")
    ] = True,
) -> None:
    """Carry a task out, asking before any write or dangerous call.

    Exits with 0 when done, 1 when it gave up, 3 when it needs an approval and 4 when it needs an
    answer.

    Example: routekit run "分析上周的销售数据并写一份摘要"
    """
    if not task.strip() and plan is None:
        raise RoutekitError("give a task or --plan", 'for example: routekit run "where is A1001"')
    arguments = parse_arguments(arg)
    router = Router.load(table, llm=llm, record=trace)
    scope = make_scope(router.table, allow, group, None, max_risk)
    drive(
        router,
        lambda on_event: router.run(
            task,
            arguments,
            plan=plan,
            scope=scope,
            pre_approve=pre_approve or (),
            user=user,
            session=session,
            origin=process_origin(),
            on_event=on_event,
        ),
        as_json,
    )
