"""Checks what a caller gives a run, before anything is called or stored."""

import json
from collections.abc import Mapping
from typing import Any

from routekit.core.errors import RequestError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Scope
from routekit.core.table import RISK_ORDER, Table
from routekit.orchestration.calls.approvals import pre_approvable
from routekit.orchestration.record.state import Run
from routekit.routing.requests import known_names
from routekit.store.sessions import check_session_id
from routekit.table.fields.parameters import argument_errors


def check_run(table: Table, run: Run) -> None:
    """Also puts each field of the new run into the form in which it is stored."""
    run.task = _text("task", run.task)
    run.owner, run.user = _text("owner", run.owner), _text("user", run.user)
    run.arguments, run.scope = _arguments(run.arguments), _scope(run.scope)
    run.pre_approved = pre_approvable(table, run.pre_approved)
    if not run.task.strip() and run.plan is None and run.route is None:
        raise RequestError("the task is empty", 'say what to do, as in "where is my parcel"')
    if run.session:
        check_session_id(run.session)
    if run.plan is not None:
        known_names("plan", run.plan, table.plans)
        known_names("input", run.arguments, table.plans[run.plan].get("inputs", ()))
    route = table.by_id.get(run.route or "")
    if run.route is not None and not (route and run.scope.permits(route)):
        # The same words as for a route that does not exist, which the caller may not know of.
        known_names("route", run.route, [r.id for r in table.routes if run.scope.permits(r)])


def checked_answer(text: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    if not (text := _text("answer", text)).strip() and not arguments:
        raise RequestError("the answer is empty", "give some text or an argument")
    return {"text": text, "arguments": _arguments(arguments)}


def _text(what: str, text: str) -> str:
    if not isinstance(text, str):
        raise RequestError(f"the {what} is {type(text).__name__}, not text", "pass a str")
    if len(text) > MAX_REQUEST_CHARACTERS:
        cause = f"the {what} has {len(text):,} characters"
        raise RequestError(cause, f"give at most {MAX_REQUEST_CHARACTERS:,}")
    return text.encode(errors="replace").decode()


def _arguments(arguments: Mapping[str, Any]) -> dict[str, Any]:
    if errors := argument_errors({"additionalProperties": True}, arguments):
        raise RequestError(errors[0])
    copy: dict[str, Any] = json.loads(json.dumps(dict(arguments)))
    return copy


def _scope(scope: Scope) -> Scope:
    """One name, left as text, would also permit each route whose id is a part of it."""
    known_names("risk", scope.max_risk, RISK_ORDER)
    allow, groups, kinds = (
        None if names is None else frozenset([names] if isinstance(names, str) else names)
        for names in (scope.allow, scope.groups, scope.kinds)
    )
    return Scope(allow, groups, kinds, scope.max_risk)
