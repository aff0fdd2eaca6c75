"""routekit notes"""

from typing import Annotated

import typer

from routekit.cli.options import JsonOption, command_app
from routekit.cli.output import note, print_json, visible
from routekit.cli.projects import ProjectOption, project_named
from routekit.store.claims import whose
from routekit.store.memory import notes_of
from routekit.store.privacy.masking import mask

app = command_app()


@app.command()
def notes(
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Show the secrets that old notes may hold.")
    ] = False,
    table: ProjectOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the notes that this project's memory routes keep, oldest first.

    Example: routekit notes --reveal
    """
    found = [
        {
            "whose": whose(shelf.owner, shelf.user, shelf.session),
            "text": text if reveal else mask(text),
        }
        for shelf, text, _ in notes_of(project_named(table))
    ]
    if as_json:
        print_json(found)
        return
    for each in found:
        print(visible(f"({each['whose']}) {each['text']}" if each["whose"] else each["text"]))
    if not found:
        note("routekit: this project has no notes")
