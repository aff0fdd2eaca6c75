"""routekit init"""

from pathlib import Path
from typing import Annotated

import typer

from routekit.cli.options import command_app
from routekit.cli.output import note, visible
from routekit.cli.starter import write_starter

app = command_app()


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write them.")] = Path(),
) -> None:
    """Write a starter table (routes/) and its cases (evals/). Nothing is overwritten.

    Example: routekit init my-agent
    """
    for path, written in write_starter(folder).items():
        if written:
            print(visible(str(path)))
        else:
            note(f"left as it is: {path}")
    note('Try it there: routekit route "我的快递到哪了"')
