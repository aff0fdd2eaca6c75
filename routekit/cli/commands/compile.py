"""routekit compile"""

from pathlib import Path
from typing import Annotated

import typer

from routekit.cli.options import DEFAULT_TABLE, TableOption, command_app
from routekit.cli.output import note

app = command_app()


@app.command()
def compile(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="What to write.")],
    table: TableOption = DEFAULT_TABLE,
) -> None:
    """Compile the table into one file that loads without fitting.

    Give the file to --table wherever this same version of routekit runs. It holds neither the
    encoder nor the handlers, which are looked for beside it.

    Example: routekit compile -o routes.rkc
    """
    from routekit.routing.compiling.compiled import compile_table, save_compiled

    compiled = compile_table(table)
    save_compiled(compiled, output)
    routes, megabytes = len(compiled.table.routes), output.stat().st_size / 2**20
    note(f"wrote {output}: {routes:,} routes, {megabytes:.1f} MB")
