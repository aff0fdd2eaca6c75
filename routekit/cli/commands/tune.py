"""routekit tune"""

from typing import Annotated

import typer

from routekit.cli.evaluating import CasesArgument, Share, check_editable, share_option
from routekit.cli.options import DEFAULT_TABLE, JsonOption, TableOption, command_app
from routekit.cli.output import note, print_json

app = command_app()


@app.command()
def tune(
    files: CasesArgument = None,
    table: TableOption = DEFAULT_TABLE,
    precision: Annotated[
        Share, share_option("Chosen routes that must be right.", "--precision", "--min-precision")
    ] = None,
    max_llm_share: Annotated[Share, share_option("Requests that may be left to the LLM.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Edit the table's settings.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Choose the threshold and the channel weights that best meet a budget.

    The result is measured on cases that were held out. With no budget given, the table's gates are
    used, or else 95% precision. Exits 1, and writes nothing, if no setting will do.

    Example: routekit tune --precision 98% --max-llm-share 20% --write
    """
    from routekit.cli.views.report.terminal import show_progress
    from routekit.cli.views.tuning import as_data, show_tuning
    from routekit.evaluation.suite import load_suite
    from routekit.evaluation.tuning.budget import Budget
    from routekit.evaluation.tuning.tune import tune
    from routekit.routing.compiling.compiled import compile_table
    from routekit.table.editing.writer import TableEditor

    if write:
        check_editable(table)
    compiled = compile_table(table)
    budget = Budget.asked(precision, max_llm_share, compiled.table.settings.eval)
    tuning = tune(compiled, load_suite(files, compiled.table), budget, show_progress)
    written = write and bool(tuning.changes) and not tuning.objection
    if written:
        editor = TableEditor(table)
        for name, value in tuning.changes.items():
            editor.set_setting(name, value)
        changes = editor.changes()
        changes.write()
    if as_json:
        print_json(as_data(tuning) | {"written": written})
    else:
        show_tuning(tuning)
    if written:
        note(f"wrote {', '.join(map(str, changes.texts))}")
    elif tuning.changes and not tuning.objection:
        note("nothing was written: add --write to edit the table")
    raise typer.Exit(bool(tuning.objection))
