"""What a model wrote, from whichever source."""

from dataclasses import dataclass, field

from routekit.core.decision import LLMUsage
from routekit.learning.lessons import Lesson
from routekit.learning.screen import tidy


@dataclass
class Drafts:
    lessons: list[Lesson] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    """The routes that were asked for and got nothing."""
    usage: LLMUsage | None = None

    def add(self, route: str | None, *texts: str) -> None:
        self.lessons += [Lesson(tidy(text), route, "draft") for text in texts]
