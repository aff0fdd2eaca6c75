"""A change to a table's files."""

import typer

from routekit.cli.output import visible

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def show_diff(diff: str) -> None:
    for line in diff.split("\n")[:-1]:
        typer.secho(visible(line.removesuffix("\r")), fg=_COLOURS.get(line[:1]))
