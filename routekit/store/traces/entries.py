"""Turns a decision into the row that is stored, with everything secret taken out."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from routekit.core.decision import Decision
from routekit.core.request import EVERY_ROUTE, MOST_TURNS, Request, Scope, Turn
from routekit.core.table import Table
from routekit.store.encoding import encode
from routekit.store.privacy.masking import MASK, mask, mask_arguments
from routekit.store.privacy.secrets import SecretFinder
from routekit.store.sql.database import storable
from routekit.store.traces.schema import Row, latency_step, size_on_disk


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a request came from."""

    owner: str = ""
    """Who may read the trace, on a server that keeps callers apart."""
    session: str = ""
    traceparent: str = ""
    tracestate: str = ""
    """With `traceparent`, the caller's W3C trace context."""


NO_ORIGIN = Origin()


class Entries:
    def __init__(self, table: Table, version: int) -> None:
        self._version = version
        self.keeps_text = table.settings.traces.text
        self.secrets = SecretFinder(table)

    def row(
        self,
        kind: str,
        request: Request,
        decision: Decision,
        origin: Origin,
        known_secrets: Collection[str] = (),
    ) -> Row:
        text: str | None = storable(request.text)
        history: object = request.history[-MOST_TURNS:]
        if known_secrets or not (self.keeps_text and self.secrets.is_plain(request, decision)):
            secrets = {*known_secrets, *self.secrets.in_decision(request, decision)}
            text = self.text(request.text, secrets)
            history = [self._turn(turn, secrets) for turn in request.history[-MOST_TURNS:]]
            decision = self._masked(decision, secrets)
        body = {"decision": decision, "history": history}
        if request.scope is not EVERY_ROUTE and request.scope != EVERY_ROUTE:
            body["scope"] = _limits(request.scope)
        if origin.traceparent:
            body["context"] = context_of(origin)
        data = encode(body)
        tokens, cost = spent(decision) if decision.llm or decision.also else (0, 0.0)
        timings = decision.timings_ms
        return Row(
            decision.trace_id or "",
            time.time(),
            self._version,
            kind,
            storable(origin.owner),
            storable(origin.session),
            decision.outcome,
            decision.chosen or "",
            decision.stage,
            ",".join(decision.degraded),
            "\n".join(filter(None, [part.chosen for part in decision.also])),
            latency_step(timings.get("total") or sum(timings.values())),
            tokens,
            cost,
            size_on_disk(data, text),
            text,
            data,
        )

    def text(self, text: str, secrets: Collection[str]) -> str | None:
        return mask(text, secrets) if self.keeps_text else None

    def arguments(
        self, route: str | None, arguments: Mapping[str, Any], secrets: Collection[str]
    ) -> dict[str, Any]:
        if not self.keeps_text:
            return dict.fromkeys(arguments, MASK)
        return mask_arguments(self.secrets.schema(route), arguments, secrets)

    def _turn(self, turn: Turn, secrets: Collection[str]) -> Turn:
        # A bare turn does not say which of its words filled a secret argument.
        known = turn.missing or self.secrets.in_turn(turn)
        unsafe = self.secrets.takes_secrets(turn.route) and not known
        text = MASK if unsafe else self.text(turn.text, secrets) or ""
        return replace(
            turn, text=text, arguments=self.arguments(turn.route, turn.arguments, secrets)
        )

    def _masked(self, decision: Decision, secrets: Collection[str]) -> Decision:
        return replace(
            decision,
            text=self.text(decision.text, secrets) or "",
            reason=self.text(decision.reason, secrets) or "",  # It may quote the request.
            question=decision.question and self.text(decision.question, secrets),
            arguments=self.arguments(decision.route, decision.arguments, secrets),
            hits=tuple(replace(hit, text=mask(hit.text, secrets)) for hit in decision.hits)
            if secrets
            else decision.hits,
            also=tuple(self._masked(part, secrets) for part in decision.also),
            sources=tuple(
                replace(source, text=self.text(source.text, secrets) or MASK)
                for source in decision.sources
            ),
        )


def spent(decision: Decision) -> tuple[int, float | None]:
    """The tokens and dollars that the LLM took."""
    usages = [part.llm for part in decision.parts if part.llm]
    tokens = sum(usage.input_tokens + usage.output_tokens for usage in usages)
    costs = [usage.cost for usage in usages if usage.cost is not None]
    return tokens, sum(costs) if len(costs) == len(usages) else None


def context_of(origin: Origin) -> dict[str, str]:
    # 512 is the size up to which W3C asks that a state be passed on.
    return {"traceparent": origin.traceparent[:512], "tracestate": origin.tracestate[:512]}


def _limits(scope: Scope) -> dict[str, object]:
    names = {"allow": scope.allow, "groups": scope.groups, "kinds": scope.kinds}
    limits = {key: sorted(value) for key, value in names.items() if value is not None}
    return {**limits, "max_risk": scope.max_risk}
