"""Asks a model for one JSON object, and checks it."""

import json
import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from routekit.core.errors import LLMUnavailableError, RoutekitError
from routekit.core.table import LLMSettings
from routekit.llm.breaker import Breaker
from routekit.llm.budget import Budget
from routekit.llm.endpoint import Model, ModelChoice, chat_model
from routekit.llm.prompts import fenced, prompt
from routekit.llm.replies import UnreadableReplyError, read_object

if TYPE_CHECKING:
    from routekit.llm.chat import Chat

logger = logging.getLogger(__name__)

Message = Mapping[str, str]
Reply = dict[str, Any]
Check = Callable[[Reply], Sequence[str]]
"""What is wrong with a reply, in words for the model."""

_QUOTED_CHARACTERS = 4_000
_FAULTS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Answer:
    value: Reply | None
    """The object, if it passed the check."""
    faults: tuple[str, ...] = ()
    rejected: Reply | None = None
    """The last object that could be read but failed the check."""


class LLM:
    """Safe to share between threads."""

    def __init__(self, model: Model, settings: LLMSettings) -> None:
        self.model = model
        self._timeout = settings.timeout
        self._slots = threading.Semaphore(settings.concurrency)
        self._breaker = Breaker()
        self._chat: Chat | None = None
        self._warned_of: str | None = None

    def budget(self, seconds: float | None = None) -> Budget:
        return Budget(self.model.name, seconds or self._timeout)

    def ask(
        self,
        messages: Sequence[Message],
        budget: Budget,
        check: Check,
        *,
        schema: Mapping[str, Any] | None = None,
        repairs: int = 1,
        draft: Reply | None = None,
    ) -> Answer:
        """Raises LLMUnavailableError. A `draft` is taken as the model's first reply.

        A provider may refuse or ignore `schema`, so the messages must describe the object too,
        with the word JSON, and `check` must test all that matters.
        """
        conversation, rejected = list(messages), None
        text = json.dumps(draft) if draft else self._complete(conversation, schema, budget)
        while True:
            try:
                value = read_object(text, schema.get("properties", ()) if schema else ())
            except UnreadableReplyError as error:
                faults: tuple[str, ...] = (str(error),)
            else:
                if not (faults := tuple(check(value))):
                    return Answer(value)
                rejected = value
            if not repairs:
                return Answer(None, faults, rejected)
            repairs -= 1
            conversation += _repair_round(text, faults)
            budget.add_repair()
            text = self._complete(conversation, schema, budget)

    def _complete(
        self, messages: Sequence[Message], schema: Mapping[str, Any] | None, budget: Budget
    ) -> str:
        from routekit.llm.chat import Chat

        chat = self._chat = self._chat or Chat(self.model)
        if not (seconds := budget.remaining()) or not self._slots.acquire(timeout=seconds):
            raise self._unavailable("the time allowed has run out")
        try:
            if not self._breaker.admits():
                raise self._unavailable("calls are paused after repeated failures")
            return self._watched(lambda: chat.complete(messages, schema, budget))
        finally:
            self._slots.release()

    def _watched(self, call: Callable[[], str]) -> str:
        try:
            text = call()
        except RoutekitError as error:
            # A provider that turns down one request's content is working.
            self._breaker.record(failed=getattr(error, "refused", None) != "content")
            fault = self._unavailable(error.cause, error.fix)
            if self._warned_of != error.cause:
                self._warned_of = error.cause
                logger.warning("%s", fault)
            raise fault from None
        self._breaker.record(failed=False)
        self._warned_of = None
        return text

    def _unavailable(self, cause: str, fix: str = "") -> LLMUnavailableError:
        return LLMUnavailableError(f"the LLM {self.model.name} is unavailable: {cause}", fix)


def open_llm(settings: LLMSettings, model: ModelChoice | None = None) -> LLM | None:
    """None if no model is named: by `model`, by ROUTEKIT_LLM or by the table, in that order."""
    chosen = chat_model(settings.model, model)
    return LLM(chosen, settings) if chosen else None


def _repair_round(reply: str, faults: Sequence[str]) -> list[Message]:
    # Some providers refuse an empty message.
    quoted = reply[-_QUOTED_CHARACTERS:].encode(errors="replace").decode().strip() or "(nothing)"
    errors = fenced("errors", *faults[:_FAULTS_SHOWN])
    return [
        {"role": "assistant", "content": quoted},
        {"role": "user", "content": f"{prompt('repair')}\n{errors}"},
    ]
