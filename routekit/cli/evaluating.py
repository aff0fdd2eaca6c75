"""The options that `eval` and `tune` share."""

from pathlib import Path
from typing import Annotated, Any

import typer

Share = float | None
CasesArgument = Annotated[
    list[Path] | None, typer.Argument(help="Case files or folders.  [default: evals]")
]


def share_option(description: str, *names: str) -> Any:
    return typer.Option(*names, parser=_share, metavar="SHARE", help=description)


def _share(text: str) -> float:
    try:
        value = round(float(text.removesuffix("%")) / (100 if text.endswith("%") else 1), 10)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise typer.BadParameter(f"{text!r} is not a share: write it as 0.95 or as 95%")
    return value
