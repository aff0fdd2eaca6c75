"""The examples that a table is to gain, and the rules for taking one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from routekit.core.table import Table
from routekit.evaluation.sameness import text_key
from routekit.learning.screen import KNOWN, Screen

_SETTLED_A_ROUTE = 25


@dataclass(frozen=True, slots=True)
class Lesson:
    text: str
    route: str | None
    """None for a request that belongs to no route."""
    origin: Literal["person", "llm", "draft"]

    @property
    def field(self) -> str:
        """Of its route."""
        return "examples" if self.origin == "person" else "model_examples"


class Lessons:
    """The first lesson for a text stands, so give a person's before a model's."""

    def __init__(self, table: Table, screen: Screen, risky_allowed: Collection[str]) -> None:
        self._table = table
        self._screen = screen
        self._risky_allowed = risky_allowed
        self._taken: dict[str, Lesson] = {}
        self._by_models: defaultdict[str, list[Lesson]] = defaultdict(list)
        for route in table.routes:
            for text in route.model_examples:
                self._by_models[text_key(text)].append(Lesson(text, route.id, "llm"))
        self.overruled: list[Lesson] = []
        """Model-made examples in the table that a person has labelled since."""
        self.held: list[Lesson] = []
        """What the LLM settled for a risky route."""

    @property
    def taken(self) -> list[Lesson]:
        return list(self._taken.values())

    def __contains__(self, text: str) -> bool:
        return text_key(text) in self._taken

    def add(self, lesson: Lesson) -> None:
        if (key := text_key(lesson.text)) in self._taken:
            return
        by_models = self._by_models.get(key, []) if lesson.origin == "person" else []
        if by_models and self._screen.objection(lesson.text) == KNOWN:
            self.overruled += by_models
        elif not self._screen.admits(lesson.text):
            return
        if lesson.origin != "person" and lesson.route is not None:
            route = self._table.by_id[lesson.route]
            if key in map(text_key, route.counterexamples):
                self._screen.left_out["a counterexample of the model's choice"] += 1
                return
            # The route's own description vouches for a draft. Only the model vouches for the rest.
            if lesson.origin == "llm" and route.risky and route.id not in self._risky_allowed:
                self.held.append(lesson)
                return
        self._taken[key] = lesson

    def add_settled(self, settled: Iterable[Lesson]) -> None:
        """A route gains a few at a time, since those usually let it decide the rest."""
        gained: Counter[str | None] = Counter()
        for lesson in settled:
            gained[lesson.route] += 1
            if gained[lesson.route] <= _SETTLED_A_ROUTE:
                self.add(lesson)
            else:
                self._screen.left_out["left for the next run"] += 1
