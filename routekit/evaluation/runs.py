"""A case that states how a run goes. Handlers, the model and the user are scripted, and nothing is
stored, so such a case has no side effect."""

import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from routekit.core.table import Route
from routekit.evaluation.judge import as_json
from routekit.llm.client import Answer, Check, Message
from routekit.orchestration.handlers.call import (
    Call,
    Prepared,
    Result,
    failed,
    returned,
    signature,
    timed_out,
)
from routekit.orchestration.record.state import Run
from routekit.orchestration.runner import Runner
from routekit.routing.router import BaseRouter

Script = Mapping[str, Any]
"""The `run` of a case."""


class ScriptedHandlers:
    """Each route gives its results in turn, and then the last one again."""

    def __init__(self, results: Mapping[str, Sequence[Mapping[str, Any]]]) -> None:
        self.unscripted: list[str] = []
        self._results = results
        self._calls: Counter[str] = Counter()
        self._lock = threading.Lock()

    def has(self, route: Route) -> bool:
        return route.handler is not None or route.id in self._results

    def prepare(self, call: Call) -> Prepared:
        return Prepared(signature(call.route.id, call.arguments), lambda: self._result(call))

    def _result(self, call: Call) -> Result:
        if not (results := self._results.get(call.route.id)):
            self.unscripted.append(call.route.id)
            return failed("no result is scripted")
        with self._lock:
            result = results[min(self._calls[call.route.id], len(results) - 1)]
            self._calls[call.route.id] += 1
        if result.get("timed_out"):
            return timed_out(call)
        return failed(result["error"]) if "error" in result else returned(result.get("result"))


class ScriptedModel:
    """Gives its replies in turn, and then the last one again. Each is checked as a real one is."""

    def __init__(self, replies: Sequence[dict[str, Any]]) -> None:
        self._replies = list(replies)
        self._lock = threading.Lock()

    def __call__(self, messages: list[Message], check: Check) -> tuple[Answer, None]:
        with self._lock:
            reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        faults = tuple(check(reply))
        return Answer(None if faults else reply, faults), None


def play(router: BaseRouter, text: str, script: Script) -> tuple[Run, list[str]]:
    """The run, and how it differs from what the script expects. `router` should have no LLM."""
    handlers = ScriptedHandlers(script.get("results", {}))
    model = ScriptedModel(script["model"]) if script.get("model") else None
    runner = Runner(router, handlers, model, save=lambda run: True)
    run = runner.start(
        text,
        arguments=script.get("arguments", {}),
        plan=script.get("plan"),
        pre_approved=list(script.get("pre_approve", ())),
    )
    faults = []
    for said in script.get("user", ()):
        if run.approval and said in ("approve", "deny"):
            run = (runner.approve if said == "approve" else runner.deny)(run, run.approval.id)
        elif run.question and said not in ("approve", "deny"):
            run = runner.answer(run, said, {})
        else:
            faults.append(f"the user was to say `{said}`, but the run is {run.status}")
            break
    unknown = [name for name in script.get("results", ()) if name not in router.table.by_id]
    faults += [f"a result is scripted for the unknown route `{name}`" for name in unknown]
    faults += [f"`{name}` was called, and has no scripted result" for name in handlers.unscripted]
    return run, faults + _differences(run, script)


def _differences(run: Run, script: Script) -> list[str]:
    got = {
        "status": run.status,
        "answer": run.answer,
        "partial": run.partial,
        "approval": run.approval and run.approval.route,
    }
    faults = [
        f"expected {name} {as_json(script[name])}, got {as_json(value)}"
        for name, value in got.items()
        if name in script and script[name] != value
    ]
    steps = run.to_dict()["steps"]
    if "steps" in script and not _same_steps(script["steps"], steps):
        taken = ", ".join(f"{signature(s['route'], s['arguments'])} {s['status']}" for s in steps)
        faults.append(f"expected the steps {as_json(script['steps'])}, got {taken or 'none'}")
    return faults


def _same_steps(expected: Sequence[Mapping[str, Any]], steps: list[dict[str, Any]]) -> bool:
    return len(expected) == len(steps) and all(
        step[name] == value
        for wanted, step in zip(expected, steps, strict=True)
        for name, value in wanted.items()
    )
