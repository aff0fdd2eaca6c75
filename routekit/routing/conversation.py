"""The follow-up stage: a turn read in the light of the turns before it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from routekit.core.decision import Candidate
from routekit.core.request import MAX_REQUEST_CHARACTERS, MOST_TURNS, Request, Turn
from routekit.core.table import Route, Table
from routekit.matching.arguments.form import Filled, Form
from routekit.matching.normalise import normalise
from routekit.matching.turns import content
from routekit.routing.proposal import Inquiry, Proposal
from routekit.routing.tasks import Reply, Task
from routekit.store.masking import MASK


class Pull(NamedTuple):
    """How strongly a wording draws a turn toward the latest task."""

    odds: float
    """Multiplies the probability that retrieval gave the task's route."""
    claim: float
    """The task's share of the probability that retrieval gave to no route."""


_FRAGMENT = Pull(32, 0.93)
_REFERENCE = Pull(32, 0.85)
_DETAIL = Pull(16, 0.5)
_NONE = Pull(4, 0.15)
_ANSWER_CONFIDENCE = 0.98
_BARE_ANSWER_CONFIDENCE = 0.85


class Conversation:
    """One request's view of its history."""

    def __init__(self, table: Table, form: Callable[[str], Form], inquiry: Inquiry) -> None:
        self._table = table
        self._form = form
        self._inquiry = inquiry
        self._turns = inquiry.request.history[-MOST_TURNS:]
        self._reply = Reply(inquiry.request.text, inquiry.text)

    def answer(self, offers: Callable[[Request], Sequence[str]]) -> Proposal | None:
        """A turn that is only a choice or a value needs no other stage. `offers` works out what
        the last turn was asked to choose from, where the caller did not keep that."""
        wording, last = self._reply.wording, self._turns[-1]
        if self._route_of(last) is None and (wording.choice is not None or wording.assents):
            offered = last.offered or offers(self._inquiry.request)
            place = 0 if wording.choice is None and len(offered) == 1 else wording.choice
            if (
                offered
                and place is not None
                and place < len(offered)
                and offered[place] in self._table.by_id
            ):
                return _context(offered[place], "chosen from the candidates", _ANSWER_CONFIDENCE)
        for task in self._tasks:
            if task.is_answered_by(self._reply) and not self._names_another(task):
                proposal = _context(
                    task.route.id, "continues an earlier request", _ANSWER_CONFIDENCE
                )
                return proposal if task.missing else _unless_risky(task.route, proposal)
        return None

    def follow_up(self, proposal: Proposal) -> Proposal:
        """Weighs the latest task in where no other stage was sure."""
        if proposal.route is not None or not self._tasks:
            return proposal
        task, wording = self._tasks[0], self._reply.wording
        if self._names_another(task):
            return proposal
        if task.missing and not set(task.missing).isdisjoint(task.read(self._reply).values):
            answer = _context(task.route.id, "gives a missing argument", _BARE_ANSWER_CONFIDENCE)
            return replace(answer, degraded=proposal.degraded)
        if wording.closes:
            return proposal
        pull = self._pull(task)
        candidates = _pulled(proposal.candidates, task.route.id, pull)
        best = candidates[0]
        if pull is _NONE or best.route != task.route.id:
            return replace(proposal, candidates=candidates) if proposal.retrieved else proposal
        weighed = replace(proposal, candidates=candidates, plausible=True)
        if (best.confidence or 0) < self._table.settings.confidence:
            return weighed
        reason = "continues the latest request"
        return _unless_risky(
            task.route, replace(weighed, route=best.route, stage="context", reason=reason)
        )

    def carry_over(self, route: Route, filled: Filled) -> Filled:
        """Adds to the arguments of this turn those of the task that it continues."""
        return _continued(self._tasks, self._asked, route, self._form, self._reply, filled)

    def _pull(self, task: Task) -> Pull:
        wording = self._reply.wording
        if wording.fragment:
            return _FRAGMENT
        if not wording.asks:
            return _NONE
        if wording.refers_back or not content(wording.text[slice(*wording.core)]):
            return _REFERENCE
        return _DETAIL if wording.asks_a_detail else _NONE

    def _names_another(self, task: Task) -> bool:
        """Whether keywords point elsewhere, other than as a value that the task waits for."""
        routes = {hit.route for hit in self._inquiry.hits if not hit.ignored}
        if not routes or task.route.id in routes:
            return False
        return not (task.awaited and task.is_answered_by(self._reply))

    def _route_of(self, turn: Turn) -> Route | None:
        if turn.route == self._table.settings.default_route and not turn.arguments:
            return None
        return self._table.by_id.get(turn.route or "")

    @property
    def _tasks(self) -> list[Task]:
        return self._replayed[0]

    @property
    def _asked(self) -> Turn | None:
        return self._replayed[1]

    @cached_property
    def _replayed(self) -> tuple[list[Task], Turn | None]:
        """The task stack, latest first, and the last turn if it found no route."""
        tasks: list[Task] = []
        asked = None
        for turn in self._turns:
            reply, route = _reply(turn), self._route_of(turn)
            if route is None:
                asked = turn
                if reply.wording.withdraws:
                    tasks = []
                elif not reply.wording.closes:
                    tasks = [replace(task, awaited=False) for task in tasks]
                continue
            form, arguments, missing = self._form(route.id), turn.arguments, turn.missing
            if route.parameters and not (arguments or missing):
                filled = form.read(reply.typed, reply.wording.text)
                filled = _continued(tasks, asked, route, self._form, reply, filled)
                arguments, missing = form.complete(filled.values, filled)
            usable = form.slots.keys() - {n for n, v in arguments.items() if MASK in str(v)}
            arguments = {name: value for name, value in arguments.items() if name in usable}
            others = [replace(task, awaited=False) for task in tasks if task.route is not route]
            tasks, asked = [Task(route, form, arguments, missing, bool(missing)), *others], None
        return tasks, asked


def _reply(turn: Turn) -> Reply:
    text = turn.text[:MAX_REQUEST_CHARACTERS]
    return Reply(text, normalise(text))


def _continued(
    tasks: list[Task],
    asked: Turn | None,
    route: Route,
    form: Callable[[str], Form],
    reply: Reply,
    filled: Filled,
) -> Filled:
    wording = reply.wording
    picks = wording.choice is not None or wording.assents
    if asked and (route.id in asked.offered or (picks and not any(t.awaited for t in tasks))):
        # The turn answers a clarifying question, so the request is the one before it.
        question = _reply(asked)
        found = form(route.id).read(question.typed, question.wording.text)
        before = _continued(tasks, None, route, form, question, found)
        if picks:
            return before
        return Task(route, form(route.id), before.values, awaited=True).continued(reply, filled)
    for depth, task in enumerate(tasks):
        if task.route is route and (not depth or task.missing or task.is_answered_by(reply)):
            return task.continued(reply, filled)
    return filled


def _context(route: str, reason: str, confidence: float) -> Proposal:
    return Proposal(reason, route, "context", (Candidate(route, confidence),), plausible=True)


def _unless_risky(route: Route, proposal: Proposal) -> Proposal:
    """A risky route is not inherited: the user is asked whether it is meant again."""
    if not route.risky:
        return proposal
    reason = "a follow-up does not repeat a write or dangerous route unasked"
    return replace(
        proposal, route=None, stage="none", candidates=proposal.candidates[:1], reason=reason
    )


def _pulled(ranked: tuple[Candidate, ...], route: str, pull: Pull) -> tuple[Candidate, ...]:
    """Bayes' rule, with the latest task as the prior."""
    candidates = {route: Candidate(route, 0)} | {c.route: c for c in ranked}
    weights = {name: candidate.confidence or 0 for name, candidate in candidates.items()}
    off_topic = max(0, 1 - sum(weights.values()))
    weights[route] = weights[route] * pull.odds + off_topic * pull.claim
    total = sum(weights.values()) + off_topic * (1 - pull.claim)
    order = sorted(weights, key=lambda name: -weights[name])
    return tuple(replace(candidates[n], confidence=round(weights[n] / total, 4)) for n in order)
