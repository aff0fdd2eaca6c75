"""Labelling at a prompt. It talks on stderr, which leaves stdout to the result."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from routekit.cli.output import note
from routekit.core.errors import RoutekitError
from routekit.core.table import Table
from routekit.learning.labelling import Answers, numbered, suggestions
from routekit.learning.lessons import Lesson
from routekit.learning.traffic import Seen


def ask_labels(table: Table, chosen: Sequence[Seen]) -> list[Lesson]:
    """Stopping early keeps the answers so far."""
    answers, lessons = Answers(table), []
    if chosen:
        note("Answer with a number, a route's id, or none. Enter skips, and Ctrl-C finishes.")
    with suppress(EOFError, KeyboardInterrupt):
        for number, seen in enumerate(chosen, 1):
            offered = suggestions(seen)
            shown = [f"{r} ({table.by_id[r].risk})".removesuffix(" (read)") for r in offered]
            note("")
            note(f"[{number}/{len(chosen)}] {seen.text}")
            note(numbered(shown))
            while answer := _answer():
                try:
                    lessons.append(Lesson(seen.text, answers.route(answer, offered), "person"))
                    break
                except RoutekitError as fault:
                    note(str(fault))
    note("")
    return lessons


def _answer() -> str:
    print("route> ", end="", file=sys.stderr, flush=True)
    return input().strip()
