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
from routekit.language.reading import Passage
from routekit.matching.encoder.choice import EncoderChoice, RemoteModel
from routekit.routing.compiling.artefact import Fitted

if TYPE_CHECKING:
    from routekit.matching.retrieval.ranking import Ranking
    from routekit.matching.retrieval.retriever import Retriever, Search

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 120
_LOCAL_REMEDIES = "set HF_ENDPOINT to a mirror, set `encoder` to a folder that holds the model"
_REMOTE_REMEDIES = "check the model's name, endpoint and key"


@dataclass(slots=True)
class Retrieved:
    retriever: "Retriever"
    ranking: "Ranking"
    degraded: tuple[str, ...]
    passage: Passage | None = None
    """The part of a request that was ranked."""

    def of(self, passage: Passage) -> "Retrieved":
        return Retrieved(self.retriever, self.ranking, self.degraded, passage)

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
        self.encoder_down = False
        """Whether the last try at the encoder failed."""
        self._offered = lru_cache(maxsize=64)(self._routes_within)

    @property
    def has_encoder(self) -> bool:
        return self._encoder is not None

    def retrieve(
        self, text: str, wanted: Collection[str] = (), scope: Scope = EVERY_ROUTE, depth: int = 0
    ) -> Retrieved:
        return self.retrieve_many([(text, wanted)], scope, depth)[0]

    def retrieve_many(
        self,
        searches: Sequence["Search"],
        scope: Scope = EVERY_ROUTE,
        depth: int = 0,
    ) -> list[Retrieved]:
        offered = None if scope == EVERY_ROUTE else self._offered(scope)

        def retrieved(retriever: "Retriever", *degraded: str) -> list[Retrieved]:
            rankings = retriever.rank(searches, offered, depth)
            return [Retrieved(retriever, ranking, degraded) for ranking in rankings]

        if not self._encoder:
            return retrieved(self._retriever(dense=False))
        if time.monotonic() >= self._encoder_down_until:
            try:
                found = retrieved(self._retriever(dense=True))
            except EncoderUnavailableError as error:
                self._note_failure(error)
            else:
                self.encoder_down = False
                return found
        return retrieved(self._retriever(dense=False), "encoder")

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
        self.encoder_down = True
        now = time.monotonic()
        if now >= self._encoder_down_until:
            self._encoder_down_until = now + _RETRY_SECONDS
            remedies = (
                _REMOTE_REMEDIES if isinstance(self._encoder, RemoteModel) else _LOCAL_REMEDIES
            )
            logger.warning("%s, so routing is lexical: %s, or set `encoder: none`", error, remedies)

    def _routes_within(self, scope: Scope) -> list[str]:
        return [route.id for route in self._table.routes if scope.permits(route)]
