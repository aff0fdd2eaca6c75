"""The router: a compiled table that answers requests."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from routekit.core.decision import Decision
from routekit.core.errors import RequestError, RoutekitError
from routekit.core.request import Request
from routekit.core.table import Risk
from routekit.routing.cascade import Cascade, Mode
from routekit.routing.compiled import CompiledTable, Source, compile_table
from routekit.routing.requests import History, Names, make_request, make_scope

if TYPE_CHECKING:
    from routekit.routing.recording import Origin

Decided = tuple[Request, Decision]


class Router:
    """Safe to share between threads. It holds no conversation state and never runs a handler."""

    def __init__(
        self,
        compiled: CompiledTable,
        *,
        mode: Mode = "hybrid",
        llm: str | None = None,
        record: bool = False,
        variant: str = "",
    ) -> None:
        """`variant` labels the traces of a table that is being rolled out."""
        self.compiled = compiled
        self.table = compiled.table
        self.cascade = Cascade(compiled, mode, llm)
        self.llm_model = self.cascade.llm.client.model.name if self.cascade.llm else None
        self.recorder = None
        if record:
            from routekit.routing.recording import Recorder

            self.recorder = Recorder(compiled, variant=variant)

    @classmethod
    def load(
        cls,
        source: Source = "routes",
        *,
        mode: Mode = "hybrid",
        llm: str | None = None,
        record: bool = False,
    ) -> Self:
        """`source` is a YAML file, a folder of them, or a dict of the same shape. `llm` overrides
        ROUTEKIT_LLM and the table's model. With `record`, each decision leaves a trace."""
        return cls(compile_table(source), mode=mode, llm=llm, record=record)

    def route(
        self,
        text: str,
        history: History | None = None,
        allow: Names | None = None,
        *,
        groups: Names | None = None,
        kinds: Names | None = None,
        max_risk: Risk = "dangerous",
        session: str | None = None,
    ) -> Decision:
        """Decides one request. `allow`, `groups`, `kinds` and `max_risk` limit the routes on
        offer. With a `session` id, the store keeps the history."""
        request = make_request(
            text, history, make_scope(self.table, allow, groups, kinds, max_risk)
        )
        if not session:
            return self.decide(request)
        from routekit.routing.recording import Origin

        return self.decide(request, Origin(session=session))

    def route_many(
        self,
        texts: Iterable[str],
        allow: Names | None = None,
        *,
        groups: Names | None = None,
        kinds: Names | None = None,
        max_risk: Risk = "dangerous",
    ) -> list[Decision]:
        """The decisions that `route` would give, made on every core."""
        from routekit.routing.batch import in_order

        if isinstance(texts, str):
            raise RequestError("`route_many` takes a list of texts", "use `route` for one")
        scope = make_scope(self.table, allow, groups, kinds, max_risk)
        requests = [make_request(text, None, scope) for text in texts]
        decided = in_order(self._decided, requests, self._workers())
        return [self._recorded(*each, None) for each in decided]

    async def aroute(
        self, text: str, history: History | None = None, allow: Names | None = None, **options: Any
    ) -> Decision:
        """`route`, in a thread."""
        import asyncio

        return await asyncio.to_thread(self.route, text, history, allow, **options)

    def decide(self, request: Request, origin: "Origin | None" = None) -> Decision:
        """If `origin` names a session, the request follows that session's turns and joins them."""
        return self._recorded(*self._decided(request, origin), origin)

    def stream(
        self, requests: Iterable[Request | RoutekitError], origin: "Origin | None" = None
    ) -> Iterator[Decision | RoutekitError]:
        """A result for each request, in order. A fault takes its request's place."""
        from routekit.routing.batch import in_order

        def attempt(request: Request | RoutekitError) -> Decided | RoutekitError:
            try:
                return self._decided(request, origin) if isinstance(request, Request) else request
            except RequestError as fault:
                return fault

        # Each turn of a session waits for the one before it.
        workers = 1 if origin and origin.session else self._workers()
        for result in in_order(attempt, requests, workers):
            yield result if isinstance(result, RoutekitError) else self._recorded(*result, origin)

    def _decided(self, request: Request, origin: "Origin | None" = None) -> Decided:
        if not (origin and origin.session):
            return request, self.cascade.decide(request)
        from routekit.store.sessions import Session

        session = Session(origin.session, origin.owner)
        request = replace(request, history=session.turns() + request.history)
        decision = self.cascade.decide(request)
        session.add(self.table, request, decision)
        return request, decision

    def _recorded(self, request: Request, decision: Decision, origin: "Origin | None") -> Decision:
        if self.recorder is None:
            return decision
        return self.recorder.record(request, decision, *([origin] if origin else []))

    def _workers(self) -> int:
        if self.cascade.llm:
            return self.table.settings.llm.concurrency
        return min(os.cpu_count() or 1, 4)
