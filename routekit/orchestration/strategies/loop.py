"""A task with a model: think, route, act, observe."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from typing import Any

from routekit.core.table import Route
from routekit.orchestration.arguments import supplied
from routekit.orchestration.calls.attempts import (
    ask_after_empty,
    attempt,
    found_nothing,
    outcome_of,
)
from routekit.orchestration.context import Context, Outcome
from routekit.orchestration.history import earlier_requests, earlier_turns
from routekit.orchestration.model import thinking
from routekit.orchestration.model.offers import callable_routes, offer
from routekit.orchestration.record.state import Question, Step
from routekit.orchestration.strategies import plans, routed
from routekit.orchestration.strategies.probes import PATIENCE, Probes


class Loop:
    """For the whole task, or for an agent's part of it."""

    def __init__(
        self, context: Context, key: str, inputs: Mapping[str, Any], agent: Route | None = None
    ) -> None:
        self._context = context
        self._key = key
        self._inputs = inputs
        self._agent = agent
        self._probes = Probes()
        self._history: list[dict[str, Any]] = []
        self._need = context.task
        self._exhausted: set[str] = set()
        self._resting: set[str] = set()
        self._last: Outcome | None = None
        self._grounded = False

    def run(self) -> Outcome:
        journal = self._context.journal
        for turn in count(1):
            key = f"{self._key}/{turn}"
            if self._probes.is_stuck():
                text = f"The last {PATIENCE} steps brought nothing new. How should the task go on?"
                self._hear(*journal.ask(Question(f"{key}:stuck", text)))
            action = journal.once(f"{key}:action", self._think)
            if turn == 1 and "unavailable" in action:
                return self._without_model(action["unavailable"])
            self._resting = set()
            if outcome := self._act(key, action):
                return outcome
        raise AssertionError  # Each turn spends a step, so the budget ends the loop.

    @cached_property
    def _callable(self) -> dict[str, Route]:
        return callable_routes(self._context)

    def _think(self) -> dict[str, Any]:
        if self._context.model is None:
            return {"unavailable": "there is no LLM"}
        self._context.journal.check_budget()
        withheld = self._exhausted | self._resting
        routes = offer(self._context, self._callable, self._need, withheld)
        # "And A1002?" names no route of its own.
        latest = [each["route"] for each in earlier_requests(self._context)[-1:]]
        routes = {
            **routes,
            **{n: self._callable[n] for n in latest if n in self._callable.keys() - withheld},
        }
        return thinking.next_action(self._context, routes, self._inputs, self._history, self._agent)

    def _without_model(self, cause: str) -> Outcome:
        if self._agent and not self._callable:
            return Outcome(failure=cause)
        outcome = routed.carry_out(
            self._context, self._key, self._inputs, earlier_turns(self._context)
        )
        if self._agent and outcome.failure:
            return replace(outcome, failure=f"{cause}, and {outcome.failure}")
        return outcome

    def _act(self, key: str, action: dict[str, Any]) -> Outcome | None:
        """None if the loop goes on."""
        if "answer" in action:
            return self._conclude(action["answer"])
        if cause := action.get("unavailable") or action.get("give_up"):
            last = self._last or Outcome()
            known = last.value if "unavailable" in action else None
            return Outcome(known, "; ".join(filter(None, [last.failure, cause])))
        self._context.journal.spend(key)
        if "route" in action:
            route = self._context.route(action["route"])
            return self._call(key, route, supplied(self._context, route, action["arguments"]))
        if "plan" in action:
            return self._plan(key, action["plan"])
        self._history.append(action)
        if "ask" in action:
            self._hear(*self._context.journal.ask(Question(f"{key}:ask", action["ask"])))
        else:
            self._need = action.get("find", self._need)
            self._probes.observe([])
        return None

    def _call(self, key: str, route: Route, arguments: dict[str, Any]) -> Outcome | None:
        if self._probes.is_repeat(route, arguments):
            error = "this repeats the last call, so it was not made: try another way"
            refusal: dict[str, Any] = {"route": route.id, "arguments": arguments, "error": error}
            self._context.journal.once(
                f"{key}:repeat", partial(self._context.journal.audit, "strategy", **refusal)
            )
            self._history.append(refusal)
            self._resting = {route.id}
            self._probes.observe([])
            return None
        self._probes.stop_ping_pong(route)
        steps = attempt(self._context, key, route, arguments)
        outcome = outcome_of(steps)
        self._observe(steps, outcome)
        if found_nothing(steps[-1]):
            self._hear(*ask_after_empty(self._context, steps[-1]))
        no_way_left = self._exhausted and self._exhausted >= self._callable.keys()
        return outcome if outcome.denied or (no_way_left and not self._grounded) else None

    def _plan(self, key: str, plan: dict[str, Any]) -> Outcome | None:
        outcome, steps = plans.carry_out(self._context, key, plan, self._inputs)
        self._observe(steps, outcome)
        return outcome if outcome.failure else None

    def _observe(self, steps: list[Step], outcome: Outcome) -> None:
        self._history += [step.to_dict() for step in steps]
        self._probes.observe(steps)
        self._last = outcome
        worked = {step.route for step in steps if step.status in ("ok", "empty")}
        self._grounded |= bool(worked)
        self._exhausted |= {step.route for step in steps} - worked

    def _hear(self, text: str, arguments: dict[str, Any]) -> None:
        self._history.append({"user_said": text, "arguments": arguments})
        self._need = f"{text} {self._context.task}"
        self._exhausted.clear()

    def _conclude(self, answer: Any) -> Outcome:
        """An answer must rest on a result. Only an agent may work from its inputs alone."""
        if self._last and self._last.failure:
            return Outcome(answer if self._grounded else None, self._last.failure)
        if self._last:
            return Outcome(self._last.value if answer is None else answer)
        if self._agent and answer is not None:
            return Outcome(answer)
        return Outcome(failure="no route was called, so there is nothing to answer from")
