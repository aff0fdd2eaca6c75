"""Whatever the model, the handlers and the user say, and wherever the process dies."""

import json
import random
from collections import Counter

import pytest

from routekit.core.errors import LLMUnavailableError
from routekit.llm.client import Answer
from routekit.orchestration.handlers.call import Prepared, failed, returned, timed_out
from routekit.orchestration.record.state import Run
from routekit.orchestration.runner import Runner
from routekit.routing.router import BaseRouter
from tests.orchestration.support import tool

ANY = {"python": "never:imported"}
BUDGET = 8
TABLE = {
    "settings": {"encoder": "none"},
    "routes": [
        tool("look", ANY, takes="q", fallback="rough", fallback_consent=True, on_empty="save"),
        tool("rough", ANY, takes="q", fallback="wipe"),
        tool("save", ANY, takes="q", risk="write", fallback="look2"),
        tool("look2", ANY, takes="q!"),
        tool("note", ANY, takes="q", risk="write"),
        tool("wipe", ANY, takes="q", risk="dangerous"),
        tool("one", {"agent": {"instructions": "x", "routes": ["two", "wipe", "look"]}}, takes="q"),
        tool("two", {"agent": {"instructions": "x", "routes": ["one", "save", "note"]}}, takes="q"),
        tool("both", {"plan": "both"}, takes="q"),
    ],
    "plans": {"both": {"steps": [{"route": name} for name in ("save", "wipe", "note", "two")]}},
}
NAMES = [route["id"] for route in TABLE["routes"]]


class Killed(BaseException):
    pass


class World:
    """The model, the handlers and the store."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.effects, self.stored, self.thoughts, self.dead = [], None, 0, False

    def junk(self, depth=2):
        keys = ["route", "arguments", "plan", "answer", "ask", "find", "approved", "id", "after"]
        if depth and self.random.random() < 0.5:
            inner = {key: self.junk(depth - 1) for key in self.random.sample(keys, 2)}
            return self.random.choice([inner, [inner], list(inner.values())])
        return self.random.choice([None, True, 0, 1.5, "", "approve", "{x}", "一", *NAMES])

    def call(self):
        arguments = self.random.choice([{}, {"q": "a"}, {"q": "b"}, {"q": "{look}"}, {"q": 1}])
        return {"route": self.random.choice(NAMES), "arguments": arguments}

    def model(self, messages, check):
        self.thoughts += 1
        if self.random.random() < 0.03:
            raise LLMUnavailableError("down")
        replies = [
            *(self.call() for _ in range(6)),
            {"plan": [self.call() for _ in range(self.random.randint(1, 3))]},
            {self.random.choice(["answer", "ask", "find", "give_up"]): "words"},
            {self.random.choice(["route", "plan", "answer", "ask"]): self.junk(3)},
            self.call() | {"arguments": self.junk(), "approved": True},
        ]
        reply = self.random.choice(replies)
        faults = tuple(check(reply))
        return Answer(None if faults else reply, faults), None

    def has(self, route):
        return True

    def prepare(self, call):
        def run():
            self.may_die()
            if call.route.risky:
                self.effects.append((call.route.id, json.dumps(call.arguments)))
            self.may_die()
            results = [returned(self.junk()), returned("approve"), failed("no"), returned([])]
            return self.random.choice([*results * 4, timed_out(call)])

        return Prepared("preview", run)

    def save(self, run):
        self.may_die()
        self.stored = json.dumps(run.to_stored(), allow_nan=False)
        self.may_die()
        return True

    def may_die(self):
        if self.dead or (self.stored and self.random.random() < 0.03):
            self.dead = True
            raise Killed


def play(router, world, with_model):
    runner = Runner(router, world, world.model if with_model else None, world.save)
    granted, run = Counter(), None
    for _ in range(100):
        try:
            if run is None:
                runner.start(world.random.choice(NAMES), pre_approved=["note"])
            elif run.question:
                runner.answer(run, world.random.choice(["approve", *NAMES]), {})
            elif run.approval and world.random.random() < 0.85:
                granted[run.approval.id, run.approval.route, json.dumps(run.approval.arguments)] = 1
                runner.approve(run, run.approval.id)
            elif run.approval:
                runner.deny(run, run.approval.id)
            else:
                runner.resume(run)
        except Killed:
            world.dead = False
        run = Run.from_stored(json.loads(world.stored))
        if run.status in ("done", "gave_up"):
            break
    return run, Counter(key[1:] for key in granted)


@pytest.mark.parametrize("with_model", [True, False])
def test_no_risky_call_is_unapproved_and_every_run_ends_within_its_budget(with_model):
    router, seen = BaseRouter.load(TABLE), Counter()
    for seed in range(300 if with_model else 100):
        world = World(seed)
        run, granted = play(router, world, with_model)
        for call, times in Counter(world.effects).items():
            assert times <= granted[call] + (call[0] == "note"), seed
        assert run.status in ("done", "gave_up"), seed
        assert len(run.steps) <= len(run.spent) <= BUDGET, seed
        assert all(step.status for step in run.steps), seed
        assert world.thoughts <= 3 * BUDGET * (1 + len(run.approvals)), seed
        seen.update([run.status, *(name for name, _ in world.effects)])
        seen.update(step.error for step in run.steps)
    interrupted = "the process that made the call was interrupted"
    assert all(seen[name] for name in ("done", "gave_up", "save", "wipe", "note", interrupted))
