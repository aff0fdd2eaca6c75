"""Which of a model's examples only refuse or mention their risky route.

An example counts as a way to ask. So "don't erase my profile" would lead to erasing it, and the
table cannot warn of that: in new words, it does not know yet what is refused.
"""

from typing import Literal

from routekit.language.reading import read
from routekit.learning.lessons import Lesson
from routekit.routing.router import BaseRouter

NOT_ASKED = "not read as a request for its route"

_LIKELY = 0.5
_POSSIBLE = 0.2
"""Enough for a clause that grammar marks too. Below it, "don't email me" is an order to stop."""


def is_unasked(router: BaseRouter, lesson: Lesson) -> bool:
    risky = lesson.route and router.table.by_id[lesson.route].risky
    return bool(risky and _stance(router, lesson.text)) and not is_authors_way(router, lesson)


def is_authors_way(router: BaseRouter, lesson: Lesson) -> bool:
    """Whether it refuses or mentions as the nearest example that a person wrote for it does."""
    route = router.table.by_id[str(lesson.route)]
    if not (route.examples and (stance := _stance(router, lesson.text))):
        return False
    retrieved = router.cascade.retrieval.retrieve(read(lesson.text).text)
    places = retrieved.nearest_examples(route.id, len(route.all_examples))
    nearest = next(route.examples[at] for at in places if at < len(route.examples))
    return _stance(router, nearest) == stance


def _stance(router: BaseRouter, text: str) -> Literal["refusal", "mention"] | None:
    """A marked clause is heard by itself, or "don't erase it, just freeze it" would be an order."""
    reading = read(text)
    bars = {reading.text: _LIKELY}
    bars |= {reading.clause_at(mark.start): _POSSIBLE for mark in reading.marks}
    for part, bar in bars.items():
        if not (heard := router.cascade.retrieval.retrieve(part).ranking.query.heard):
            if reading.marks:
                return "refusal" if reading.marked(["negated"]) else "mention"
        elif heard.whole.refusal + heard.whole.mention > bar:
            return "refusal" if heard.whole.refusal > heard.whole.mention else "mention"
    return None
