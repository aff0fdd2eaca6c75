"""routekit lint"""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from routekit.cli.options import DEFAULT_TABLE, JsonOption, TableOption, command_app
from routekit.cli.output import note, print_json, visible
from routekit.core.errors import EncoderUnavailableError, TableError

if TYPE_CHECKING:
    from routekit.lint.finding import Report

app = command_app()

Format = Literal["text", "json", "github", "sarif"]


@app.command()
def lint(
    table: TableOption = DEFAULT_TABLE,
    output: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="How to print the findings.")
    ] = "text",
    as_json: JsonOption = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on warnings too.")] = False,
    rule: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Run only this rule; may be repeated.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every finding, not only each rule's worst.")
    ] = False,
) -> None:
    """Find conflicts, risks and slips in a route table. No handler or LLM is called.

    Exits 1 on errors, and 2 if the table does not load.

    Example: routekit lint --strict --format github
    """
    from routekit.evaluation.thinness import drafting_hint
    from routekit.lint import linter
    from routekit.routing.compiling.compiled import compile_table

    output = "json" if as_json else output
    try:
        report = linter.lint(table, only=rule or (), everything=everything)
    except TableError as error:
        if output != "text":
            _show(linter.report_of_faults(error, str(table)), output)
        raise
    _show(report, output)
    # Few examples are no fault, so this is not a finding, and --strict ignores it.
    if not rule and (hint := drafting_hint(compile_table(table).table, str(table))):
        note(f"hint: {hint}")
    if strict and report.degraded:
        cause = "--strict cannot pass: the encoder is unavailable, so some checks did not run"
        raise EncoderUnavailableError(cause, "run it again when the encoder can be had")
    raise typer.Exit(report.fails(strict=strict))


def _show(report: "Report", output: Format) -> None:
    from routekit.lint import formats

    if output == "text":
        from routekit.cli.views.lint import show_report

        show_report(report)
    elif output == "github":
        for line in formats.as_github(report):
            print(visible(line))
    else:
        print_json(formats.as_json(report) if output == "json" else formats.as_sarif(report))
    for name, count in report.unlisted.items():
        note(f"routekit: {count:,} more of {name}; list them with --all --rule {name}")
