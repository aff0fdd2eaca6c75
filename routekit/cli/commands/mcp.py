"""routekit mcp"""

import secrets
from typing import Annotated

import typer

from routekit.cli.options import DEFAULT_TABLE, LLMOption, TableOption, command_app
from routekit.core.errors import RoutekitError
from routekit.core.table import Risk

app = command_app()

Names = list[str] | None


@app.command()
def mcp(
    table: TableOption = DEFAULT_TABLE,
    allow: Annotated[Names, typer.Option(metavar="ID", help="Offer only these routes.")] = None,
    group: Annotated[Names, typer.Option(metavar="NAME", help="Offer only these groups.")] = None,
    kind: Annotated[Names, typer.Option(metavar="NAME", help="Offer only these kinds.")] = None,
    max_risk: Annotated[Risk, typer.Option(help="Offer nothing riskier.")] = "dangerous",
    pre_approve: Annotated[
        Names, typer.Option(metavar="ID", help="A write route that needs no approval.")
    ] = None,
    elicit: Annotated[
        bool, typer.Option(help="Ask for approval through the client, if it can ask its user.")
    ] = True,
    user: Annotated[str, typer.Option(metavar="ID", help="Whose memory to use.")] = "",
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
    from routekit.api import Router
    from routekit.routing.recording import process_origin
    from routekit.routing.requests import known_names, make_scope

    router = Router.load(table, llm=llm, record=trace)
    scope = make_scope(router.table, allow, group, kind, max_risk)
    for name in known_names("route", pre_approve, router.table.by_id) or ():
        if router.table.by_id[name].risk == "dangerous":
            raise RoutekitError(f"--pre-approve {name}: the route is dangerous", "leave it out")

    from routekit.server.mcp.desk import Desk
    from routekit.server.mcp.stdio import serve_stdio

    desk = Desk(
        router,
        scope,
        process_origin(),
        pre_approved=tuple(pre_approve or ()),
        user=user,
        session=f"mcp-{secrets.token_hex(8)}",
    )
    serve_stdio(desk, elicit=elicit)
