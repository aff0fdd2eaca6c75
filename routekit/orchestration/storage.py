"""Runs in the store. One that has ended keeps no secret, and one that waits only briefly."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.core.table import Table
from routekit.orchestration.state import Run, Status
from routekit.store.credentials import credentials_in
from routekit.store.masking import (
    excerpt,
    extractable_secrets,
    has_secrets,
    mask_data,
    secret_values,
)
from routekit.store.runs import Lapse, add_run_soon, find_runs, save_run

_CONTENT = ("arguments", "error", "reason")
_MINUTES_A_DAY = 24 * 60


class RunNotFoundError(RoutekitError):
    """There is no such run or approval, or it is another owner's."""


class Saver:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._with_secrets = [r for r in table.routes if has_secrets(r)]

    def __call__(self, run: Run) -> bool:
        settings, secrets = self._table.settings.traces, self._secrets(run)
        if run.status not in ("done", "gave_up"):
            # One that is running may be alive, and must not lapse between two of its writes.
            minutes = self._table.settings.run.approval_minutes
            minutes += _MINUTES_A_DAY if run.status == "running" else 0
            lapse = self._lapse(run, secrets, minutes) if secrets or not settings.text else None
            return save_run(run.to_stored(), settings.keep_days + minutes / _MINUTES_A_DAY, lapse)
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
            question=None,
        )
        for approval in ended.approvals:
            approval.state = "void" if approval.state == "pending" else approval.state
        return Lapse(time.time() + 60 * minutes, ended.to_stored())

    def _secrets(self, run: Run) -> set[str]:
        secrets = set(credentials_in(run.task)) | set(secret_values(None, run.arguments))
        for route in self._with_secrets:
            secrets.update(extractable_secrets(route, run.task))
            secrets.update(secret_values(route.parameters, run.arguments))
        for entry in run.audit:
            if called := self._table.by_id.get(entry.get("route", "")):
                secrets.update(secret_values(called.parameters, entry.get("arguments", {})))
        return secrets


def load(run_id: str, owner: str | None = None) -> Run:
    for state in find_runs(id=run_id, owner=owner):
        return Run.from_stored(state)
    raise RunNotFoundError(f"there is no run `{run_id}`", "`routekit runs` lists them")


def load_by_approval(approval_id: str, owner: str | None = None) -> Run:
    for state in find_runs(id=approval_id.partition("-")[0], owner=owner):
        if any(approval["id"] == approval_id for approval in state["approvals"]):
            return Run.from_stored(state)
    fix = "`routekit runs` lists those that are waiting"
    raise RunNotFoundError(f"there is no approval `{approval_id}`", fix)


def latest(owner: str | None = None, status: Status | None = None, limit: int = 20) -> list[Run]:
    return [Run.from_stored(state) for state in find_runs(limit, owner=owner, status=status)]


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
        notes={},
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
