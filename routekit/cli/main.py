"""The entry point: finds the command, and turns faults into exit status 2."""

import atexit
import gc
import importlib
import io
import logging
import os
import sys
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from routekit.cli import commands
from routekit.cli.output import note
from routekit.core.errors import RoutekitError


class LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        import pkgutil

        return [module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.list_commands(ctx):
            return None
        module_name = "import_" if cmd_name == "import" else cmd_name
        module = importlib.import_module(f"{commands.__name__}.{module_name}")
        command = typer.main.get_command(module.app)
        command.name = cmd_name
        return command

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        # Typer suggests a near name from `commands`, and looks only at its keys.
        self.commands = dict.fromkeys(self.list_commands(ctx), self)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # At exit it would be too late to report a failure.
        except RoutekitError as error:
            for line in error.lines():
                note(f"error: {line}")
        except BrokenPipeError:  # The reader has seen enough, and typer ends quietly.
            raise
        except OSError as error:  # Such as a full disk under redirected output.
            note(f"error: {error}")
            with suppress(OSError):
                sys.stdout.close()
        raise typer.Exit(2)


class NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(f"routekit: {record.getMessage()}")


app = typer.Typer(
    cls=LazyCommands,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"routekit {version('routekit')}")
        raise typer.Exit


@app.callback()
def routekit(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, help="Print the version.")
    ] = False,
) -> None:
    """Decide which tool, skill or agent a request is for, from a YAML route table.

    Example: routekit route "我的快递到哪了"
    """


def main() -> None:
    # Collecting during imports and at exit finds nothing, and took a tenth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8, as routekit reads it. A terminal shows only its own.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    logger = logging.getLogger("routekit")
    logger.addHandler(NoteHandler())
    logger.setLevel(logging.INFO)
    logger.propagate = False
    app(prog_name="routekit")
