"""A compiled table that answers requests. The public `Router` adds tool selection and runs."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

from routekit.core.cores import usable_cores
from routekit.core.decision import Decision
from routekit.core.errors import RequestError, RoutekitError
from routekit.core.request import Request
from routekit.core.table import Risk
from routekit.llm.endpoint import ModelChoice
from routekit.routing.cascade import Cascade, Mode
from routekit.routing.compiling.compiled import CompiledTable, Source, compile_table
from routekit.routing.proposing.proposal import Inquiry
from routekit.routing.requests import History, Names, make_request, make_scope

if TYPE_CHECKING:
    from routekit.routing.recording import Origin

Decided = tuple[Request, Decision]

_REQUESTS_AT_ONCE = 64
_CORES = min(usable_cores(), 4)


class BaseRouter:
    """Safe to share between threads. It holds no conversation state and never runs a handler."""

    def __init__(
        self,
        compiled: CompiledTable,
        *,
        mode: Mode = "hybrid",
        llm: ModelChoice | None = None,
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
        llm: ModelChoice | None = None,
        record: bool = False,
    ) -> Self:
        """`source` is a YAML file, a folder of them, or a dict of the same shape. `llm` overrides
        ROUTEKIT_LLM and the table's model. With `record`, each decision leaves a trace."""
        return cls(compile_table(source), mode=mode, llm=llm, record=record)

    @cached_property
    def project(self) -> str:
        """What its sessions, notes and runs are stored under."""
        from routekit.store.project import project_of

        return project_of(self.table.base)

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
        now: datetime | None = None,
    ) -> Decision:
        """Decides one request. `allow`, `groups`, `kinds` and `max_risk` limit the routes on
        offer. With a `session` id, the store keeps the history. Relative dates count from `now`."""
        request = make_request(
            text, history, make_scope(self.table, allow, groups, kinds, max_risk), now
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
        now: datetime | None = None,
    ) -> list[Decision]:
        """The decisions that `route` would give, made on every core."""
        if isinstance(texts, str):
            raise RequestError("`route_many` takes a list of texts", "use `route` for one")
        scope = make_scope(self.table, allow, groups, kinds, max_risk)
        requests = [make_request(text, None, scope, now) for text in texts]
        decisions = []
        for result in self.stream(requests):
            if isinstance(result, RoutekitError):
                raise result
            decisions.append(result)
        return decisions

    async def aroute(
        self, text: str, history: History | None = None, allow: Names | None = None, **options: Any
    ) -> Decision:
        """`route`, in a thread."""
        import asyncio

        return await asyncio.to_thread(self.route, text, history, allow, **options)

    def decide(self, request: Request | Inquiry, origin: "Origin | None" = None) -> Decision:
        """If `origin` names a session, the request follows that session's turns and joins them."""
        return self._recorded(*self._decided(request, origin), origin)

    def stream(
        self, requests: Iterable[Request | RoutekitError], origin: "Origin | None" = None
    ) -> Iterator[Decision | RoutekitError]:
        """A result for each request, in order. A fault takes its request's place."""
        from routekit.routing.batch import in_chunks, in_order

        def attempt(each: Inquiry | RoutekitError) -> Decided | RoutekitError:
            try:
                return each if isinstance(each, RoutekitError) else self._decided(each, origin)
            except RequestError as fault:
                return fault

        chunks = in_chunks(requests, _REQUESTS_AT_ONCE)
        inquiries = chain.from_iterable(in_order(self.prepared, chunks, _CORES))
        # Each turn of a session waits for the one before it.
        if self.cascade.llm and not (origin and origin.session):
            results = in_order(attempt, inquiries, self.table.settings.llm.concurrency)
        else:
            results = map(attempt, inquiries)
        for result in results:
            yield result if isinstance(result, RoutekitError) else self._recorded(*result, origin)

    def prepared(
        self, requests: Sequence[Request | RoutekitError]
    ) -> list[Inquiry | RoutekitError]:
        """Does the costly part of `decide` for several requests at once, which costs less. A fault
        takes its request's place."""
        found = [self._read(each) if isinstance(each, Request) else each for each in requests]
        # An encoder that cannot be used at all fails again, in the turn of a request that needs it.
        with suppress(RoutekitError):
            self.cascade.prepare(each for each in found if isinstance(each, Inquiry))
        return found

    def _read(self, request: Request) -> Inquiry | RequestError:
        try:
            return self.cascade.read(request)
        except RequestError as fault:
            return fault

    def _decided(self, given: Inquiry | Request, origin: "Origin | None") -> Decided:
        inquiry = self.cascade.read(given) if isinstance(given, Request) else given
        request = inquiry.request
        if not (origin and origin.session):
            return request, self.cascade.decide(inquiry)
        from routekit.store.sessions import Session

        session = Session(origin.session, origin.owner, self.project)
        request = replace(request, history=session.turns() + request.history)
        decision = self.cascade.decide(replace(inquiry, request=request))
        session.add(self.table, request, decision)
        return request, decision

    def _recorded(self, request: Request, decision: Decision, origin: "Origin | None") -> Decision:
        if self.recorder is None:
            return decision
        return self.recorder.record(request, decision, *([origin] if origin else []))
