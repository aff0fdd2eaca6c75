"""routekit trace"""

import math
from contextlib import ExitStack, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from routekit.cli import trace_options as pick
from routekit.cli.options import DEFAULT_TABLE, JsonOption, command_app
from routekit.cli.output import note, print_json, visible
from routekit.core.errors import RoutekitError
from routekit.store.traces.query import Trace, read_traces


class ShowByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # The shell completes a command's name only if none has been put in its place.
        named = args[0] in (*self.commands, "--help") if args else ctx.resilient_parsing
        return super().parse_args(ctx, args if named else ["show", *args])


app = command_app(cls=ShowByDefault, subcommand_metavar="[ID|last] | COMMAND [ARGS]...")

IdArgument = Annotated[str, typer.Argument(metavar="ID|last", help="An id, or the start of one.")]


@app.callback()
def trace() -> None:
    """Explain past decisions and runs, and turn them into test cases.

    Example: routekit trace last
    """


@app.command()
def show(
    name: IdArgument = "last",
    table: pick.TablesOption = None,
    all_tables: pick.AllTablesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Draw one trace, as it was recorded. The word `show` can be left out.

    Example: routekit trace 3f9a --json
    """
    found = pick.named_trace(name, table, all_tables)
    if as_json:
        print_json(found.to_dict())
    else:
        from routekit.cli.views.trace import show_trace

        show_trace(found)


@app.command("list")
def list_traces(
    route: pick.RouteOption = None,
    outcome: pick.OutcomeOption = None,
    stage: pick.StageOption = None,
    session: pick.SessionOption = None,
    text: pick.TextOption = None,
    since: pick.SinceOption = None,
    until: pick.UntilOption = None,
    table: pick.TablesOption = None,
    all_tables: pick.AllTablesOption = False,
    shadow: Annotated[
        bool, typer.Option("--shadow", help="List what a table in shadow decided instead.")
    ] = False,
    limit: Annotated[int, typer.Option("--limit", "-n", min=0, help="How many; 0 for all.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """List traces, newest first.

    Example: routekit trace list --outcome no_match --since 7d
    """
    from routekit.cli.views.trace import show_list

    wanted = pick.trace_filter(
        table, all_tables, since, until, session, route, outcome, stage, text
    )
    # A decision within a run is listed only when it is asked for by what it decided.
    kinds = None if route or stage or outcome else ("decision", "run")
    traces = read_traces(replace(wanted, kinds=kinds, shadow=shadow), limit=limit or None)
    if as_json:
        print_json([each.to_dict() for each in traces])
    elif not show_list(traces):
        note("routekit: no traces match")


@app.command()
def stats(
    session: pick.SessionOption = None,
    since: pick.SinceOption = None,
    until: pick.UntilOption = None,
    table: pick.TablesOption = None,
    all_tables: pick.AllTablesOption = False,
    compare: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="A B", help="Two versions, by fingerprint or variant, side by side."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Sum up routes, stages, outcomes, LLM cost and latency.

    Example: routekit trace stats --since 7d
    """
    from routekit.store.traces.stats import summarise

    summary = summarise(pick.trace_filter(table, all_tables, since, until, session), compare or ())
    if as_json:
        print_json(summary)
    else:
        from routekit.cli.views.trace_stats import show_stats

        show_stats(summary)


@app.command()
def save(
    name: IdArgument,
    route: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="The right route. Repeat it for several requests."),
    ] = None,
    no_route: Annotated[bool, typer.Option("--no-route", help="No route is right.")] = False,
    to: Annotated[Path, typer.Option(help="A JSON Lines file.")] = Path("evals/regressions.jsonl"),
    table: Annotated[
        Path | None,
        typer.Option("--table", "-t", help="The table with the route. The default is the trace's."),
    ] = None,
) -> None:
    """Keep a trace's request as a regression case for `routekit eval`.

    Example: routekit trace save last --route refund_order
    """
    from routekit.cases.writer import save_case

    if bool(route) == no_route:
        raise RoutekitError("say what the right answer is", "give either --route ID or --no-route")
    found = pick.named_trace(name).without_contact_details()
    if not found.text:
        raise RoutekitError(f"trace {found.id} has no request text", "see settings.traces.text")
    routes = _checked(route, found, table) if route else [None]
    expected = {"routes": routes} if len(routes) > 1 else {"route": routes[0]}
    where = save_case(to, found.to_case() | expected)
    print(visible(f"{where}: {found.text} -> {', '.join(route or ['no route'])}"))
    if found.masked:
        note("routekit: part of the request was masked; put a made-up value in its place")


def _checked(routes: list[str], found: Trace, table: Path | None) -> list[Any]:
    from routekit.routing.compiling.compiled import compile_table
    from routekit.routing.requests import known_names

    recorded = Path(found.table)
    compiled = compile_table(table or (recorded if recorded.exists() else DEFAULT_TABLE))
    known_names("route", routes, compiled.table.by_id)
    return list(dict.fromkeys(routes))


@app.command()
def export(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A new file, in place of stdout.")
    ] = None,
    labelled: Annotated[
        bool, typer.Option("--labelled", help="Expect the route that was chosen then.")
    ] = False,
    route: pick.RouteOption = None,
    outcome: pick.OutcomeOption = None,
    stage: pick.StageOption = None,
    session: pick.SessionOption = None,
    text: pick.TextOption = None,
    since: pick.SinceOption = None,
    until: pick.UntilOption = None,
    table: pick.TablesOption = None,
    all_tables: pick.AllTablesOption = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the output file.")] = False,
) -> None:
    """Write recorded requests as JSON Lines cases, to replay.

    Example: routekit trace export --since 7d -o traffic.jsonl
    """
    from routekit.system.files import private_file

    wanted = pick.trace_filter(
        table, all_tables, since, until, session, route, outcome, stage, text
    )
    written = textless = 0
    with ExitStack() as stack:
        if output:
            stack.enter_context(redirect_stdout(stack.enter_context(private_file(output, force))))
        for found in read_traces(replace(wanted, kinds=("decision", "step")), oldest_first=True):
            if found.text and found.text.strip():
                print_json(found.to_case() | (found.expectation() if labelled else {}))
                written += 1
            else:
                textless += 1
    left_out = f"; {textless:,} with no text left out" if textless else ""
    note(f"routekit: requests exported: {written:,}{left_out}")


@app.command()
def prune(
    older_than: Annotated[
        str | None, typer.Option(metavar="WHEN", help="An age such as 7d, or a date.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Whatever their age.")] = False,
    table: pick.TablesOption = None,
    all_tables: pick.AllTablesOption = False,
) -> None:
    """Remove old traces, and the same text from sessions, cached replies and ended runs.

    With no age, only what is past its own table's settings.traces goes.

    Example: routekit trace prune --older-than 7d
    """
    from routekit.cli import pruning
    from routekit.store.traces.schema import trace_database

    if everything and older_than is not None:
        raise RoutekitError("--all and --older-than do not go together", "give one of them")
    before = math.inf if everything else pick.moment(older_than)
    if before is None:
        removed = pruning.prune_expired()
    else:
        removed = pruning.prune_before(before, table, all_tables)
    trace_database().scrub()
    print(f"traces removed: {removed:,}")
