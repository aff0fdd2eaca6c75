"""routekit mcp"""

import secrets
from typing import Annotated

import typer

from routekit.api import Router
from routekit.cli import running
from routekit.cli.options import (
    DEFAULT_TABLE,
    AllowOption,
    GroupOption,
    KindOption,
    LLMOption,
    MaxRiskOption,
    TableOption,
    command_app,
)
from routekit.orchestration.approvals import pre_approvable
from routekit.routing.recording import process_origin
from routekit.routing.requests import make_scope

app = command_app()


@app.command()
def mcp(
    table: TableOption = DEFAULT_TABLE,
    allow: AllowOption = None,
    group: GroupOption = None,
    kind: KindOption = None,
    max_risk: MaxRiskOption = "dangerous",
    pre_approve: running.PreApproveOption = None,
    user: running.UserOption = "",
    elicit: Annotated[
        bool, typer.Option(help="Ask for approval through the client, if it can ask its user.")
    ] = True,
    llm: LLMOption = None,
    trace: Annotated[
        bool, typer.Option(envvar="ROUTEKIT_TRACE", help="Keep a trace of each search and call.")
    ] = True,
) -> None:
    """Serve the table to an agent, as an MCP server on standard input and output.

    The agent sees find_tools, call_tool, get_result and the pinned routes. A write or dangerous
    call waits for the client's user, or for `routekit approve`.

    Example: routekit mcp --table /path/to/routes
    """
    from routekit.server.mcp.stdio import serve_stdio
    from routekit.server.mcp.toolbox import Toolbox

    router = Router.load(table, llm=llm, record=trace)
    toolbox = Toolbox(
        router,
        make_scope(router.table, allow, group, kind, max_risk),
        process_origin(),
        pre_approved=pre_approvable(router.table, pre_approve),
        user=user,
        session=f"mcp-{secrets.token_hex(8)}",
    )
    serve_stdio(toolbox, elicit=elicit)
