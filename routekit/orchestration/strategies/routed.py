"""A task with no model: route it, or each request in it, and call what was chosen."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from routekit.core.request import MAX_REQUEST_CHARACTERS, Request, Turn
from routekit.core.table import Route
from routekit.orchestration.arguments import completed, gather, own_words, taken, with_answer
from routekit.orchestration.calls.attempts import (
    ask_after_empty,
    attempt,
    found_nothing,
    outcome_of,
)
from routekit.orchestration.context import Context, Outcome
from routekit.orchestration.record.state import Question

Part = dict[str, Any]
"""One request's decision: the fields of a Turn, and the `reason`."""

_OPTIONS = 3


def carry_out(
    context: Context, key: str, given: Mapping[str, Any], history: tuple[Turn, ...] = ()
) -> Outcome:
    parts = context.journal.once(f"{key}:decision", lambda: _decide(context, history))
    if not context.callers and (unused := _unused(context, parts, given)):
        return Outcome(failure=f"no route that was chosen takes the argument `{unused[0]}`")
    outcomes = [
        _part(replace(context, task=part["text"]), f"{key}/{number}", part, given)
        for number, part in enumerate(parts, 1)
    ]
    if len(outcomes) == 1:
        return outcomes[0]
    values = [outcome.value for outcome in outcomes]
    return Outcome(
        values if any(not outcome.failure for outcome in outcomes) else None,
        "; ".join(
            outcome.failure
            if part["route"]
            else f"“{part['text']}” was not done: {outcome.failure}"
            for part, outcome in zip(parts, outcomes, strict=True)
            if outcome.failure
        ),
        "; ".join(outcome.remark for outcome in outcomes if outcome.remark),
        denied=any(outcome.denied for outcome in outcomes),
    )


def _decide(context: Context, history: tuple[Turn, ...]) -> list[Part]:
    text = context.task[:MAX_REQUEST_CHARACTERS]
    request = Request(text, history, context.scope, now=context.journal.run.moment)
    first = context.router.cascade.decide(request, use_llm=False)  # It is unset, or down.
    if trace := context.journal.trace:
        trace.decision(request, first)
    parts = []
    for decision in first.parts:
        route = decision.route if decision.outcome == "no_match" else decision.chosen
        turn = asdict(Turn.after(decision))
        lists = {"missing": list(turn["missing"]), "offered": list(turn["offered"][:_OPTIONS])}
        parts.append(turn | lists | {"route": route, "reason": decision.reason})
    return parts


def _unused(context: Context, parts: list[Part], given: Mapping[str, Any]) -> list[str]:
    """Dropping `amount=5` in silence would make another call than the one that was meant."""
    if not all(part["route"] for part in parts):
        return []
    chosen = [context.route(part["route"]) for part in parts]
    names = {n for r in chosen for n in (r.id, r.on_empty, *context.table.fallbacks(r)) if n}
    used = {name for route in map(context.route, names) for name in taken(route, given)}
    return [name for name in given if name not in used]


def _part(context: Context, key: str, part: Part, given: Mapping[str, Any]) -> Outcome:
    unfit = ": ".join(filter(None, ["no route fits the task", part.get("reason")]))
    if part["route"]:
        route = context.route(part["route"])
        if not context.can_call(route):
            is_default = route.id == context.table.settings.default_route
            return Outcome(failure=unfit if is_default else f"`{route.id}` has no handler")
        found = own_words(route, part["text"]) | part["arguments"] | taken(route, given)
        return _call(context, key, route, completed(context, key, route, found, part["missing"]))
    if not (options := part["offered"]):
        return Outcome(failure=unfit)
    question = f"Which is meant: {', '.join(options)}?"
    text, more = context.journal.ask(Question(f"{key}:which", question, options=options))
    if (name := text.strip()) in options and context.can_call(route := context.route(name)):
        return _call(context, key, route, gather(context, key, route, {**given, **more}))
    history = (Turn(part["text"], offered=tuple(options)),)
    return carry_out(replace(context, task=text), key, {**given, **more}, history)


def _call(context: Context, key: str, route: Route, arguments: dict[str, Any]) -> Outcome:
    steps = attempt(context, key, route, arguments)
    last = context.route(steps[-1].route)
    if last.fallback and steps[-1].status in ("failed", "timed_out") and not steps[-1].invalid:
        unused = f"its fallback `{last.fallback}` has no handler on offer"
        return Outcome(failure=f"{outcome_of(steps).failure}; {unused}")
    if not found_nothing(steps[-1]):
        return outcome_of(steps)
    text, given = ask_after_empty(context, steps[-1])
    answered, key = replace(context, task=text), f"{key}:again"
    history = (Turn(context.task, route.id, arguments),)
    if not given:
        parts = context.journal.once(f"{key}:decision", lambda: _decide(answered, history))
        if parts[0]["route"] not in (None, context.table.settings.default_route):
            return carry_out(answered, key, {}, history)
    if (changed := with_answer(context, route, arguments, text, given)) == arguments:
        return Outcome(failure=f"`{route.id}` found nothing, and the answer gave no other way")
    return _call(context, key, route, changed)
