"""What `eval`, `tune` and `learn` share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from routekit.core.errors import Location, RoutekitError

Share = float | None
CasesArgument = Annotated[
    list[Path] | None, typer.Argument(help="Case files or folders.  [default: evals]")
]


def share_option(description: str, *names: str) -> Any:
    return typer.Option(*names, parser=_share, metavar="SHARE", help=description)


def check_editable(table: Path) -> None:
    from routekit.routing.compiling.artefact import is_artefact

    if is_artefact(table):
        fix = "name the YAML that it was compiled from"
        raise RoutekitError("a compiled table cannot be edited", fix, Location(str(table)))


def _share(text: str) -> float:
    try:
        value = round(float(text.removesuffix("%")) / (100 if text.endswith("%") else 1), 10)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise typer.BadParameter(f"{text!r} is not a share: write it as 0.95 or as 95%")
    return value
