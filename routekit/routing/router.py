"""The router: a compiled table that answers requests."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, Self

from routekit.core.decision import Decision
from routekit.core.errors import RequestError, RoutekitError
from routekit.core.request import Request
from routekit.core.table import Risk
from routekit.routing.cascade import Cascade, Mode
from routekit.routing.compiled import CompiledTable, Source, compile_table
from routekit.routing.requests import History, Names, make_request, make_scope


class Router:
    """Safe to share between threads. It holds no conversation state and never runs a handler."""

    def __init__(self, compiled: CompiledTable, *, mode: Mode = "hybrid") -> None:
        self.compiled = compiled
        self.table = compiled.table
        self.cascade = Cascade(compiled, mode)

    @classmethod
    def load(cls, source: Source = "routes", *, mode: Mode = "hybrid") -> Self:
        """`source` is a YAML file, a folder of them, or a dict of the same shape."""
        return cls(compile_table(source), mode=mode)

    def route(
        self,
        text: str,
        history: History | None = None,
        allow: Names | None = None,
        *,
        groups: Names | None = None,
        kinds: Names | None = None,
        max_risk: Risk = "dangerous",
    ) -> Decision:
        """Decides one request. The last four arguments limit the routes on offer."""
        scope = make_scope(self.table, allow, groups, kinds, max_risk)
        return self.decide(make_request(text, history, scope))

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

        scope = make_scope(self.table, allow, groups, kinds, max_risk)
        requests = [make_request(text, None, scope) for text in texts]
        return list(in_order(self.decide, requests, self._workers()))

    async def aroute(
        self, text: str, history: History | None = None, allow: Names | None = None, **limits: Any
    ) -> Decision:
        """`route`, in a thread."""
        import asyncio

        return await asyncio.to_thread(self.route, text, history, allow, **limits)

    def decide(self, request: Request) -> Decision:
        return self.cascade.decide(request)

    def stream(
        self, requests: Iterable[Request | RoutekitError]
    ) -> Iterator[Decision | RoutekitError]:
        """A result for each request, in order. A fault takes its request's place."""
        from routekit.routing.batch import in_order

        def attempt(request: Request | RoutekitError) -> Decision | RoutekitError:
            try:
                return self.decide(request) if isinstance(request, Request) else request
            except RequestError as fault:
                return fault

        return in_order(attempt, requests, self._workers())

    def _workers(self) -> int:
        return min(os.cpu_count() or 1, 4)
