"""routekit eval"""

import shlex
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from routekit.cli.evaluating import CasesArgument, Share, share_option
from routekit.cli.options import DEFAULT_TABLE, JsonOption, LLMOption, TableOption, command_app
from routekit.cli.output import note, print_json
from routekit.core.errors import RoutekitError

if TYPE_CHECKING:
    from routekit.evaluation.report import Report

app = command_app()

Format = Literal["text", "json", "junit", "markdown", "html"]


@app.command()
def eval_(
    files: CasesArgument = None,
    table: TableOption = DEFAULT_TABLE,
    against: Annotated[
        str | None,
        typer.Option(metavar="GIT_REF|PATH", help="Compare with that version of the table."),
    ] = None,
    accept_risk: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID", help="Let --against pass this route's lower risk; may be repeated."
        ),
    ] = None,
    mode: Annotated[
        Literal["hybrid", "retrieval", "lexical", "rules", "llm", "all"],
        typer.Option(help="The stages to use; `all` sets the modes side by side."),
    ] = "hybrid",
    llm: LLMOption = None,
    perturb: Annotated[
        bool, typer.Option("--perturb", help="Also route variants of the golden cases.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Chooses the variants.")] = 0,
    min_accuracy: Annotated[Share, share_option("Gate: golden cases that must pass.")] = None,
    min_precision: Annotated[Share, share_option("Gate: chosen routes that must be right.")] = None,
    max_off_topic: Annotated[Share, share_option("Gate: off-topic cases given a route.")] = None,
    max_llm_share: Annotated[Share, share_option("Gate: cases left to an LLM.")] = None,
    output_format: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="How to report.")
    ] = "text",
    as_json: JsonOption = False,
    full: Annotated[
        bool, typer.Option("--full", help="List every case, with --against the unchanged too.")
    ] = False,
) -> None:
    """Judge cases and say what to change. Exits 1 when a gate fails. No handler runs.

    With no gate from a flag or the table, every golden case must pass. Whatever the gates, no case
    may wrongly reach a write or dangerous route. A SHARE is written 0.95 or 95%.

    Example: routekit eval --against main --min-accuracy 90%
    """
    from routekit.cli.views.report.terminal import show_progress
    from routekit.evaluation.baseline import read_baseline
    from routekit.evaluation.report import evaluate
    from routekit.evaluation.suite import load_suite
    from routekit.routing.compiling.compiled import compile_table

    if accept_risk and against is None:
        raise RoutekitError("--accept-risk has no table to compare with", "add --against")
    output_format = "json" if as_json else output_format
    compiled = compile_table(table)
    cases = load_suite(files, compiled.table)
    baseline = None if against is None else compile_table(read_baseline(against, compiled.source))
    flags = {
        "min_accuracy": min_accuracy,
        "min_precision": min_precision,
        "max_off_topic": max_off_topic,
        "max_llm_share": max_llm_share,
    }
    given = {name: share for name, share in flags.items() if share is not None}
    report = evaluate(
        compiled,
        cases,
        mode=mode,
        llm=llm,
        limits=replace(compiled.table.settings.eval, **given),
        baseline=baseline,
        accept_risk=accept_risk or (),
        perturb_seed=seed if perturb else None,
        with_advice=output_format != "junit",
        track=show_progress,
    )
    learn = ["routekit", "learn", *(["--table", str(table)] if table != DEFAULT_TABLE else [])]
    learn += [word for file in files or () for word in ("--golden", str(file))]
    _write(report, output_format, full, shlex.join([*learn, "--write"]))
    raise typer.Exit(not report.passed)


def _write(report: "Report", output_format: Format, full: bool, apply: str) -> None:
    from routekit.cli.views.report import data, html, junit, markdown, terminal

    if output_format == "text":
        terminal.show_report(report, full=full, apply=apply)
        return
    if output_format == "json":
        print_json(data.as_data(report))
    elif output_format == "junit":
        sys.stdout.write(junit.as_junit(report))
    else:
        writer = markdown.as_markdown if output_format == "markdown" else html.as_html
        sys.stdout.write(writer(report, full=full))
    # The report has probably gone to a file, and a CI log should still say why the step failed.
    for gate in report.gates:
        if not gate.passed:
            note(f"failed {gate.name}: {gate.finding}")
