"""A run's place in its session: it reads the turns before it, and its calls become turns."""

import logging
from dataclasses import replace
from typing import Any

from routekit.core.decision import Candidate, Decision
from routekit.core.request import Request, Turn
from routekit.orchestration.context import Context
from routekit.orchestration.record.state import Run
from routekit.orchestration.record.storage import secrets_of
from routekit.store.privacy.masking import mask, mask_arguments, mask_data
from routekit.store.privacy.secrets import SecretFinder
from routekit.store.sessions import Session
from routekit.store.sql.database import StoreError
from routekit.table.fields.templates import as_text

logger = logging.getLogger(__name__)

_CALLS_KEPT = 3
_LONGEST_VALUE = 1000
"""A longer argument is a document, which no follow-up repeats."""


def earlier_turns(context: Context) -> tuple[Turn, ...]:
    """An agent has only the task that it was given."""
    try:
        session = None if context.callers else _session(context)
        return session.turns() if session else ()
    except StoreError as error:
        logger.warning("the session's history cannot be read: %s", error.cause)
        return ()


def earlier_requests(context: Context) -> list[dict[str, Any]]:
    """The same for a model, as they stood when the run began."""
    if context.callers or not context.journal.run.session:
        return []
    schema = SecretFinder(context.table).schema

    def read() -> list[dict[str, Any]]:
        return [
            {
                "text": turn.text[:_LONGEST_VALUE],
                "route": turn.route,
                "arguments": mask_arguments(schema(turn.route), turn.arguments),
            }
            for turn in earlier_turns(context)
        ]

    requests: list[dict[str, Any]] = context.journal.once("session", read)
    return requests


def add_turns(context: Context) -> None:
    """Whenever the run stops, since an answer or an approval may change its calls."""
    run = context.journal.run
    try:
        if session := _session(context):
            hidden = secrets_of(run, SecretFinder(context.table))
            # A note reaches a run only by `recall`, and is gone once it is forgotten.
            notes = {
                route.id for route in context.table.routes if "memory" in (route.handler or ())
            }
            calls = _calls(run) or _open_requests(run)
            private = any(call.route in notes for call in calls)
            text = "" if private else mask(run.task, hidden)
            first, *others = (
                replace(each, text=text, arguments=mask_data(each.arguments, hidden), further=n > 0)
                for n, each in enumerate([Decision("no_match")] if private else calls)
            )
            session.add(context.table, Request(text), replace(first, also=tuple(others)))
    except StoreError as error:
        logger.warning("the run cannot be added to its session: %s", error.cause)


def _session(context: Context) -> Session | None:
    """A direct call is no turn. Users are kept apart, as their notes are."""
    run = context.journal.run
    if not run.session or run.route is not None or not run.task:
        return None
    owner = f"{run.owner}\n{run.user}" if run.user else run.owner
    return Session(run.session, owner, run.project or context.router.project)


def _calls(run: Run) -> list[Decision]:
    """Only an approval permits a run's call, so each is past confirming."""
    calls = [(s.route, s.arguments) for s in run.steps if not s.within and s.status != "denied"]
    calls += [(run.approval.route, run.approval.arguments)] if run.approval else []
    return [
        Decision(
            "matched",
            route,
            arguments={n: v for n, v in given.items() if len(as_text(v)) <= _LONGEST_VALUE},
            confirmed=True,
        )
        for route, given in calls[-_CALLS_KEPT:]
    ]


def _open_requests(run: Run) -> list[Decision]:
    """What a run that has called nothing is asking about, so that the next turn can answer."""
    parts = run.notes.get(":decision", ()) if run.question else ()
    return [
        Decision(
            "matched", part["route"], arguments=part["arguments"], missing=tuple(part["missing"])
        )
        if part["route"]
        else Decision(
            "clarify", candidates=tuple(Candidate(name, None) for name in part["offered"])
        )
        for part in parts
        if part["missing"] or part["offered"]
    ] or [Decision("no_match")]
