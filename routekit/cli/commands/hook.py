"""routekit hook"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress

import typer

from routekit.api import Router
from routekit.cli.options import DEFAULT_TABLE, LLMOption, TableOption, command_app
from routekit.cli.output import note, visible
from routekit.core.errors import RoutekitError
from routekit.core.request import MAX_REQUEST_CHARACTERS

app = command_app()

_MOST_GUESSES = 3
_LEAST_CONFIDENCE = 0.1


@app.command()
def hook(table: TableOption = DEFAULT_TABLE, llm: LLMOption = None) -> None:
    """Name the skills that fit a prompt, with their paths, as a coding agent's prompt hook.

    Reads the hook's JSON, with its `prompt`, or plain text on standard input. Prints nothing when
    no skill fits. A fault exits 1, since 2 would make the agent drop the prompt.

    Example: routekit hook --table /path/to/routes < prompt.json
    """
    try:
        if prompt := _prompt(sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")):
            for line in _advice(Router.load(table, llm=llm), prompt):
                print(visible(line))
    except RoutekitError as fault:
        for line in fault.lines():
            note(f"error: {line}")
        raise typer.Exit(1) from None


def _prompt(given: str) -> str:
    with suppress(ValueError, RecursionError):
        if isinstance(event := json.loads(given), dict):
            given = str(event.get("prompt") or "")
    given, half = given.strip(), MAX_REQUEST_CHARACTERS // 2 - 1
    # What is asked stands before a long paste or after it.
    return f"{given[:half]}\n{given[-half:]}" if len(given) > MAX_REQUEST_CHARACTERS else given


def _advice(router: Router, prompt: str) -> Iterator[str]:
    decision, table = router.route(prompt, kinds="skill"), router.table
    parts = decision.parts
    names = [part.chosen for part in parts if part.chosen]
    heading = "These skills fit the request. Read each one's file before you start:"
    if not names and decision.outcome == "clarify":
        likely = (c for c in decision.candidates if (c.confidence or 1) >= _LEAST_CONFIDENCE)
        names = [candidate.route for candidate in likely][:_MOST_GUESSES]
        heading = "These skills may fit the request. Read the file of any that does:"
    if names:
        yield heading
    for route in (table.by_id[name] for name in dict.fromkeys(names)):
        where = f" ({table.path_of(route)})" if route.path else ""
        yield f"- {route.id}{where}: {' '.join(route.description.split())[:300]}"
