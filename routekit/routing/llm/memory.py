"""Which LLM replies are cached, and under what key."""

from typing import Any

from routekit.core.request import Request
from routekit.core.table import Table
from routekit.llm.client import Reply
from routekit.llm.endpoint import Model
from routekit.routing.llm.questions import Question
from routekit.store.llm_cache import LLMCache
from routekit.store.privacy.masking import has_secrets, mask_data
from routekit.store.project import project_of


class Memory:
    def __init__(self, table: Table, model: Model) -> None:
        self._table = table
        self._model = model
        self._project = project_of(table.base)
        self._cache = LLMCache()

    def recall(self, request: Request, question: Question) -> Reply | None:
        return self._cache.get(self._key(request, question))

    def keep(self, request: Request, question: Question, reply: Reply) -> None:
        """Stores nothing that a trace would hide. A reply whose arguments may not be stored is
        left out whole, since without them it would give another decision."""
        keeps_text = self._table.settings.traces.text
        plain = [route.id for route in question.routes if keeps_text and not has_secrets(route)]
        kept: Reply = {key: reply[key] for key in ("route", "arguments", "reason") if key in reply}
        if not keeps_text or len(plain) < len(question.routes):
            kept.pop("reason", None)
            if kept.get("arguments") and kept.get("route") not in plain:
                return
        if mask_data(kept) == kept:
            self._cache.put(self._key(request, question), kept, self._project)

    def _key(self, request: Request, question: Question) -> list[Any]:
        scope = request.scope
        limits = [sorted(names or ()) for names in (scope.allow, scope.groups, scope.kinds)]
        return [
            self._project,
            self._table.fingerprint,
            self._model.identity(),
            question.messages,
            [(turn.text, turn.route) for turn in request.history],
            [*limits, scope.max_risk],
        ]
