"""Which LLM replies are cached, and under what key."""

from typing import Any

from routekit.core.request import Request
from routekit.core.table import Route, Table
from routekit.llm.client import Reply
from routekit.llm.endpoint import Model
from routekit.routing.llm_questions import Question
from routekit.store.llm_cache import LLMCache
from routekit.table.parameters import subschemas


class Memory:
    def __init__(self, table: Table, model: Model) -> None:
        self._table = table
        self._model = model
        self._cache = LLMCache()

    def recall(self, request: Request, question: Question) -> Reply | None:
        return self._cache.get(self._key(request, question))

    def keep(self, request: Request, question: Question, reply: Reply) -> None:
        """Stores nothing that a trace would hide. A reply whose arguments may not be stored is
        left out whole, since without them it would give another decision."""
        secretive = [route for route in question.routes if _has_secret(route)]
        private = not self._table.settings.traces.text
        kept: Reply = {key: reply[key] for key in ("route", "arguments", "reason") if key in reply}
        if private or secretive:
            kept.pop("reason", None)
            plain = [route.id for route in question.routes if route not in secretive]
            if kept.get("arguments") and (private or kept.get("route") not in plain):
                return
        self._cache.put(self._key(request, question), kept)

    def _key(self, request: Request, question: Question) -> list[Any]:
        scope = request.scope
        limits = [sorted(names or ()) for names in (scope.allow, scope.groups, scope.kinds)]
        return [
            self._table.fingerprint,
            self._model.name,
            self._model.endpoint.base,
            question.messages,
            [(turn.text, turn.route) for turn in request.history],
            [*limits, scope.max_risk],
        ]


def _has_secret(route: Route) -> bool:
    return any(
        part.get("writeOnly") or part.get("format") == "password"
        for _, part in subschemas(route.parameters)
    )
