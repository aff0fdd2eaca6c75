"""Starts runs, and takes up those that are waiting."""

import logging
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from routekit.core.errors import RoutekitError
from routekit.orchestration.calls import approvals
from routekit.orchestration.context import CanCall, Context, Model, Outcome
from routekit.orchestration.history import add_turns
from routekit.orchestration.intake import check_run, checked_answer
from routekit.orchestration.record.journal import Journal, Listener, Pause, RunStateError, Save
from routekit.orchestration.record.state import Approval, Question, Run
from routekit.orchestration.record.storage import load
from routekit.orchestration.strategies import work
from routekit.routing.recording import NO_ORIGIN, Origin, RunTrace
from routekit.routing.router import BaseRouter
from routekit.store.runs.pulse import pulses
from routekit.store.sql.database import StoreError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Runner:
    """Holds no state of its own: a run is all in its record."""

    router: BaseRouter
    handlers: CanCall
    model: Model | None
    save: Save
    listener: Listener | None = None
    origin: Origin = NO_ORIGIN
    """Only its trace context is used: the owner and the session are the run's."""

    def start(self, task: str, **fields: Any) -> Run:
        """`fields` are those of a Run that say what is asked, and by whom."""
        run = Run(secrets.token_hex(8), task, **fields)
        check_run(self.router.table, run)
        if trace := self._trace(run):
            run.id = run.trace_id = trace.id
        return self._advance(self._journal(run, trace))

    def approve(self, run: Run, approval_id: str) -> Run:
        approval = approvals.pending(run, approval_id)
        route = self.router.table.by_id.get(approval.route)
        if not route or not self.handlers.has(route):
            cause = f"this table has no handler for `{approval.route}`"
            raise RoutekitError(cause, "approve it in the program that started it, or deny it")
        self._check_model(run)
        approval.state = "granted"
        return self._take_up(run, "approval", status="granted", **_about(approval))

    def deny(self, run: Run, approval_id: str) -> Run:
        approval = approvals.pending(run, approval_id)
        approval.state = "denied"
        return self._take_up(run, "approval", status="denied", **_about(approval))

    def answer(self, run: Run, text: str, arguments: Mapping[str, Any]) -> Run:
        if run.question is None:
            raise RunStateError(f"the run {run.id} has no question: it is {run.status}")
        answer = checked_answer(text, arguments)
        self._check_model(run)
        run.answers[run.question.key] = answer
        run.question = None
        return self._take_up(run, "answer", given=sorted(arguments))

    def resume(self, run: Run) -> Run:
        """For a run whose process died."""
        if run.status != "running":
            return run
        self._check_model(run)
        return self._take_up(run, "takeover")

    def _trace(self, run: Run) -> RunTrace | None:
        if self.router.recorder is None:
            return None
        origin = replace(self.origin, owner=run.owner, session=run.session or "")
        trace = self.router.recorder.run(run.task, origin, resume=run.trace_id)
        for route, arguments in run.all_arguments():
            trace.conceal(route, arguments)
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
        except RunStateError:
            self._report_late(run)
            raise
        finally:
            pulses.stop(id(run))
        add_turns(context)
        if journal.trace:
            journal.trace.finish(run.status, answer=run.answer, reason=run.reason or None)
        return run

    def _report_late(self, run: Run) -> None:
        """This process was suspended or cut off, and another took the run over as if it had died.
        How its writes ended still goes on the record."""
        stored = load(run.id)
        known = {step.key: step for step in run.steps if step.status and not step.unknown_effect}
        late = [known[s.key] for s in stored.steps if s.unknown_effect and s.key in known]
        if not late or stored.status != "gave_up":
            return
        stored.steps = [known[s.key] if known.get(s.key) in late else s for s in stored.steps]
        endings = "; ".join(f"`{step.route}` has since ended: {step.status}" for step in late)
        stored.reason = f"the run was taken over during a call, and {endings}"
        journal = self._journal(stored, None)
        for step in late:
            journal.audit("call", **step.to_dict())
        journal.save_if_possible()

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
        run.status = "gave_up"
        run.reason += f", and the run cannot be stored: {error.for_callers()}"
        run.approvals, run.question = [each for each in run.approvals if each is not need], None


def _about(approval: Approval) -> dict[str, Any]:
    return {"approval": approval.id, "route": approval.route, "arguments": approval.arguments}
