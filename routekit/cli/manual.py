"""Writes the command reference from each command's help: python -m routekit.cli.manual FILE"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from routekit.cli.main import app

_INTRODUCTION = """# Commands

Results go to stdout and everything else to stderr. Exit status 2 means bad usage, or input that
cannot be read. Files and pipes are UTF-8 in any locale; a terminal gets its own encoding. This page
is generated from each command's `--help`.
"""


def reference() -> str:
    sections = [f"## {name}\n\n```text\n{text}\n```\n" for name, text in help_texts()]
    return "\n".join([_INTRODUCTION, *sections])


def help_texts() -> Iterator[tuple[str, str]]:
    return _help_texts(typer.main.get_command(app), "routekit", None)


def _help_texts(command: Any, name: str, parent: Any) -> Iterator[tuple[str, str]]:
    context = command.context_class(command, info_name=name, parent=parent, terminal_width=100)
    yield context.command_path, command.get_help(context)
    for child in command.list_commands(context) if hasattr(command, "list_commands") else ():
        yield from _help_texts(command.get_command(context, child), child, context)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), encoding="utf-8")
