"""A prompt for trying a table by talking to it."""

import secrets
import sys
from collections.abc import Callable
from contextlib import suppress

from routekit.cli.output import note
from routekit.core.errors import RequestError


def can_talk() -> bool:
    return sys.stdin.isatty()


def new_session() -> str:
    return f"prompt-{secrets.token_hex(8)}"


def talk(answer: Callable[[str], None]) -> None:
    """Until the input ends or is interrupted. No word ends it, since any may be a request."""
    with suppress(ImportError):  # It gives `input` editing and history. Windows has its own.
        import readline  # noqa: F401
    note("Type a request. Nothing is executed. End with Ctrl-D or Ctrl-C.")
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            # Standard output is kept for decisions, unless it is the terminal too.
            if not sys.stdout.isatty():
                print("> ", end="", file=sys.stderr, flush=True)
            if not (text := input("> " if sys.stdout.isatty() else "")).strip():
                continue
            try:
                answer(text)
            except RequestError as fault:
                note(f"error: {fault}")
            sys.stdout.flush()
    print(file=sys.stderr)
