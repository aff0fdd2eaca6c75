"""What permits a risky call: a person's approval of that very call, or a pre-approved route."""

import hashlib
import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import asdict

from routekit.core.errors import RequestError
from routekit.core.table import Route, Table
from routekit.orchestration.context import Context
from routekit.orchestration.record.journal import Pause, RunStateError
from routekit.orchestration.record.state import Approval, Run, Step
from routekit.orchestration.record.storage import RunNotFoundError
from routekit.routing.requests import known_names

_FATES = {"denied": "was denied", "void": "is no longer valid"}
_FIRST_FIELDS = """
    group description not_for keywords patterns examples model_examples counterexamples priority
    risk_stated parameters extract handler env paths capabilities outputs fallback fallback_consent
    on_empty pinned lint_ignore imported
""".split()


def pre_approvable(table: Table, names: str | Iterable[str] | None) -> list[str]:
    checked = sorted(known_names("route", names, table.by_id) or ())
    for name in checked:
        if table.by_id[name].risk == "dangerous":
            cause = f"`{name}` is dangerous, so it cannot be pre-approved"
            raise RequestError(cause, "approve each call when it is shown")
    return checked


def pending(run: Run, approval_id: str) -> Approval:
    """A run's id will not do: given twice, it would approve a second call that nobody has seen."""
    approval = next((each for each in run.approvals if each.id == approval_id.strip()), None)
    if approval is None:
        fix = f"`routekit runs {run.id}` shows what that run is waiting for, if anything"
        raise RunNotFoundError(f"`{approval_id}` is not the id of an approval", fix)
    if approval.state != "pending":
        fix = f"see `routekit runs {run.id}`"
        if run.status == "running":
            fix = f"if its process has died, use `routekit resume {run.id}`"
        fate = _FATES.get(approval.state, "has already been used")
        raise RunStateError(f"the approval {approval.id} {fate}", fix)
    return approval


def permission(
    context: Context, step: Step, route: Route, preview: str, approval: Approval | None
) -> str | None:
    """What permits the call, or None if it needs nothing. Raises Pause if only a person can."""
    run = context.journal.run
    if not (reason := _consent_needed(context, route)):
        if not route.risky:
            return None
        repeats = any(
            s.risky and (s.route, s.arguments) == (route.id, step.arguments) for s in run.steps
        )
        if route.risk == "write" and route.id in run.pre_approved and not repeats:
            return "pre-approved"
        reason = f"`{route.id}` is a {route.risk} route"
        reason += ", and this run has made the same call before" if repeats else ""
    subject = [_definition(route), step.arguments, preview]
    digest = hashlib.sha256(json.dumps(subject, sort_keys=True).encode()).hexdigest()
    if approval and approval.state == "granted":
        if approval.digest == digest and time.time() < approval.expires:
            approval.state = "used"
            return approval.id
        approval.state = "void"
        fault = "had expired" if approval.digest == digest else "was for a call that has changed"
        reason = f"the approval {approval.id} {fault}"
        context.journal.audit("refusal", route=route.id, arguments=step.arguments, error=reason)
    raise Pause(
        Approval(
            id=f"{run.id}-{secrets.token_hex(3)}",
            key=step.key,
            route=route.id,
            arguments=step.arguments,
            risk=route.risk,
            preview=preview,
            reason=reason,
            digest=digest,
            expires=time.time() + 60 * context.table.settings.run.approval_minutes,
        )
    )


def _definition(route: Route) -> dict[str, object]:
    """A field that is added to routes counts only once it is set, or an upgrade would void every
    approval that is waiting."""
    return {name: value for name, value in asdict(route).items() if value or name in _FIRST_FIELDS}


def _consent_needed(context: Context, route: Route) -> str:
    """Read from the record, so that a model cannot avoid it by calling the fallback itself."""
    table = context.table
    for step in context.journal.run.steps:
        primary = table.by_id.get(step.route) if step.status in ("failed", "timed_out") else None
        if primary and primary.fallback_consent and route.id in table.fallbacks(primary):
            return f"`{primary.id}` failed, and its fallback `{route.id}` has poorer data"
    return ""
