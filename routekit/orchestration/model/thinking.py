"""What a run asks of its model, and the checks on each reply. A reply is only ever a proposal."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from routekit.core.errors import LLMUnavailableError
from routekit.core.table import Plan, Route
from routekit.llm.client import Check, Reply
from routekit.llm.prompts import fenced, prompt
from routekit.orchestration.arguments import output_errors
from routekit.orchestration.context import Context
from routekit.orchestration.history import earlier_requests
from routekit.orchestration.record.state import Step, calls_in
from routekit.orchestration.record.storage import secrets_of
from routekit.routing.llm.placeholders import Placeholders
from routekit.store.privacy.masking import mask, secret_values
from routekit.store.privacy.secrets import SecretFinder
from routekit.table.checking.plans import plan_faults
from routekit.table.checking.validation import violations
from routekit.table.fields.templates import as_text
from routekit.table.schema import load_schema

_ACTIONS = ("route", "plan", "ask", "find", "give_up", "answer")
_ENTRIES_SHOWN = 20
_RECENT_ENTRIES = 3
_RECENT_CHARACTERS = 6000
_OLDER_CHARACTERS = 800
_INPUT_CHARACTERS = 50_000


def next_action(
    context: Context,
    routes: Mapping[str, Route],
    inputs: Mapping[str, Any],
    history: Sequence[dict[str, Any]],
    agent: Route | None,
) -> dict[str, Any]:
    """One of _ACTIONS (a route with its `arguments`), `invalid` or `unavailable`."""
    instructions = [prompt("run"), prompt("plan")]
    if agent and agent.handler:
        instructions.append(agent.handler["agent"]["instructions"])
        if agent.outputs:
            instructions.append(f"`answer` must fit this JSON Schema: {as_text(agent.outputs)}")
    parts = [
        _offer(routes.values()),
        fenced("inputs", _cut(inputs, _INPUT_CHARACTERS)),
        _history(history),
    ]
    if earlier := earlier_requests(context):
        parts.insert(0, fenced("earlier_requests", as_text(earlier)))
        instructions.append(prompt("earlier_requests"))
    reply = _ask(
        context, instructions, parts, partial(_action_faults, context, routes, inputs, agent)
    )
    if "invalid" in reply or "unavailable" in reply:
        return reply
    match kind := _kind(reply := reply["reply"]):
        case "route":
            return {"route": reply["route"], "arguments": reply.get("arguments") or {}}
        case "plan":
            return {"plan": _plan_in(reply, inputs)}
    return {kind: reply.get(kind)}


def corrected(context: Context, route: Route, step: Step) -> dict[str, Any] | None:
    def check(reply: Reply) -> list[str]:
        return _call_faults(reply, [route.id]) if reply.get("route") == route.id else []

    known = [s.to_dict() for s in context.journal.run.steps if s.within == step.within and s.status]
    parts = [
        _offer([route]),
        _history(known),
        fenced("failed_call", _cut(step.to_dict(), _RECENT_CHARACTERS)),
    ]
    reply = _ask(context, [prompt("correct")], parts, check).get("reply", {})
    return (reply.get("arguments") or {}) if reply.get("route") == route.id else None


def new_plan(
    context: Context, routes: Mapping[str, Route], known: Mapping[str, Any], steps: list[Step]
) -> Plan | None:
    """`known` holds the inputs and the results so far, which the new plan may use by name."""

    def check(reply: Reply) -> list[str]:
        return _plan_faults(context, _plan_in(reply, known), routes) if reply.get("plan") else []

    history = _history([step.to_dict() for step in steps])
    parts = [_offer(routes.values()), fenced("inputs", _cut(known, _OLDER_CHARACTERS)), history]
    reply = _ask(context, [prompt("replan"), prompt("plan")], parts, check).get("reply", {})
    return _plan_in(reply, known) if reply.get("plan") else None


def last_answer(context: Context) -> Any:
    history = _history([step.to_dict() for step in context.journal.run.steps])
    reply = _ask(context, [prompt("last_answer")], [history], lambda _: []).get("reply", {})
    return reply.get("answer")


def _ask(context: Context, instructions: list[str], parts: list[str], check: Check) -> Reply:
    """Has one key: `reply` for one that passed `check`, else why it was `invalid`, or why the
    model was `unavailable`. It is plain JSON, since the journal keeps it."""
    journal = context.journal
    if context.model is None:
        return {"unavailable": "there is no LLM"}
    facts = [fenced("task", context.task), *parts, f"Steps left: {journal.steps_left}"]
    messages: list[Mapping[str, str]] = [
        {"role": "system", "content": "\n\n".join(instructions)},
        {"role": "user", "content": "\n".join(facts)},
    ]
    with journal.lock:
        secrets = Placeholders(context.table, secrets_of(journal.run, SecretFinder(context.table)))
    checked = secrets.check(lambda reply: _json_faults(reply) or check(reply))
    try:
        answer, usage = context.model([*secrets.messages(messages)], checked)
    except LLMUnavailableError as error:
        journal.audit("think", error=error.cause)
        return {"unavailable": error.cause}
    journal.run.used_llm, answer = True, secrets.answer(answer)
    if answer.value is None:
        error_text = "; ".join(answer.faults)[:_OLDER_CHARACTERS]
        journal.audit("refusal", error=f"the model's reply was refused: {error_text}", llm=usage)
        return {"invalid": error_text}
    reason = mask(as_text(answer.value.get("reason") or ""), _secrets_in(context, answer.value))
    reason = reason[:_OLDER_CHARACTERS]
    journal.audit("think", reason=reason, within=context.within, llm=usage)
    return {"reply": answer.value}


def _secrets_in(context: Context, reply: Reply) -> list[str]:
    """The reason is recorded before the calls that would make these known."""
    routes = context.table.by_id
    calls = [(routes[name], given) for name, given in calls_in(reply) if name in routes]
    return [secret for route, given in calls for secret in secret_values(route.parameters, given)]


def _kind(reply: Reply) -> str:
    return next((kind for kind in _ACTIONS if reply.get(kind)), "answer")


def _json_faults(reply: Reply) -> list[str]:
    try:
        json.dumps(reply, allow_nan=False, ensure_ascii=False).encode()
    except ValueError:
        return ["use only finite numbers and valid text"]
    return []


def _action_faults(
    context: Context,
    routes: Mapping[str, Route],
    inputs: Iterable[str],
    agent: Route | None,
    reply: Reply,
) -> list[str]:
    match kind := _kind(reply):
        case "route":
            return _call_faults(reply, routes)
        case "plan":
            return _plan_faults(context, _plan_in(reply, inputs), routes)
        case "answer" if "answer" not in reply and "route" not in reply:
            return [f"give one of {', '.join(_ACTIONS)}"]
        case "answer":
            return output_errors(agent, reply["answer"]) if agent and reply.get("answer") else []
    return [] if isinstance(reply[kind], str) else [f"`{kind}` must be text"]


def _call_faults(reply: Reply, offered: Iterable[str]) -> list[str]:
    """The arguments themselves are left to the gate."""
    if reply["route"] not in list(offered):
        return [f"`route` {as_text(reply['route'])[:200]} is not on offer"]
    return [] if isinstance(reply.get("arguments") or {}, dict) else ["`arguments` is no object"]


def _plan_in(reply: Reply, inputs: Iterable[str]) -> dict[str, Any]:
    return {"steps": reply["plan"], "inputs": list(inputs)}


def _plan_faults(context: Context, plan: Plan, routes: Mapping[str, Route]) -> list[str]:
    schema = load_schema()["$defs"]["plan"]
    faults = violations({"steps": plan["steps"]}, schema) or list(plan_faults(plan, routes))
    if not faults and len(plan["steps"]) >= context.journal.steps_left:
        return [f"there is room for {context.journal.steps_left - 1} steps in a plan"]
    return [f"{'.'.join(map(str, path))}: {cause}: {fix}" for path, cause, fix in faults]


def _offer(routes: Iterable[Route]) -> str:
    shown = ("id", "description", "not_for", "risk", "capabilities", "parameters", "outputs")
    cards = [{name: value for name in shown if (value := getattr(r, name))} for r in routes]
    return fenced("routes", *(_cut(card, _RECENT_CHARACTERS) for card in cards))


def _history(entries: Sequence[Mapping[str, Any]]) -> str:
    """Bounded however long the run or large its results: the latest entries get the most room."""
    shown = [{k: v for k, v in entry.items() if v or k == "result"} for entry in entries]
    older = shown[-_ENTRIES_SHOWN:-_RECENT_ENTRIES]
    return fenced(
        "steps",
        *(_cut(entry, _OLDER_CHARACTERS) for entry in older),
        *(_cut(entry, _RECENT_CHARACTERS) for entry in shown[-_RECENT_ENTRIES:]),
    )


def _cut(entry: Mapping[str, Any], most: int) -> dict[str, Any]:
    return {
        name: value if len(text := as_text(value)) <= most else f"{text[:most]}… (cut short)"
        for name, value in entry.items()
    }
