"""The record of a run, which is also how it resumes.

The logic of a run is ordinary code that starts from the top each time. Whatever could come out
differently (a decision, a model's reply, a call, a user's answer) has a key, and is read from the
record if it is there. To pause is to raise, and to resume is to run the same code again.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from routekit.core.decision import LLMUsage
from routekit.core.errors import RoutekitError
from routekit.orchestration.record.state import Approval, Question, Run, Step
from routekit.store.sql.database import StoreError
from routekit.store.traces.runs import RunTrace

logger = logging.getLogger(__name__)

Event = dict[str, Any]
Listener = Callable[[Event], None]
Save = Callable[[Run], bool]
"""False if another process has stored this revision of the run."""


halt_signal: ContextVar[threading.Event | None] = ContextVar("halt", default=None)
"""Set by a caller that may have to stop the run from another thread."""


class Pause(Exception):  # noqa: N818
    def __init__(self, need: Approval | Question) -> None:
        self.need = need


class Stop(Exception):  # noqa: N818
    """Ends the whole run, from any depth."""


class OutOfSteps(Stop):
    pass


class RunStateError(RoutekitError):
    """The run is not waiting for this: its approval was used, or another process has it."""


class Journal:
    """Safe to share between the threads of a plan."""

    def __init__(
        self,
        run: Run,
        max_steps: int,
        save: Save,
        trace: RunTrace | None,
        listener: Listener | None,
    ) -> None:
        self.run = run
        self.trace = trace
        self.lock = threading.RLock()
        self.halt = halt_signal.get() or threading.Event()
        self._max_steps = max_steps
        self._save = save
        self._listener = listener

    @property
    def steps_left(self) -> int:
        return max(self._max_steps - len(self.run.spent), 0)

    def once(self, key: str, find: Callable[[], Any]) -> Any:
        """`find` must return plain JSON."""
        if key not in self.run.notes:
            value = find()
            with self.lock:
                self.run.notes[key] = value
        return self.run.notes[key]

    def ask(self, question: Question) -> tuple[str, dict[str, Any]]:
        """The text and the arguments of the user's answer."""
        if (answer := self.run.answers.get(question.key)) is None:
            raise Pause(question)
        return answer["text"], answer["arguments"]

    def check_budget(self) -> None:
        if not self.steps_left:
            raise OutOfSteps(f"the budget of {self._max_steps} steps is spent")

    def spend(self, key: str) -> None:
        if self.halt.is_set():
            raise Stop("the run was cancelled")
        with self.lock:
            if key not in self.run.spent:
                self.check_budget()
                self.run.spent.append(key)

    def step(self, key: str) -> Step | None:
        return next((step for step in self.run.steps if step.key == key), None)

    def audit(self, event: str, llm: LLMUsage | None = None, **details: Any) -> None:
        """The trail is stored with the run. The trace and the listener get a copy as it grows."""
        details = {name: value for name, value in details.items() if value or name == "result"}
        entry = {"at": time.time(), "event": event, **details}
        with self.lock:
            self.run.audit.append({name: v for name, v in entry.items() if name != "result"})
            if self.trace:
                self.trace.event(event, llm=llm, **details)
            try:
                if self._listener:
                    self._listener(entry)
            except Exception:  # A broken display must not lose the result of a call.
                logger.exception("the run's listener failed")

    def save(self) -> None:
        """Raises StoreError, or RunStateError if another process has changed the run."""
        with self.lock:
            self.run.revision += 1
            saved = False
            try:
                saved = self._save(self.run)
            finally:
                self.run.revision -= not saved
        if not saved:
            cause = f"another process has taken up the run {self.run.id}"
            raise RunStateError(cause, f"see it with `routekit runs {self.run.id}`")

    def save_if_possible(self) -> None:
        try:
            self.save()
        except StoreError as error:
            logger.warning("the run was not stored: %s", error)
