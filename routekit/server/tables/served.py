"""One version of a table in service. A request takes one and keeps it, whatever is reloaded."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Literal

from routekit.api import Router
from routekit.core.decision import Decision
from routekit.core.request import Request, Scope
from routekit.language.parts import parts
from routekit.llm.library import litellm
from routekit.matching.encoder.choice import RemoteModel
from routekit.routing.compiling.artefact import is_artefact
from routekit.routing.compiling.compiled import compile_table
from routekit.routing.recording import Origin
from routekit.server.files.watch import files_state
from routekit.server.options import TableOptions
from routekit.server.tables.precompile import precompile, warm
from routekit.store.traces.schema import table_path

Variant = Literal["stable", "candidate", "shadow"]

_SHORT = 500
"""Characters that the rules read in well under a millisecond."""


class ServedTable:
    def __init__(
        self, path: Path, variant: Variant, options: TableOptions, *, aside: bool = True
    ) -> None:
        """With `aside`, another process compiles it, so that requests go on meanwhile."""
        if aside:
            _compile_elsewhere(path)
        compiled = compile_table(path)
        self.path = Path(table_path(path))
        self.variant = variant
        self.router = Router(compiled, llm=options.llm, record=options.trace, variant=variant)
        self.router.project = options.project
        self.waits = bool(self.router.llm_model) or isinstance(compiled.encoder(), RemoteModel)
        """Whether a decision may wait for the network."""
        warm(self.router)
        if self.waits:
            litellm()
        self.names = lru_cache(maxsize=64)(self._names)
        self._lock = threading.Lock()
        self._users = 0
        self._retired = False

    def decide_at_once(self, request: Request, origin: Origin) -> Decision | None:
        """The router's decision, if it takes less time than handing it to a thread would."""
        if origin.session or request.history or len(request.text) > _SHORT:
            return None
        inquiry = self.router.cascade.read(request)
        # Of a text with several parts, any may need the encoder.
        if not inquiry.ruling or parts(inquiry.reading, inquiry.keywords):
            return None
        decision = self.router.cascade.decide(inquiry, use_llm=False)
        if self.router.llm_model and not all(map(self._needs_no_llm, decision.parts)):
            return None
        recorder = self.router.recorder
        return recorder.record(request, decision, origin) if recorder else decision

    @contextmanager
    def held(self) -> Iterator[Router]:
        """The router, whose handlers stay open meanwhile. It may block: use it in a thread."""
        with self._lock:
            self._users += 1
        try:
            yield self.router
        finally:
            with self._lock:
                self._users -= 1
                self._close_if_unused()

    def retire(self) -> None:
        with self._lock:
            self._retired = True
            self._close_if_unused()

    def _close_if_unused(self) -> None:
        if self._retired and not self._users:
            self.router.close()

    def _needs_no_llm(self, decision: Decision) -> bool:
        chosen = decision.chosen
        return chosen is not None and not self.router.table.by_id[chosen].parameters

    def _names(self, scope: Scope) -> dict[str, frozenset[str]]:
        """The routes and groups that a caller with this scope may know of."""
        routes = list(filter(scope.permits, self.router.table.routes))
        return {
            "route": frozenset(route.id for route in routes),
            "group": frozenset(route.group for route in routes if route.group),
        }


def _compile_elsewhere(path: Path) -> None:
    """Again if the files change meanwhile, or this process would have to compile them."""
    compiled = None
    while not is_artefact(path) and compiled != (state := files_state(path)):
        precompile(path)
        compiled = state
