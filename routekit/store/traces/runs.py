"""A run's trace: a list of events, to which any process may add."""

import json
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from routekit.core.decision import Decision, LLMUsage
from routekit.core.request import Request
from routekit.store.encoding import encode
from routekit.store.privacy.masking import excerpt
from routekit.store.sql.database import storable
from routekit.store.traces.entries import Entries, Origin, context_of
from routekit.store.traces.schema import Row, TableVersion, size_on_disk
from routekit.store.traces.writer import Entry, TraceWriter


class RunTrace:
    """Safe to share between threads, and never raises. A secret that one event reveals is masked
    in all that follow."""

    def __init__(
        self,
        writer: TraceWriter,
        version: TableVersion,
        entries: Entries,
        task: str,
        origin: Origin,
        resume: str | None,
    ) -> None:
        self.id = resume or writer.new_id()
        self._writer = writer
        self._version = version
        self._entries = entries
        self._origin = origin
        self._lock = threading.Lock()
        self._task = None if resume else task
        self._secrets: set[str] = set()
        with self._adding():
            self._secrets.update(entries.secrets.in_text(task))
            # Where arguments can be secret, the task is written last, when they are all known.
            safe = not entries.secrets.routes_with_secrets
            self._add({"event": "resumed" if resume else "started"}, with_task=safe)

    def conceal(self, route: str | None, arguments: Mapping[str, Any]) -> None:
        """Makes secrets known without an event. With no `route`, they may be for any."""
        with self._adding():
            self._secrets.update(self._entries.secrets.in_arguments(route, arguments))

    def decision(self, request: Request, decision: Decision) -> None:
        """A step's decision. It also has a trace of its own, and so counts in the statistics."""
        with self._adding():
            self._secrets.update(self._entries.secrets.in_decision(request, decision))
            decision = replace(decision, trace_id=self._writer.new_id())
            row = self._entries.row("step", request, decision, self._origin, self._secrets)
            self._writer.add(Entry(self._version, row))
            self._add({"event": "decision", "decision": json.loads(row.body)["decision"]})

    def event(
        self,
        name: str,
        *,
        route: str | None = None,
        arguments: Mapping[str, Any] | None = None,
        status: str | None = None,
        ms: float | None = None,
        llm: LLMUsage | None = None,
        **content: Any,
    ) -> None:
        """Something that has just ended, such as a `call`, an `approval` or a change of `strategy`.

        `content` is masked and shortened, and left out if the table keeps no text.
        """
        with self._adding():
            if arguments:
                self._secrets.update(self._entries.secrets.in_arguments(route, arguments))
                arguments = self._entries.arguments(route, arguments, self._secrets)
            facts = {"route": route, "arguments": arguments, "status": status, "ms": ms, "llm": llm}
            self._add({"event": name, **facts, **self._content(content)}, llm=llm)

    def finish(self, status: str, **content: Any) -> None:
        """The run has ended, or paused for an approval or an answer."""
        with self._adding():
            event = {"event": "ended", "status": status, **self._content(content)}
            self._add(event, with_task=True)

    @contextmanager
    def _adding(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except Exception as error:
            self._writer.report(error)

    def _content(self, content: Mapping[str, Any]) -> dict[str, Any]:
        if not self._entries.keeps_text:
            return {}
        return {key: excerpt(value, self._secrets) for key, value in content.items()}

    def _add(
        self,
        event: dict[str, Any],
        *,
        with_task: bool = False,
        llm: LLMUsage | None = None,
    ) -> None:
        now, origin = time.time(), self._origin
        data = encode(
            {key: value for key, value in event.items() if value is not None} | {"at": now}
        )
        text = self._entries.text(self._task, self._secrets) if self._task and with_task else None
        row = Row(
            id=self.id,
            at=now,
            version=self._version.id,
            kind="run",
            owner=storable(origin.owner),
            session=storable(origin.session),
            outcome="",
            route="",
            stage="",
            degraded="",
            also="",
            latency=0,
            tokens=llm.input_tokens + llm.output_tokens if llm else 0,
            cost=llm.cost if llm else 0.0,
            size=size_on_disk(data, text),
            text=text,
            body=encode({"context": context_of(origin)} if origin.traceparent else {}),
        )
        self._writer.add(Entry(self._version, row, data))
