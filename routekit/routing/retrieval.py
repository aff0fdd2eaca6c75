"""The retrieval stage, which goes on lexically when the encoder cannot be had."""

import logging
import threading
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from routekit.core.errors import EncoderUnavailableError
from routekit.core.request import EVERY_ROUTE, Scope
from routekit.core.table import Table
from routekit.matching.encoder.choice import EncoderChoice, RemoteModel
from routekit.routing.compiled import Fitted
from routekit.routing.proposal import Inquiry, Proposal

if TYPE_CHECKING:
    from routekit.matching.retrieval.retriever import Ranking, Retriever

logger = logging.getLogger(__name__)

_PLAUSIBLE = 0.25
_RETRY_SECONDS = 120
_LOCAL_REMEDIES = "set HF_ENDPOINT to a mirror, set `encoder` to a folder that holds the model"
_REMOTE_REMEDIES = "check the model's name, endpoint and key"


@dataclass(frozen=True, slots=True)
class Retrieved:
    retriever: "Retriever"
    ranking: "Ranking"
    degraded: tuple[str, ...]

    def nearest_examples(self, route: str, count: int = 1) -> list[int]:
        """Places in the route's `all_examples`, nearest first."""
        return self.retriever.nearest_examples(self.ranking.query, route, count)


class Retrieval:
    """Loads nothing until a request needs it."""

    def __init__(
        self, table: Table, encoder: EncoderChoice | None, fitted: Fitted | None = None
    ) -> None:
        self._table = table
        self._encoder = encoder
        self._fitted = fitted or {}
        self._retrievers: dict[bool, Retriever] = {}
        self._loading = threading.Lock()
        self._encoder_down_until = 0.0
        self._offered = lru_cache(maxsize=64)(self._routes_within)

    def propose(self, inquiry: Inquiry, tied: Sequence[str] = ()) -> Proposal:
        """Among the routes whose keywords `tied`, if any did, or else among all."""
        named = [hit.route for hit in inquiry.hits if hit.kind == "id"]
        retrieved = self.retrieve(inquiry.text, [*tied, *named], inquiry.request.scope)
        candidates = retrieved.ranking.among(tied) if tied else retrieved.ranking.candidates
        best, threshold = candidates[0], self._table.settings.confidence
        if (best.confidence or 0) >= threshold and best.confidence:
            reason = self._evidence(retrieved, best.route)
            return Proposal(
                reason, best.route, "retrieval", candidates, True, retrieved.degraded, retrieved
            )
        permits, routes = inquiry.request.scope.permits, self._table.by_id
        on_offer = [candidate for candidate in candidates if permits(routes[candidate.route])]
        plausible = sum(candidate.confidence or 0 for candidate in on_offer[:3]) >= _PLAUSIBLE
        reason = f"no route reaches the threshold of {threshold:g}"
        return Proposal(reason, None, "none", candidates, plausible, retrieved.degraded, retrieved)

    def retrieve(
        self, text: str, wanted: Collection[str] = (), scope: Scope = EVERY_ROUTE, depth: int = 0
    ) -> Retrieved:
        offered = None if scope == EVERY_ROUTE else self._offered(scope)
        if self._encoder and time.monotonic() >= self._encoder_down_until:
            try:
                retriever = self._retriever(dense=True)
                return Retrieved(retriever, retriever.rank(text, wanted, offered, depth), ())
            except EncoderUnavailableError as error:
                self._note_failure(error)
        retriever = self._retriever(dense=False)
        degraded = ("encoder",) if self._encoder else ()
        return Retrieved(retriever, retriever.rank(text, wanted, offered, depth), degraded)

    def _retriever(self, *, dense: bool) -> "Retriever":
        if dense not in self._retrievers:
            from routekit.matching.retrieval.retriever import Retriever

            with self._loading:
                if dense and time.monotonic() < self._encoder_down_until:
                    raise EncoderUnavailableError("another thread could not load the encoder")
                if dense not in self._retrievers:
                    try:
                        encoder = self._encoder if dense else None
                        loaded = Retriever(self._table, encoder, self._fitted.get(dense))
                    except EncoderUnavailableError as error:
                        self._note_failure(error)  # Before the threads that wait here try too.
                        raise
                    self._retrievers[dense] = loaded
        return self._retrievers[dense]

    def _note_failure(self, error: EncoderUnavailableError) -> None:
        now = time.monotonic()
        if now >= self._encoder_down_until:
            self._encoder_down_until = now + _RETRY_SECONDS
            remedies = (
                _REMOTE_REMEDIES if isinstance(self._encoder, RemoteModel) else _LOCAL_REMEDIES
            )
            logger.warning("%s, so routing is lexical: %s, or set `encoder: none`", error, remedies)

    def _evidence(self, retrieved: Retrieved, route_id: str) -> str:
        route = self._table.by_id[route_id]
        if nearest := retrieved.nearest_examples(route_id):
            return f"closest example: {route.all_examples[nearest[0]]}"
        return "closest description" if route.description else "closest name and keywords"

    def _routes_within(self, scope: Scope) -> list[str]:
        return [route.id for route in self._table.routes if scope.permits(route)]
