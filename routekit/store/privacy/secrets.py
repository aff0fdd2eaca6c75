"""Finds the secrets in what is said to one table. Found in any one place, each is masked in all."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from routekit.core.decision import Decision
from routekit.core.request import MOST_TURNS, Request, Turn
from routekit.core.table import Table
from routekit.language.secret_words import names_a_secret
from routekit.store.privacy.credentials import credentials_in
from routekit.store.privacy.masking import (
    Schema,
    extractable_secrets,
    has_secrets,
    mask,
    mask_data,
    secret_values,
)
from routekit.store.sql.database import storable

_MOST_REMEMBERED = 1024


class SecretFinder:
    def __init__(self, table: Table) -> None:
        self._routes = table.by_id
        self._takes_secrets: dict[str, bool] = {}
        self._plain_turns: set[tuple[str, str]] = set()

    def schema(self, route: str | None) -> Schema:
        """None for one that marks nothing as secret, which then need not be walked."""
        return self._routes[route].parameters if route and self.takes_secrets(route) else None

    def takes_secrets(self, route: str | None) -> bool:
        """Worked out a route at a time, so that one decision does not read every schema."""
        if not route or route not in self._routes:
            return False
        if route not in self._takes_secrets:
            self._takes_secrets[route] = has_secrets(self._routes[route])
        return self._takes_secrets[route]

    @cached_property
    def routes_with_secrets(self) -> list[str]:
        return list(filter(self.takes_secrets, self._routes))

    def in_text(self, text: str) -> list[str]:
        """Of a text that may be meant for any route."""
        extracted = (s for route in self.routes_with_secrets for s in self._extracted(route, text))
        return [*credentials_in(storable(text)), *extracted]

    def in_arguments(self, route: str | None, arguments: Mapping[str, Any]) -> list[str]:
        """With no `route`, they may be meant for any."""
        routes = [route] if route or not arguments else [None, *self.routes_with_secrets]
        return [secret for each in routes for secret in secret_values(self.schema(each), arguments)]

    def in_decision(self, request: Request, decision: Decision) -> list[str]:
        found = credentials_in(storable(request.text))
        for part in decision.parts:
            found += secret_values(self.schema(part.route), part.arguments)
            for source in part.sources:  # As it was typed, which may not be how the value is spelt.
                found += secret_values(self.schema(part.route), {source.name: source.text})
            for route in routes_in_question(part):
                found += self._extracted(route, request.text)
        for turn in request.history[-MOST_TURNS:]:
            found += credentials_in(storable(turn.text)) + self.in_turn(turn)
        return found

    def is_plain(self, request: Request, decision: Decision) -> bool:
        """Whether these hold only the table's words and texts with nothing to mask. Most do."""
        return (
            not (decision.also or decision.llm)
            and not any(map(self.takes_secrets, routes_in_question(decision)))
            and _needs_no_mask(request.text, decision.arguments)
            and (not request.history or all(map(self._is_plain, request.history[-MOST_TURNS:])))
        )

    def _is_plain(self, turn: Turn) -> bool:
        """Remembered, since each turn comes back with the ten that follow it."""
        if self.takes_secrets(turn.route):
            return False
        if (said := (turn.text, repr(turn.arguments))) not in self._plain_turns:
            if storable(turn.text) != turn.text or not _needs_no_mask(turn.text, turn.arguments):
                return False
            if len(self._plain_turns) >= _MOST_REMEMBERED:
                self._plain_turns.clear()
            self._plain_turns.add(said)
        return True

    def in_request(self, request: Request) -> list[str]:
        """Before it is known which route it is for."""
        found = self.in_text(request.text)
        for turn in request.history[-MOST_TURNS:]:
            found += self.in_text(turn.text) + self.in_turn(turn)
        return found

    def in_turn(self, turn: Turn) -> list[str]:
        if not self.takes_secrets(turn.route):
            return secret_values(None, turn.arguments)
        given = secret_values(self.schema(turn.route), turn.arguments)
        return given + self._extracted(turn.route, turn.text)

    def _extracted(self, route: str | None, text: str) -> list[str]:
        if route is None or not self.takes_secrets(route):
            return []
        return extractable_secrets(self._routes[route], text)


def _needs_no_mask(text: str, arguments: Mapping[str, Any]) -> bool:
    if credentials_in(text):
        return False
    return not arguments or all(
        _is_plain_name(name) and (mask if type(value) is str else mask_data)(value) == value
        for name, value in arguments.items()
    )


@lru_cache(maxsize=1024)
def _is_plain_name(name: str) -> bool:
    """Remembered, since the `_` of `order_id` alone sets off the search for credentials."""
    return not names_a_secret(str(name)) and mask(str(name)) == name


def routes_in_question(decision: Decision) -> list[str]:
    """The routes that the request may have been written for."""
    chosen = decision.chosen
    likely = [chosen] if chosen else [candidate.route for candidate in decision.candidates]
    return likely + [hit.route for hit in decision.hits]
