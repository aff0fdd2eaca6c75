"""What several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from routekit.core.table import Risk

DEFAULT_TABLE = Path("routes")

TableOption = Annotated[
    Path,
    typer.Option(
        "--table", "-t", envvar="ROUTEKIT_TABLE", help="The route table: a file or a folder."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
LLMOption = Annotated[
    str | None,
    typer.Option("--llm", metavar="MODEL", help="A litellm model name; overrides ROUTEKIT_LLM."),
]
AllowOption = Annotated[
    list[str] | None, typer.Option(metavar="ID", help="Offer only these routes.")
]
GroupOption = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Offer only these groups.")
]
KindOption = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Offer only these kinds.")
]
MaxRiskOption = Annotated[Risk, typer.Option(case_sensitive=False, help="Offer nothing riskier.")]


def command_app(**settings: Any) -> typer.Typer:
    """The `app` of one command's file."""
    return typer.Typer(add_completion=False, rich_markup_mode=None, **settings)
