"""Runs in the store. One that has ended keeps no secret, and one that waits only briefly."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self, get_args

from routekit.core.errors import RequestError, RoutekitError
from routekit.core.table import Table
from routekit.orchestration.record.journal import RunStateError
from routekit.orchestration.record.state import Run, Status
from routekit.routing.requests import known_names
from routekit.store.privacy.masking import credentials_within, excerpt, mask, mask_data
from routekit.store.privacy.secrets import SecretFinder
from routekit.store.runs.pulse import is_alive, pulses
from routekit.store.runs.rows import Lapse, State, add_run_soon, find_runs, rewrite_ended, save_run

Owners = str | Sequence[str] | None
"""Whose runs to find. None is anyone's."""

_CONTENT = ("arguments", "error", "reason")
_SHORTEST_FETCHED = 6
_MINUTES_A_DAY = 24 * 60


class RunNotFoundError(RoutekitError):
    """There is no such run or approval, or it is another owner's."""

    @classmethod
    def of(cls, name: str) -> Self:
        return cls(f"there is no run or approval `{name}`", "`routekit runs` lists them")


class Saver:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._finder = SecretFinder(table)

    def __call__(self, run: Run) -> bool:
        if (saved := self._write(run)) and run.status == "running":
            pulses.start(id(run), run.id)
        return saved

    def _write(self, run: Run) -> bool:
        settings, secrets = self._table.settings.traces, set(secrets_of(run, self._finder))
        if run.status not in ("done", "gave_up"):
            # One that is running may be alive, and must not lapse between two of its writes.
            minutes = self._table.settings.run.approval_minutes
            minutes += _MINUTES_A_DAY if run.status == "running" else 0
            private = secrets or not settings.text or _holds_credentials(run)
            lapse = self._lapse(run, secrets, minutes) if private else None
            return save_run(
                replace(run, secrets=sorted(secrets)).to_stored(),
                settings.keep_days + minutes / _MINUTES_A_DAY,
                lapse,
            )
        history = _as_history(run, secrets, keep_text=settings.text).to_stored()
        if run.revision > 1:
            return save_run(history, settings.keep_days)
        add_run_soon(history, settings.keep_days)  # It neither wrote nor waited.
        return True

    def _lapse(self, run: Run, secrets: set[str], minutes: float) -> Lapse:
        """To go on, a run needs what a finished one would hide. So it cannot wait for long."""
        ended = replace(
            _as_history(run, secrets, keep_text=self._table.settings.traces.text),
            status="gave_up",
            reason=f"it held private values, and was not taken up within {minutes:g} minutes",
        )
        for approval in ended.approvals:
            approval.state = "void" if approval.state == "pending" else approval.state
        return Lapse(time.time() + 60 * minutes, ended.to_stored())


def secrets_of(run: Run, finder: SecretFinder) -> list[str]:
    """In what was asked, answered, proposed, used or fetched."""
    texts = [run.task, *(answer["text"] for answer in run.answers.values())]
    found = [secret for text in texts for secret in finder.in_text(text)]
    for route, arguments in run.all_arguments():
        found += finder.in_arguments(route, arguments) + credentials_within(arguments)
    fetched = (secret for step in run.steps for secret in credentials_within(step.result))
    # A short one, such as the `token` "the" of a parser's result, would be hidden all over.
    return found + [secret for secret in fetched if len(secret) >= _SHORTEST_FETCHED]


def concealed(run: Run) -> Run:
    """For showing. One that has ended is masked already."""
    if run.status in ("done", "gave_up"):
        return run
    secrets = {*run.secrets, *credentials_within([run.task, run.arguments])}
    asked = run.question and replace(run.question, text=mask(run.question.text, secrets))
    return replace(_as_history(run, secrets, keep_text=True), question=asked)


def load(name: str, owners: Owners = None) -> Run:
    """`name` is the run's id, or that of one of its approvals."""
    if not isinstance(name, str):
        raise RequestError(f"the id is {type(name).__name__}, not text", "pass a str")
    for state in find_runs(name.strip().partition("-")[0], _listed(owners)):
        return Run.from_stored(state)
    raise RunNotFoundError.of(name)


def load_abandoned(name: str, owners: Owners = None) -> Run:
    """To take over a run whose process is alive would throw away the result of its call."""
    run = load(name, owners)
    if run.status == "running" and is_alive(run.id):
        cause = f"the run {run.id} is still being carried out by its own process"
        raise RunStateError(cause, f"wait, and see its result with `routekit runs {run.id}`")
    return run


def latest(
    owners: Owners = None,
    status: Status | None = None,
    limit: int = 20,
    projects: Sequence[str] | None = None,
) -> list[Run]:
    known_names("status", status, get_args(Status))
    return list(map(Run.from_stored, find_runs(None, _listed(owners), status, limit, projects)))


def remove_text(before: float, projects: Sequence[str] | None) -> None:
    """From the runs that ended before then. What was called, when and on whose word stays."""

    def without_text(state: State) -> State:
        return _as_history(Run.from_stored(state), set(), keep_text=False).to_stored()

    rewrite_ended(without_text, before, projects)


def _listed(owners: Owners) -> Sequence[str] | None:
    return [owners] if isinstance(owners, str) else owners


def _holds_credentials(run: Run) -> bool:
    """Such as a key in an ordinary argument, or a token that an earlier step fetched."""
    held = [run.arguments, run.answers, run.notes, run.audit, [step.result for step in run.steps]]
    return bool(mask_data(held) != held)


def _as_history(run: Run, secrets: set[str], *, keep_text: bool) -> Run:
    """Masked as a trace is, and without what only resuming needs."""

    def kept(value: Any, masked: Callable[[Any, set[str]], Any] = mask_data) -> Any:
        if keep_text or not value:
            return value and masked(value, secrets)
        return type(value)() if isinstance(value, str | dict) else None

    return replace(
        run,
        task=kept(run.task),
        arguments=kept(run.arguments),
        answer=kept(run.answer),
        reason=kept(run.reason),
        question=None,
        secrets=[],
        notes={},
        answers={},
        steps=[
            replace(
                step,
                arguments=kept(step.arguments),
                error=kept(step.error),
                result=kept(step.result, excerpt),
                # The caller of an approved call is in another process, and has yet to fetch it.
                reply=kept(step.reply) if run.approvals else None,
            )
            for step in run.steps
        ],
        approvals=[
            replace(a, arguments=kept(a.arguments), preview=kept(a.preview)) for a in run.approvals
        ],
        audit=[{k: kept(v) if k in _CONTENT else v for k, v in e.items()} for e in run.audit],
    )
