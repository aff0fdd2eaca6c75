"""Starts runs, and takes up those that are waiting."""

import json
import logging
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from routekit.core.errors import RequestError, RoutekitError
from routekit.core.request import MAX_REQUEST_CHARACTERS
from routekit.orchestration import work
from routekit.orchestration.context import CanCall, Context, Model, Outcome
from routekit.orchestration.journal import Journal, Listener, Pause, RunStateError, Save
from routekit.orchestration.state import Approval, Question, Run
from routekit.routing.recording import NO_ORIGIN, Origin, Recorder, RunTrace
from routekit.routing.requests import known_names
from routekit.routing.router import Router
from routekit.store.database import StoreError
from routekit.store.sessions import Session
from routekit.table.parameters import argument_errors

logger = logging.getLogger(__name__)

_ANY_ARGUMENTS = {"additionalProperties": True}


@dataclass(frozen=True)
class Runner:
    """Holds no state of its own: a run is all in its record."""

    router: Router
    handlers: CanCall
    model: Model | None
    save: Save
    recorder: Recorder | None = None
    listener: Listener | None = None
    origin: Origin = NO_ORIGIN
    """Only its trace context is used: the owner and the session are the run's."""

    def start(self, task: str, **fields: Any) -> Run:
        """`fields` are those of a Run that say what is asked, and by whom."""
        run = Run(secrets.token_hex(8), _checked_text(task), **fields)
        run.arguments = _checked_arguments(run.arguments)
        self._check_names(run)
        if trace := self._trace(run):
            run.id = run.trace_id = trace.id
        return self._advance(self._journal(run, trace))

    def approve(self, run: Run, approval_id: str) -> Run:
        approval = _pending(run, approval_id)
        route = self.router.table.by_id.get(approval.route)
        if not route or not self.handlers.has(route):
            cause = f"this table has no handler for `{approval.route}`"
            raise RoutekitError(cause, "approve it in the program that started it, or deny it")
        self._check_model(run)
        approval.state = "granted"
        return self._take_up(run, "approval", status="granted", **_about(approval))

    def deny(self, run: Run, approval_id: str) -> Run:
        approval = _pending(run, approval_id)
        approval.state = "denied"
        return self._take_up(run, "approval", status="denied", **_about(approval))

    def answer(self, run: Run, text: str, arguments: Mapping[str, Any]) -> Run:
        if run.question is None:
            raise RunStateError(f"the run {run.id} has no question: it is {run.status}")
        if not _checked_text(text).strip() and not arguments:
            raise RequestError("the answer is empty", "give some text or an argument")
        self._check_model(run)
        run.notes[run.question.key] = [text, _checked_arguments(arguments)]
        run.question = None
        return self._take_up(run, "answer", given=sorted(arguments))

    def resume(self, run: Run) -> Run:
        """For a run whose process died. If that process is alive, it stops at its next write."""
        if run.status != "running":
            return run
        self._check_model(run)
        return self._take_up(run, "takeover")

    def _trace(self, run: Run) -> RunTrace | None:
        if self.recorder is None:
            return None
        origin = replace(self.origin, owner=run.owner, session=run.session or "")
        trace = self.recorder.run(run.task, origin, resume=run.trace_id)
        for entry in ({"arguments": run.arguments}, *run.audit):
            if entry.get("arguments"):
                trace.conceal(entry.get("route"), entry["arguments"])
        return trace

    def _journal(self, run: Run, trace: RunTrace | None) -> Journal:
        max_steps = self.router.table.settings.run.max_steps
        return Journal(run, max_steps, self.save, trace, self.listener)

    def _take_up(self, run: Run, event: str, **details: Any) -> Run:
        """Of processes that take up the same revision, only one can store the next."""
        journal = self._journal(run, None)
        run.status, run.reason = "running", ""
        journal.save()
        journal.trace = self._trace(run) if run.trace_id else None
        journal.audit(event, **details)
        return self._advance(journal)

    def _advance(self, journal: Journal) -> Run:
        run = journal.run
        context = Context(
            self.router, journal, self.handlers, self.model, work.delegate, run.task, run.scope
        )
        try:
            _end(journal, work.outcome(context))
        except Pause as pause:
            _wait(journal, pause.need)
        except KeyboardInterrupt:
            if any(step.risky for step in run.steps):
                logger.warning(
                    "a write may have been made: go on with `routekit resume %s`", run.id
                )
            raise
        if journal.trace:
            journal.trace.finish(run.status, answer=run.answer, reason=run.reason or None)
        return run

    def _check_names(self, run: Run) -> None:
        table = self.router.table
        if run.session:
            Session(run.session)  # Refuses an id that the store could not index.
        known_names("plan", run.plan, table.plans)
        route = table.by_id.get(run.route or "")
        if run.route is not None and not (route and run.scope.permits(route)):
            # The same words as for a route that does not exist, which the caller may not know of.
            known_names("route", run.route, [r.id for r in table.routes if run.scope.permits(r)])
        for name in known_names("route", run.pre_approved, table.by_id) or ():
            if table.by_id[name].risk == "dangerous":
                cause = f"`{name}` is dangerous, so it cannot be pre-approved"
                raise RequestError(cause, "approve each call when it is shown")
        if run.plan is not None:
            known_names("input", run.arguments, table.plans[run.plan].get("inputs", ()))

    def _check_model(self, run: Run) -> None:
        if run.used_llm and self.model is None:
            raise RoutekitError("this run needs an LLM to go on", "set ROUTEKIT_LLM, or pass --llm")


def _end(journal: Journal, outcome: Outcome) -> None:
    run = journal.run
    run.status = "gave_up" if outcome.failure else "done"
    run.answer, run.reason = outcome.value, outcome.failure or outcome.remark
    run.partial = bool(outcome.failure) and outcome.value is not None
    for step in run.steps:  # An agent that was waiting in another branch of a plan.
        step.status = step.status or "failed"
    journal.save_if_possible()


def _wait(journal: Journal, need: Approval | Question) -> None:
    run = journal.run
    if isinstance(need, Approval):
        run.status, run.reason = "needs_approval", need.reason
        run.approvals.append(need)
        journal.audit("approval", status="asked", reason=need.reason, **_about(need))
    else:
        run.status, run.reason, run.question = "needs_input", need.text, need
        journal.audit("question", reason=need.text)
    try:
        journal.save()
    except StoreError as error:
        run.status, run.reason = "gave_up", f"{run.reason}, and the run cannot be stored: {error}"
        run.approvals, run.question = [each for each in run.approvals if each is not need], None


def _about(approval: Approval) -> dict[str, Any]:
    return {"approval": approval.id, "route": approval.route, "arguments": approval.arguments}


def _pending(run: Run, approval_id: str) -> Approval:
    if run.approval and run.approval.id == approval_id:
        return run.approval
    fix = f"see `routekit runs {run.id}`"
    if run.status == "running":
        fix = f"if its process has died, use `routekit resume {run.id}`"
    state = next((each.state for each in run.approvals if each.id == approval_id), None)
    fate = "is no longer valid" if state == "void" else "has already been used"
    raise RunStateError(f"the approval {approval_id} {fate}", fix)


def _checked_text(text: str) -> str:
    if not isinstance(text, str) or len(text) > MAX_REQUEST_CHARACTERS:
        raise RequestError(f"give text of at most {MAX_REQUEST_CHARACTERS:,} characters")
    return text.encode(errors="replace").decode()


def _checked_arguments(arguments: Mapping[str, Any]) -> dict[str, Any]:
    if errors := argument_errors(_ANY_ARGUMENTS, arguments):
        raise RequestError(errors[0])
    copy: dict[str, Any] = json.loads(json.dumps(dict(arguments)))
    return copy
