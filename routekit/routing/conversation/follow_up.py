"""The follow-up stage: a turn read in the light of the turns before it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from routekit.arguments.form import Filled, Form
from routekit.core.decision import Candidate
from routekit.core.request import MOST_TURNS, Request
from routekit.core.table import Route, Table
from routekit.language.turns.cues import cue
from routekit.language.turns.phrasing import content, shape, size, substance, words
from routekit.routing.conversation.agreement import WITHDRAWN
from routekit.routing.conversation.task_stack import TaskStack
from routekit.routing.conversation.tasks import Task, Utterance, about
from routekit.routing.proposing.proposal import Inquiry, Proposal


class Pull(NamedTuple):
    """How strongly a phrasing draws a turn toward the latest task."""

    odds: float
    """Multiplies the probability that retrieval gave the task's route."""
    claim: float
    """Multiplies the probability that it gave to no route, which the task's route then gains."""
    off_topic: float
    """Multiplies the same probability, which stays with no route."""


# For a fragment ("and in Paris?"), a pronoun, a weaker sign of either, a turn that retrieval gave
# to another route, and no sign at all.
_FRAGMENT = Pull(32, 4, 0.2)
_REFERENCE = Pull(32, 3, 0.3)
_HINT = Pull(24, 1.2, 1.5)
_RIVAL = Pull(128, 0, 1)
_NONE = Pull(4, 0.2, 1)
_ASIDE = 2
"""The words that may go with a changed value, as in "60 would be safer"."""
_NEW_REQUEST = 0.75
"""What retrieval must give another route, to take a turn that holds the value just asked for."""
_WORTH_ASKING = 0.45
_ANSWER_CONFIDENCE = 0.98
_BARE_ANSWER_CONFIDENCE = 0.85


class Conversation:
    """One request's view of its history."""

    def __init__(self, table: Table, form: Callable[[str], Form], inquiry: Inquiry) -> None:
        self._table = table
        self._inquiry = inquiry
        now, history = inquiry.request.now, inquiry.request.history[-MOST_TURNS:]
        self._stack = TaskStack(table, lambda route: form(route).at(now), history)
        self._said = Utterance(inquiry.request.text, inquiry.text)
        self._named = {hit.route for hit in inquiry.hits if hit.weight and not hit.ignored}

    def answer(self, offers: Callable[[Request], Sequence[str]]) -> Proposal | None:
        """A turn that is only a choice or a value needs no other stage. `offers` works out what
        the last turn was asked to choose from, where the caller did not keep that."""
        phrasing, asked = self._said.phrasing, self._stack.unrouted
        if asked and (phrasing.choice is not None or phrasing.assents):
            offered = asked.offered or offers(self._inquiry.request)
            named = asked.named or len(offered)
            place = {None: 0 if named == 1 else None, -1: named - 1}.get(
                phrasing.choice, phrasing.choice
            )
            picked = (
                offered[place] if offered and place is not None and place < len(offered) else ""
            )
            if picked in self._table.by_id:
                return _context(picked, "chosen from the candidates", _ANSWER_CONFIDENCE)
        task = self._stack.open
        if task and self._named - {task.route.id} and task.takes_as_text(self._said):
            return _context(task.route.id, "gives a missing argument", _BARE_ANSWER_CONFIDENCE)
        for task in self._in_order_of_claim():
            if task.route.id in self._named and not task.missing:
                return None  # It is asked for again in so many words, which is no inheritance.
            if not self._names_another(task) and task.is_answered_by(self._said):
                proposal = _context(
                    task.route.id, "continues an earlier request", _ANSWER_CONFIDENCE
                )
                amended = task.shown and not task.is_added_to(self._said)
                return proposal if task.missing or amended else _unless_risky(task.route, proposal)
        return None

    def follow_up(self, proposal: Proposal) -> Proposal:
        """Weighs the latest task in where no other stage was sure."""
        if proposal.stage in ("rule", "context"):
            return proposal
        if answer := self._described(proposal) or self._with_a_value(proposal):
            return replace(answer, degraded=proposal.degraded)
        if not self._stack.tasks:
            return proposal
        task, phrasing = self._stack.tasks[0], self._said.phrasing
        if self._names_another(task):
            return proposal
        if task.is_open and (reply := self._loose_reply(task, proposal)):
            return replace(reply, degraded=proposal.degraded)
        if proposal.route == task.route.id:
            return proposal
        if proposal.route is not None:
            return self._reconsidered(task, proposal)
        if phrasing.closes or (task.is_open and phrasing.refuses):
            return proposal
        pull = self._pull(task)
        if pull is _NONE and not proposal.retrieved:
            return proposal
        return self._weighed(task, proposal, pull)

    def carry_over(self, route: Route, filled: Filled) -> Filled:
        """Adds to the arguments of this turn those of the task that it continues."""
        return self._stack.carried_over(route, self._said, filled)

    def _in_order_of_claim(self) -> list[Task]:
        """After a detour, a bare value is for the task that still lacks it."""
        if self._said.phrasing.adds or self._said.phrasing.amends:
            return self._stack.tasks
        return sorted(self._stack.tasks, key=lambda task: not (task.is_open or self._fills(task)))

    def _fills(self, task: Task) -> bool:
        if not (task.missing and (filled := task.read(self._said)).values.keys() & task.missing):
            return False
        last = max((end for _, end in filled.spans), default=0)
        return not cue("NO").search(self._inquiry.text, last)  # A1001不退了

    def _with_a_value(self, proposal: Proposal) -> Proposal | None:
        """An answer or an amendment that has other words around its value."""
        phrasing = self._said.phrasing
        if phrasing.enquires or phrasing.withdraws:
            return None
        sure = any((each.confidence or 0) >= _NEW_REQUEST for each in proposal.candidates)
        asks_anew = phrasing.asks and sure
        for depth, task in enumerate(self._stack.tasks):
            if proposal.route == task.route.id:
                return None
            if task.shown and not self._names_another(task) and self._only_amends(task):
                return _context(task.route.id, "changes an argument", _BARE_ANSWER_CONFIDENCE)
            # Only the answer to a question outranks a route that retrieval is sure of.
            if self._names_another(task) or (proposal.route and (asks_anew or not task.awaited)):
                continue
            if self._fills(task) and not (depth and phrasing.asks):
                return _context(task.route.id, "gives a missing argument", _BARE_ANSWER_CONFIDENCE)
            if task.is_open and not proposal.route and self._amends(task):
                return _context(task.route.id, "changes an argument", _BARE_ANSWER_CONFIDENCE)
        return None

    def _loose_reply(self, task: Task, proposal: Proposal) -> Proposal | None:
        """A yes or a no with more words than a plain one has, and no request among them."""
        phrasing, other = self._said.phrasing, self._table.by_id.get(proposal.route or "")
        if task.is_changed_by(self._said) or (other and not other.risky):
            return None
        if phrasing.opens_with_no and not phrasing.asks:
            return Proposal(WITHDRAWN, stage="context")
        brief = size(substance(phrasing.text) - task.vocabulary) < _ASIDE or not phrasing.asks
        if task.shown and not other and brief and phrasing.opens_with_yes and not phrasing.closes:
            return _context(task.route.id, "the yes is not plain", _BARE_ANSWER_CONFIDENCE)
        return None

    def _news(self, task: Task) -> float:
        """How many words the turn has besides its values and the task's own."""
        rest = self._said.without(task.read(self._said), units=True)
        return size(substance(rest) - task.vocabulary)

    def _only_amends(self, task: Task) -> bool:
        """ "Change the count to 35" is near any route that changes something, and is for none."""
        said = self._said
        if not (said.phrasing.amends and task.read(said).values and self._news(task) <= 1):
            return False
        return said.phrasing.has("RESETTING") and task.is_changed_by(said)

    def _amends(self, task: Task) -> bool:
        said = self._said
        brief = task.shown and self._news(task) <= _ASIDE and not task.is_added_to(said)
        return (said.phrasing.amends or brief) and task.is_changed_by(said)

    def _described(self, proposal: Proposal) -> Proposal | None:
        """An answer to "which do you mean?" in words that only one of the options has."""
        asked, phrasing = self._stack.unrouted, self._said.phrasing
        if proposal.route or not asked or phrasing.closes or phrasing.has("NEGATION"):
            return None
        said, by_id = substance(phrasing.text), self._table.by_id
        options = [by_id[name] for name in asked.offered[: asked.named or None] if name in by_id]
        fitting = [route for route in options if said and said <= content(about(route))]
        if len(options) < 2 or len(fitting) != 1 or phrasing.enquires:
            return None
        return _context(fitting[0].id, "chosen from the candidates", _BARE_ANSWER_CONFIDENCE)

    def _reconsidered(self, task: Task, proposal: Proposal) -> Proposal:
        """Retrieval is sure of another route. That is a change of topic, unless the turn asks
        for a detail of what was just discussed and the task's route was a real rival."""
        phrasing = self._said.phrasing
        if phrasing.details and (phrasing.refers_back or phrasing.details & task.details):
            weighed = self._weighed(task, proposal, _RIVAL)
            if weighed.plausible and weighed.candidates[0].route == task.route.id:
                return weighed
        return proposal

    def _weighed(self, task: Task, proposal: Proposal, pull: Pull) -> Proposal:
        candidates = _pulled(proposal.candidates, task.route.id, pull)
        weighed = replace(proposal, candidates=candidates, route=None, stage="none")
        confidence = candidates[0].confidence or 0
        if candidates[0].route != task.route.id or confidence < _WORTH_ASKING:
            return weighed
        if confidence < self._table.settings.confidence:
            return replace(weighed, plausible=True, reason="it may continue the latest request")
        reason = "continues the latest request"
        chosen = replace(weighed, route=task.route.id, stage="context", reason=reason)
        return _unless_risky(task.route, replace(chosen, plausible=True))

    def _pull(self, task: Task) -> Pull:
        phrasing = self._said.phrasing
        filled = task.read(self._said)
        if "code" in map(shape, filled.values.values()):
            return _FRAGMENT
        if not phrasing.fragment and (phrasing.is_idiom or not phrasing.asks):
            return _NONE
        if phrasing.points_at and phrasing.points_at.isdisjoint(task.vocabulary):
            return _NONE
        # The more words a turn brings of its own, the likelier it is a new subject.
        news = size(content(self._said.without(filled)) - task.vocabulary)
        if phrasing.fragment:
            # A name cannot take the place of an order number.
            replaces = task.takes_names or shape(self._said.bare) == "code"
            return _FRAGMENT if not news or (replaces and phrasing.is_a_name) else _HINT
        if phrasing.refers_back:
            close = not news or phrasing.details or (news < 2 and phrasing.is_a_question)
            return _REFERENCE if close else _HINT
        if phrasing.details:
            return _HINT if news else _REFERENCE
        return _NONE

    def _names_another(self, task: Task) -> bool:
        """Whether keywords point elsewhere, other than as a value that the task waits for, or as
        the name of its parameter."""
        if not self._named or task.route.id in self._named:
            return False
        if not ((task.is_open or task.missing) and task.is_answered_by(self._said)):
            return True
        rest = words(self._said.without(task.read(self._said)))
        keywords = words(" ".join(self._inquiry.text[a:b] for a, b in self._inquiry.keywords))
        # A keyword of several words is a request, even if a description has each of them.
        return size(rest & keywords) > 1 or bool(rest & keywords - task.parameter_words)


def _context(route: str, reason: str, confidence: float) -> Proposal:
    return Proposal(reason, route, "context", (Candidate(route, confidence),), plausible=True)


def _unless_risky(route: Route, proposal: Proposal) -> Proposal:
    """A risky route is not inherited: the user is asked whether it is meant again."""
    if not route.risky:
        return proposal
    reason = "a follow-up does not repeat a write or dangerous route unasked"
    return replace(proposal, route=None, candidates=proposal.candidates[:1], reason=reason)


def _pulled(ranked: tuple[Candidate, ...], route: str, pull: Pull) -> tuple[Candidate, ...]:
    """Bayes' rule, with the latest task as the prior."""
    candidates = {route: Candidate(route, 0)} | {c.route: c for c in ranked}
    weights = {name: candidate.confidence or 0 for name, candidate in candidates.items()}
    off_topic = max(0, 1 - sum(weights.values()))
    weights[route] = weights[route] * pull.odds + off_topic * pull.claim
    total = sum(weights.values()) + off_topic * pull.off_topic
    order = sorted(weights, key=lambda name: -weights[name])
    return tuple(replace(candidates[n], confidence=round(weights[n] / total, 4)) for n in order)
