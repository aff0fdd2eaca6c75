"""routekit mcp"""

from typing import Annotated

import typer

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
from routekit.core.extras import require_extra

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
    call waits for the client's user, or for `routekit approve`. Edits to the table are followed.

    Example: routekit mcp --table /path/to/routes
    """
    require_extra("mcp", "`routekit mcp`")
    from routekit.server.mcp.gateway import Gateway, Limits
    from routekit.server.mcp.stdio import serve_stdio
    from routekit.server.options import TableOptions

    limits = Limits(allow, group, kind, max_risk, pre_approve or ())
    serve_stdio(Gateway(TableOptions(table, llm, trace), limits, user), elicit=elicit)
