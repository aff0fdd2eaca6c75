"""The tasks that a conversation has begun, worked out from its turns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from routekit.arguments.form import Filled, Form
from routekit.core.request import MAX_REQUEST_CHARACTERS, NoArguments, Turn
from routekit.core.table import Route, Table
from routekit.language.normalise import normalise
from routekit.routing.conversation.agreement import agrees
from routekit.routing.conversation.referents import Topic, referred_to
from routekit.routing.conversation.tasks import Task, Utterance
from routekit.store.privacy.masking import MASK

# Each turn is taken in again by the ten that follow it.
_normalised = lru_cache(maxsize=256)(normalise)


class TaskStack:
    def __init__(self, table: Table, form: Callable[[str], Form], turns: Iterable[Turn]) -> None:
        self._table, self._form = table, form
        self.tasks: list[Task] = []
        """Latest first."""
        self.unrouted: Turn | None = None
        """The last turn, if it found no route."""
        self.queued: list[Turn] = []
        """The requests of the last text whose questions wait behind the one that was asked."""
        self._topics: list[Topic] = []
        """What the last text of any substance spoke of, for a pronoun to stand for."""
        for group in _by_text(turns):
            self._take_in(group)

    @property
    def open(self) -> Task | None:
        """The task that the user was just asked about."""
        return self.tasks[0] if self.tasks and self.tasks[0].is_open else None

    def carried_over(self, route: Route, said: Utterance, filled: Filled) -> Filled:
        """The arguments of the next turn, on top of those of the task that it continues."""
        asked, form = self.unrouted, self._form(route.id)
        picks = said.phrasing.choice is not None or said.phrasing.assents
        awaited = any(task.awaited for task in self.tasks)
        if not (asked and (route.id in asked.offered or (picks and not awaited))):
            return self._continued(route, said, filled)
        # The turn answers a clarifying question, so the request is the one before it.
        question = _utterance(asked)
        before = self._continued(route, question, form.read(question.typed, question.phrasing.text))
        if picks:
            return before
        return Task(route, form, before.values, awaited=True).continued(said, filled)

    def _continued(self, route: Route, said: Utterance, filled: Filled) -> Filled:
        for depth, task in enumerate(self.tasks):
            if task.route is route and (not depth or task.missing or task.is_answered_by(said)):
                filled = task.continued(said, filled)
                break
        return referred_to(self._topics, route, self._form(route.id), said, filled)

    def _take_in(self, group: list[Turn]) -> None:
        """The first request of a text that has a question is the one that was put to the user."""
        asked, *self.queued = [turn for turn in group if self._has_question(turn)] or [group[-1]]
        topics = []
        for turn in [*(each for each in group if each is not asked), asked]:
            said = _utterance(turn)
            if route := self._route_of(turn):
                # Where the history begins in the middle of a text, that request may be cut off.
                self._begin(route, turn, said, put=not group[0].further)
                topics.append(Topic(self.tasks[0].turns[0], self.tasks[0]))
            else:
                self._interrupt(turn, said)
                topics += [] if said.phrasing.closes or turn.offered else [Topic(said)]
        self._topics = topics or (self._topics if self.tasks else [])

    def _has_question(self, turn: Turn) -> bool:
        route = self._route_of(turn)
        return bool(turn.offered or turn.missing or (route and route.risky and not turn.confirmed))

    def _begin(self, route: Route, turn: Turn, said: Utterance, *, put: bool) -> None:
        form, arguments, missing = self._form(route.id), turn.arguments, turn.missing
        before = next((task for task in self.tasks if task.route is route), None)
        # A caller that keeps only texts does not say which of them agreed.
        agreed = before is not None and before.shown and not missing and agrees(before, said)
        known = arguments or missing or isinstance(arguments, NoArguments)
        if route.parameters and not known:  # The caller kept only the text.
            if before and agreed:
                arguments = before.arguments
            else:
                filled = self.carried_over(route, said, form.read(said.typed, said.phrasing.text))
                arguments, missing = form.complete(filled.values, filled)
        withheld = tuple(name for name, value in arguments.items() if MASK in str(value))
        usable = {n: v for n, v in arguments.items() if n in form.slots and n not in withheld}
        earlier = before if before and (before.is_open or before.missing) else None
        task = Task(
            route,
            form,
            usable,
            missing,
            awaited=put and bool(missing),
            shown=put and route.risky and not (missing or turn.confirmed or agreed),
            turns=(*(earlier.turns if earlier else ()), said),
            latest=tuple(
                n for n, v in usable.items() if not earlier or earlier.arguments.get(n) != v
            ),
            withheld=withheld
            or tuple(n for n in (earlier.withheld if earlier else ()) if n in missing),
        )
        self.tasks = [task, *(_set_aside(each) for each in self.tasks if each.route is not route)]
        self.unrouted = None

    def _interrupt(self, turn: Turn, said: Utterance) -> None:
        self.unrouted, phrasing = turn, said.phrasing
        if phrasing.withdraws:
            self.tasks = []
        elif phrasing.refuses:
            self.tasks = [_set_aside(task) for task in self.tasks if not task.route.risky]
        else:  # After "hold on" a value is still an answer, but a yes is no longer to the call.
            self.tasks = [
                replace(task, shown=False) if phrasing.closes else _set_aside(task)
                for task in self.tasks
            ]

    def _route_of(self, turn: Turn) -> Route | None:
        if turn.route == self._table.settings.default_route and not turn.arguments:
            return None
        return self._table.by_id.get(turn.route or "")


def _set_aside(task: Task) -> Task:
    return replace(task, awaited=False, shown=False) if task.is_open else task


def _by_text(turns: Iterable[Turn]) -> Iterator[list[Turn]]:
    group: list[Turn] = []
    for turn in turns:
        if group and not turn.further:
            yield group
            group = []
        group.append(turn)
    if group:
        yield group


def _utterance(turn: Turn) -> Utterance:
    text = turn.text[:MAX_REQUEST_CHARACTERS]
    return Utterance(text, _normalised(text))
