"""routekit route"""

import io
import re
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer
from typer.core import TyperCommand

from routekit.cli import talking
from routekit.cli.options import (
    DEFAULT_TABLE,
    AllowOption,
    GroupOption,
    JsonOption,
    KindOption,
    LLMOption,
    MaxRiskOption,
    TableOption,
    command_app,
)
from routekit.cli.output import note, print_json, visible
from routekit.core.clock import parse_now
from routekit.core.decision import Decision
from routekit.core.errors import RequestError, RoutekitError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Request, Scope
from routekit.routing.recording import Origin, process_origin
from routekit.routing.requests import make_scope
from routekit.routing.router import BaseRouter

app = command_app()

_NO_OPTION = re.compile(r"--?(?:[^-a-zA-Z]|[^=\s]*\s)")
_UNDECODED = re.compile("[\udc80-\udcff]")


class DashedText(TyperCommand):
    """Takes -5度 or "-x is broken" for the request, since no option is spelt that way."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        valued = {n for p in self.params if not getattr(p, "is_flag", False) for n in p.opts}
        for place, arg in enumerate(args if "--" not in args else ()):
            if _NO_OPTION.match(arg) and not (place and args[place - 1] in valued):
                return super().parse_args(ctx, [*args[:place], *args[place + 1 :], "--", arg])
        return super().parse_args(ctx, args)


@app.command(cls=DashedText)
def route(
    text: Annotated[
        str | None, typer.Argument(help="The request, or - to read it from standard input.")
    ] = None,
    table: TableOption = DEFAULT_TABLE,
    as_json: JsonOption = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="Print the id alone; exit 1 unless matched.")
    ] = False,
    batch: Annotated[
        str | None,
        typer.Option(metavar="FILE|-", help="Route each case or line; prints JSON Lines."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show hits, values, scores and the nearest examples.")
    ] = False,
    why_not: Annotated[
        str | None, typer.Option(metavar="ID", help="Explain why this route was not chosen.")
    ] = None,
    allow: AllowOption = None,
    group: GroupOption = None,
    kind: KindOption = None,
    max_risk: MaxRiskOption = "dangerous",
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="Read the request as this session's next turn.")
    ] = None,
    now: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Count relative dates from this: 2027-03-10T09:00."),
    ] = None,
    llm: LLMOption = None,
    trace: Annotated[
        bool, typer.Option(envvar="ROUTEKIT_TRACE", help="Keep a trace of each decision.")
    ] = True,
) -> None:
    """Decide which route a request is for. Nothing is executed.

    With no request, a terminal gets a prompt that keeps one session. Repeat --allow, --group or
    --kind to name several. Put -- before a request that looks like an option.

    Example: routekit route "where is my parcel" --explain
    """
    talks = text is None and batch is None and not quiet and talking.can_talk()
    if (text is None) == (batch is None) and not talks:
        raise RoutekitError("give one request or --batch", 'for example: routekit route "hello"')
    explained = explain or why_not is not None
    if explained and (quiet or batch is not None):
        raise RoutekitError("--explain and --why-not do not go with --quiet or --batch")
    moment = None if now is None else parse_now(now)
    router = BaseRouter.load(table, llm=llm, record=trace)
    origin = process_origin(session or (talking.new_session() if talks else None))
    scope = make_scope(router.table, allow, group, kind, max_risk)
    if batch is not None:
        raise typer.Exit(_route_batch(router, _requests(batch, scope, moment), origin, quiet))

    def answer(said: str) -> None:
        request = Request(_decoded(said), scope=scope, now=moment)
        decision = router.decide(request, origin)
        if quiet:
            if decision.route:
                print(visible(decision.route))
            raise typer.Exit(decision.outcome != "matched")
        if explained:
            _show_explained(router, request, decision, why_not, as_json)
        elif as_json:
            print_json(decision.to_dict())
        else:
            from routekit.cli.views.decision import show_decision

            show_decision(decision)

    if text is None:
        talking.talk(answer)
    else:
        answer(_piped_text() if text == "-" else text)


def _piped_text() -> str:
    # Enough bytes to pass the limit in any script, and no more.
    piped = sys.stdin.buffer.read(4 * MAX_REQUEST_CHARACTERS + 8)
    return piped.decode("utf-8-sig", "surrogateescape")


def _decoded(text: str) -> str:
    # An overlong text may have been cut inside a character, and is refused for its length.
    if len(text) <= MAX_REQUEST_CHARACTERS and _UNDECODED.search(text):
        raise RequestError("the request is not UTF-8", "set your terminal or program to UTF-8")
    return text


def _own_reader() -> BinaryIO:
    """Standard input, for another thread. Python aborts at exit if one waits in `sys.stdin`."""
    stream = sys.stdin.buffer
    if isinstance(stream, io.BufferedReader):
        return open(stream.fileno(), "rb", closefd=False)
    return stream


def _show_explained(
    router: BaseRouter, request: Request, decision: Decision, why_not: str | None, as_json: bool
) -> None:
    from routekit.cli.views.decision import show_decision, show_explanation
    from routekit.routing.explain import explain

    explanation = explain(router, request, decision, why_not)
    if as_json:
        print_json(decision.to_dict() | {"explanation": explanation.to_dict()})
    else:
        show_decision(decision)
        show_explanation(explanation)


def _route_batch(
    router: BaseRouter, requests: Iterator[Request | RoutekitError], origin: Origin, quiet: bool
) -> int:
    """Prints a line for each case, and returns the exit status."""
    faults, all_matched = 0, True
    for result in router.stream(requests, origin):
        if isinstance(result, RoutekitError):
            faults += 1
            note(f"error: {result}")
        else:
            all_matched &= result.outcome == "matched"
        if quiet:
            print(visible(result.route or "") if isinstance(result, Decision) else "")
        else:
            print_json(result.to_dict() if isinstance(result, Decision) else {"error": str(result)})
        sys.stdout.flush()
    return 2 if faults else int(quiet and not all_matched)


def _requests(file: str, scope: Scope, now: datetime | None) -> Iterator[Request | RoutekitError]:
    from routekit.cases import stream_cases

    for case in stream_cases(_own_reader() if file == "-" else Path(file)):
        if isinstance(case, RoutekitError):
            yield case
        else:
            yield Request(case.text, case.history, scope, now=case.now or now)
