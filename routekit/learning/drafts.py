"""Examples that an LLM writes for routes that have only a description."""

import logging
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from routekit.core.errors import LLMUnavailableError
from routekit.core.table import Route
from routekit.evaluation.wording import wording
from routekit.language.normalise import normalise
from routekit.learning.lessons import Lesson
from routekit.learning.screen import tidy
from routekit.llm.client import LLM, Reply
from routekit.llm.prompts import fenced, prompt
from routekit.routing.router import Router

logger = logging.getLogger(__name__)

_EXAMPLES_A_ROUTE = 8
_SECONDS_A_ROUTE = 60
_DESCRIBED_CHARACTERS = 1000
_SCHEMA = {
    "type": "object",
    "properties": {"examples": {"type": "array", "items": {"type": "string"}}},
    "required": ["examples"],
    "additionalProperties": False,
}


def lacks_examples(route: Route) -> bool:
    return bool(route.description.strip()) and not route.all_examples


def draft(router: Router, llm: LLM, routes: Sequence[Route]) -> list[Lesson]:
    """Keeps what it has if the model fails part-way, and raises only if it has nothing."""
    failures: list[LLMUnavailableError] = []

    def examples_for(route: Route) -> list[Lesson]:
        budget = llm.budget(max(_SECONDS_A_ROUTE, router.table.settings.llm.timeout))
        try:
            answer = llm.ask(_messages(router, route), budget, _faults, schema=_SCHEMA)
        except LLMUnavailableError as failure:
            failures.append(failure)
            return []
        texts = {wording(text): tidy(text) for text in (answer.value or {}).get("examples", ())}
        return [Lesson(text, route.id, "draft") for text in texts.values()][:_EXAMPLES_A_ROUTE]

    with ThreadPoolExecutor(router.table.settings.llm.concurrency) as pool:
        drafts = list(pool.map(examples_for, routes))
    if failures and not any(drafts):
        raise failures[0]
    if lacking := [route.id for route, own in zip(routes, drafts, strict=True) if not own]:
        logger.warning("the model drafted nothing for %s", ", ".join(lacking))
    # A text that the model wrote for two routes tells them apart in no way.
    uses = Counter(wording(lesson.text) for own in drafts for lesson in own)
    return [lesson for own in drafts for lesson in own if uses[wording(lesson.text)] == 1]


def _messages(router: Router, route: Route) -> list[dict[str, str]]:
    description = route.description[:_DESCRIBED_CHARACTERS]
    nearest = router.cascade.retrieval.retrieve(normalise(description)).ranking.candidates
    rivals = [router.table.by_id[c.route] for c in nearest[:5] if c.route != route.id]
    parts = (fenced("route", _described(route)), fenced("others", *map(_described, rivals)))
    return [
        {"role": "system", "content": prompt("draft").replace("COUNT", str(_EXAMPLES_A_ROUTE))},
        {"role": "user", "content": "\n".join(parts)},
    ]


def _described(route: Route) -> dict[str, str]:
    fields = {"id": route.id, "description": route.description, "not_for": route.not_for}
    return {name: text[:_DESCRIBED_CHARACTERS] for name, text in fields.items() if text}


def _faults(reply: Reply) -> list[str]:
    examples = reply.get("examples")
    if isinstance(examples, list) and examples and all(isinstance(e, str) for e in examples):
        return []
    return ["`examples` must be a list of texts"]
