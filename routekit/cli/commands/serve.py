"""routekit serve"""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from routekit.cli.options import DEFAULT_TABLE, LLMOption, TableOption, command_app
from routekit.core.errors import RoutekitError
from routekit.core.extras import require_extra

app = command_app()


@app.command()
def serve(
    table: TableOption = DEFAULT_TABLE,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A Host header to accept; repeat it for several."),
    ] = None,
    tokens: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", envvar="ROUTEKIT_TOKENS_FILE", help="Callers, and what each may do."
        ),
    ] = None,
    allow_run: Annotated[
        bool, typer.Option("--allow-run", help="Let callers with a token run handlers.")
    ] = False,
    rollout: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Names a second table and its share.")
    ] = None,
    llm: LLMOption = None,
    trace: Annotated[
        bool, typer.Option(envvar="ROUTEKIT_TRACE", help="Keep a trace of each decision.")
    ] = True,
    max_body: Annotated[
        int, typer.Option(metavar="KILOBYTES", min=1, help="A larger body gets 413.")
    ] = 1024,
    max_concurrent: Annotated[
        int, typer.Option(metavar="N", min=1, help="Requests at once; a further one gets 429.")
    ] = 256,
) -> None:
    """Serve the table over HTTP and MCP, and reload it when it changes.

    Tokens come from ROUTEKIT_TOKEN, ROUTEKIT_APPROVER_TOKEN or --tokens. The API is described at
    /openapi.json, and / is a page to try requests on.

    Example: routekit serve --port 8000
    """
    require_extra("serve", "`routekit serve`")
    from routekit.server import process
    from routekit.server.options import Options

    options = Options(
        table=table,
        host=host.strip("[]"),
        port=port,
        allowed_hosts=tuple(map(_host_name, allow_host or ())),
        tokens=tokens,
        allow_run=allow_run,
        rollout=rollout,
        llm=llm,
        trace=trace,
        max_body_bytes=1024 * max_body,
        max_concurrent=max_concurrent,
    )
    process.serve(options)


def _host_name(given: str) -> str:
    """People paste a whole address."""
    try:
        name = urlsplit(given if "//" in given else f"//{given}").hostname
    except ValueError:
        name = None
    if not name or "*" in name:
        raise RoutekitError(f"--allow-host {given} is not one name", "such as router.example.com")
    return name
