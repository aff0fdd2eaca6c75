"""What the commands that start or take up a run share."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from routekit.api import Router
from routekit.cli.output import print_json
from routekit.cli.views.run import LiveSteps, ask, confirm, show_run
from routekit.core.errors import RoutekitError
from routekit.orchestration.calls.approvals import pending
from routekit.orchestration.record.journal import Listener
from routekit.orchestration.record.state import Run

EXIT_STATUS = {"done": 0, "gave_up": 1, "needs_approval": 3, "needs_input": 4}

ArgumentsOption = Annotated[
    list[str] | None,
    typer.Option("--arg", metavar="NAME=VALUE", help="An argument; repeat it for several."),
]
PreApproveOption = Annotated[
    list[str] | None, typer.Option(metavar="ID", help="A write route that needs no approval.")
]
UserOption = Annotated[str, typer.Option(metavar="ID", help="Whose memory to use.")]
RunTableOption = Annotated[
    Path | None, typer.Option("--table", "-t", help="The run's table, if it has moved.")
]


def parse_arguments(pairs: list[str] | None) -> dict[str, str]:
    arguments: dict[str, str] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not (name := name.strip()) or not equals:
            raise RoutekitError(f"--arg {pair} is not NAME=VALUE", "for example: --arg city=北京")
        if arguments.setdefault(name, value) != value:
            raise RoutekitError(f"--arg {name} is given twice", 'write a list as JSON: ["a", "b"]')
    return arguments


def router_of(run: Run, table: Path | None, llm: str | None) -> Router:
    if not (path := table or run.table):
        cause = "the run was started from a table in a program"
        raise RoutekitError(cause, "go on with it in that program, or pass --table")
    return Router.load(path, llm=llm, record=run.trace_id is not None)


def approve_where_connected(
    router: Router, approval_id: str, on_event: Listener | None, *, for_session: bool = False
) -> Run:
    """In the gateway whose call it is, while that runs, and otherwise here."""
    from routekit.server.mcp.handover import hand_over

    before = router.get_run(approval_id)
    if for_session and (risk := pending(before, approval_id).risk) != "write":
        cause = f"only a write route can be allowed for a session, and this one is {risk}"
        raise RoutekitError(cause, "approve this one call, without --for-session")
    if run := hand_over(before, approval_id, for_session=for_session):
        if on_event:
            for event in run.audit[len(before.audit) :]:
                on_event(event)
        return run
    if for_session:
        cause = "the call is not from a `routekit mcp` session that is still open"
        raise RoutekitError(cause, "approve this one call, without --for-session")
    return router.approve(approval_id, on_event=on_event)


def drive(router: Router, first: Callable[[Listener | None], Run], as_json: bool) -> NoReturn:
    """On a terminal, approvals and questions are put to the user. Otherwise the run waits."""
    on_event = LiveSteps(router.table) if sys.stderr.isatty() or not as_json else None
    with router:
        run = first(on_event)
        while not as_json and sys.stdin.isatty() and sys.stderr.isatty():
            if run.approval and (agreed := confirm(run.approval)) is not None:
                decide = partial(approve_where_connected, router) if agreed else router.deny
                run = decide(run.approval.id, on_event=on_event)
            elif run.question and (text := ask(run.question)):
                run = router.answer(run.id, text, on_event=on_event)
            else:
                break
        if as_json:
            print_json(run.to_dict())
        else:
            show_run(run)
    raise typer.Exit(EXIT_STATUS[run.status])
