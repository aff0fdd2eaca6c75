"""The tasks that a conversation has begun, worked out from its turns."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from routekit.core.request import MAX_REQUEST_CHARACTERS, Turn
from routekit.core.table import Route, Table
from routekit.language.normalise import normalise
from routekit.matching.arguments.form import Filled, Form
from routekit.routing.tasks import Task, Utterance
from routekit.store.masking import MASK


class TaskStack:
    def __init__(self, table: Table, form: Callable[[str], Form], turns: Iterable[Turn]) -> None:
        self._form = form
        self.tasks: list[Task] = []
        """Latest first."""
        self.unrouted: Turn | None = None
        """The last turn, if it found no route."""
        for turn in turns:
            if route := _route_of(table, turn):
                self._begin(route, turn)
            else:
                self._interrupt(turn)

    def carried_over(self, route: Route, said: Utterance, filled: Filled) -> Filled:
        """The arguments of the next turn, on top of those of the task that it continues."""
        asked, form = self.unrouted, self._form(route.id)
        picks = said.wording.choice is not None or said.wording.assents
        awaited = any(task.awaited for task in self.tasks)
        if not (asked and (route.id in asked.offered or (picks and not awaited))):
            return self._continued(route, said, filled)
        # The turn answers a clarifying question, so the request is the one before it.
        question = _utterance(asked)
        before = self._continued(route, question, form.read(question.typed, question.wording.text))
        if picks:
            return before
        return Task(route, form, before.values, awaited=True).continued(said, filled)

    def _continued(self, route: Route, said: Utterance, filled: Filled) -> Filled:
        for depth, task in enumerate(self.tasks):
            if task.route is route and (not depth or task.missing or task.is_answered_by(said)):
                return task.continued(said, filled)
        return filled

    def _begin(self, route: Route, turn: Turn) -> None:
        form, arguments, missing = self._form(route.id), turn.arguments, turn.missing
        if route.parameters and not (arguments or missing):  # The caller kept only the text.
            said = _utterance(turn)
            filled = self.carried_over(route, said, form.read(said.typed, said.wording.text))
            arguments, missing = form.complete(filled.values, filled)
        usable = {n: v for n, v in arguments.items() if n in form.slots and MASK not in str(v)}
        others = [replace(task, awaited=False) for task in self.tasks if task.route is not route]
        self.tasks = [Task(route, form, usable, missing, awaited=bool(missing)), *others]
        self.unrouted = None

    def _interrupt(self, turn: Turn) -> None:
        self.unrouted, wording = turn, _utterance(turn).wording
        if wording.withdraws:
            self.tasks = []
        elif wording.refuses:
            self.tasks = [task for task in self.tasks if not task.route.risky]
        elif not wording.closes:
            self.tasks = [replace(task, awaited=False) for task in self.tasks]


def _route_of(table: Table, turn: Turn) -> Route | None:
    if turn.route == table.settings.default_route and not turn.arguments:
        return None
    return table.by_id.get(turn.route or "")


def _utterance(turn: Turn) -> Utterance:
    text = turn.text[:MAX_REQUEST_CHARACTERS]
    return Utterance(text, normalise(text))
