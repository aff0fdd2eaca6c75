"""routekit run"""

from typing import Annotated

import typer

from routekit.api import Router
from routekit.cli import running
from routekit.cli.options import (
    DEFAULT_TABLE,
    AllowOption,
    GroupOption,
    JsonOption,
    KindOption,
    LLMOption,
    MaxRiskOption,
    TableOption,
    command_app,
)
from routekit.routing.recording import process_origin
from routekit.routing.requests import make_scope

app = command_app()


@app.command()
def run(
    task: Annotated[str, typer.Argument(help="What to do.", show_default=False)] = "",
    table: TableOption = DEFAULT_TABLE,
    as_json: JsonOption = False,
    arg: running.ArgumentsOption = None,
    plan: Annotated[str | None, typer.Option(metavar="NAME", help="Run a declared plan.")] = None,
    allow: AllowOption = None,
    group: GroupOption = None,
    kind: KindOption = None,
    max_risk: MaxRiskOption = "dangerous",
    pre_approve: running.PreApproveOption = None,
    user: running.UserOption = "",
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="The session whose turns and memory to use.")
    ] = None,
    now: Annotated[
        str | None, typer.Option(metavar="TIME", help="Count the task's relative dates from this.")
    ] = None,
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
    arguments = running.parse_arguments(arg)
    router = Router.load(table, llm=llm, record=trace)
    scope = make_scope(router.table, allow, group, kind, max_risk)
    running.drive(
        router,
        lambda on_event: router.run(
            task,
            arguments,
            plan=plan,
            scope=scope,
            pre_approve=pre_approve or (),
            user=user,
            session=session,
            shared=False,
            now=now,
            origin=process_origin(),
            on_event=on_event,
        ),
        as_json,
    )
