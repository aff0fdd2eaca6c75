"""Drafts from an LLM. Each reply is kept as it arrives, so that no run pays for it again."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from routekit.core.decision import LLMUsage
from routekit.core.errors import LLMUnavailableError
from routekit.core.table import Route
from routekit.evaluation.trial import Track
from routekit.language.normalise import normalise
from routekit.learning.drafting.drafts import Drafts
from routekit.learning.drafting.plan import Examples, Order
from routekit.learning.drafting.prompts import call_messages
from routekit.llm.client import LLM, Message, Reply
from routekit.routing.router import BaseRouter
from routekit.store.llm_cache import LLMCache

logger = logging.getLogger(__name__)

_SECONDS_A_CALL = 180
_PAUSES = (1, 5, 15, 40)
"""Together they outlast a provider's limit on calls in a minute."""
_RIVALS = 5
_MOST_A_REPLY = 60
_SOUGHT_CHARACTERS = 300
_KEPT_CHARACTERS = 200_000
_SCHEMA = {
    "type": "object",
    "properties": {"examples": {"type": "array", "items": {"type": "string"}}},
    "required": ["examples"],
    "additionalProperties": False,
}


def ask_for_drafts(
    router: BaseRouter, llm: LLM, orders: Sequence[Order], track: Track, *, partial: bool
) -> Drafts:
    """Raises if the model is lost on the way, unless `partial`: in a half-drafted table, the
    drafted routes take the others' requests."""
    rivals = _rivals(router, [order.route for order in orders if isinstance(order, Examples)])
    names = [order.route.id if isinstance(order, Examples) else None for order in orders]
    prompts = [
        call_messages(router.table, order, rivals.get(name, ()))
        for name, order in zip(names, orders, strict=True)
    ]
    caller = _Caller(llm, max(_SECONDS_A_CALL, router.table.settings.llm.timeout), router.project)
    replies = caller.ask_all(prompts, router.table.settings.llm.concurrency, track)
    answered = sum(map(bool, replies))
    if caller.failure and not (partial and answered):
        failure = caller.failure
        kept = f"{answered:,} of {len(orders):,} replies are kept, and the same command resumes"
        fix = f"{kept} (--partial goes on without the rest)" if answered else ""
        raise LLMUnavailableError(failure.cause, "; ".join(filter(None, (failure.fix, fix))))
    if orders and not answered:
        cause = f"the LLM {llm.model.name} gave no list of requests"
        raise LLMUnavailableError(cause, "try another with --llm, or a chat window with --prompt")
    drafts = Drafts(usage=caller.usage)
    for name, texts in zip(names, replies, strict=True):
        drafts.add(name, *texts[:_MOST_A_REPLY])
        if not texts:
            drafts.unanswered.append(name or "out_of_scope")
    return drafts


class _Caller:
    def __init__(self, llm: LLM, seconds: float, project: str) -> None:
        self._project = project
        self._llm = llm
        self._seconds = seconds
        self._cache = LLMCache(most_characters=_KEPT_CHARACTERS)
        self._stopped = threading.Event()
        self._lock = threading.Lock()
        self._has_answered = False
        self._lost_in_a_row = 0
        self._first_failure: LLMUnavailableError | None = None
        self.failure: LLMUnavailableError | None = None
        self.usage = LLMUsage(llm.model.name, cost=0)

    def ask_all(self, prompts: list[list[Message]], at_once: int, track: Track) -> list[list[str]]:
        """For each prompt its texts, or none."""
        kept = [self._cache.get(self._key(messages)) for messages in prompts]
        if 0 < (count := sum(map(bool, kept))) < len(prompts):
            logger.info("resuming: %d of %d replies are kept from before", count, len(prompts))
        with ThreadPoolExecutor(at_once) as pool:
            try:
                calls = {n: pool.submit(self._ask, p) for n, p in enumerate(prompts) if not kept[n]}
                for call in track(as_completed(calls.values()), len(calls), "drafting"):
                    if not call.result() and self._stopped.is_set():
                        break
            except KeyboardInterrupt:
                logger.info("stopping after the calls under way: the same command resumes")
                raise
            finally:
                self._stopped.set()
        replies = [reply or calls[n].result() for n, reply in enumerate(kept)]
        return [reply["examples"] if reply else [] for reply in replies]

    def _ask(self, messages: list[Message]) -> Reply | None:
        for pause in (*_PAUSES, 0):
            if self._stopped.is_set():
                break
            try:
                return self._call(messages)
            except LLMUnavailableError as failure:
                # Later failures mostly say that the circuit breaker is open.
                first = not self._first_failure
                self._first_failure = self._first_failure or failure
                if first and self._has_answered:
                    logger.info("trying again, for up to %d seconds", sum(_PAUSES))
            # A model that has never answered is more likely misnamed than busy.
            if not pause or not (self._has_answered or pause == _PAUSES[0]):
                self._give_up()
                break
            self._stopped.wait(pause)
        return None

    def _give_up(self) -> None:
        """One prompt may be refused for what it says. Two in a row mean that the model is lost."""
        with self._lock:
            self.failure = self._first_failure
            self._lost_in_a_row += 1
            if self._lost_in_a_row > 1:
                self._stopped.set()

    def _call(self, messages: list[Message]) -> Reply | None:
        budget = self._llm.budget(self._seconds)
        reply = self._llm.ask(messages, budget, _faults, schema=_SCHEMA).value
        if reply:
            self._cache.put(self._key(messages), reply, self._project)
        with self._lock:
            self._has_answered, self._lost_in_a_row = True, 0
            self.usage = _sum(self.usage, budget.usage)
        return reply

    def _key(self, messages: list[Message]) -> object:
        return ["draft", self._llm.model.identity(), messages]


def _rivals(router: BaseRouter, routes: Sequence[Route]) -> dict[str | None, list[Route]]:
    """The routes that each is most like, which its drafts must stay clear of."""
    texts = [route.description or " ".join(route.all_examples) or route.id for route in routes]
    searches = [(normalise(text[:_SOUGHT_CHARACTERS]), ()) for text in texts]
    found = router.cascade.retrieval.retrieve_many(searches, depth=_RIVALS + 1) if routes else []
    by_id = router.table.by_id
    return {
        route.id: [by_id[c.route] for c in each.ranking.candidates if c.route != route.id][:_RIVALS]
        for route, each in zip(routes, found, strict=True)
    }


def _faults(reply: Reply) -> list[str]:
    examples = reply.get("examples")
    if isinstance(examples, list) and examples and all(isinstance(e, str) for e in examples):
        return []
    return ["`examples` must be a list of texts"]


def _sum(total: LLMUsage, more: LLMUsage) -> LLMUsage:
    return replace(
        total,
        calls=total.calls + more.calls,
        input_tokens=total.input_tokens + more.input_tokens,
        output_tokens=total.output_tokens + more.output_tokens,
        cost=None if total.cost is None or more.cost is None else total.cost + more.cost,
    )
