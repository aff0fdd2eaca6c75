"""The table under inspection. What several rules need is worked out once, on first use."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from routekit.core.decision import Decision, Hit
from routekit.core.errors import EncoderUnavailableError, RoutekitError
from routekit.core.request import MAX_REQUEST_CHARACTERS, Request
from routekit.core.table import Route, Table
from routekit.lint.crowds import Crowds
from routekit.lint.entries import Entry, entries, example_key, examples, repeated_examples
from routekit.lint.finding import Party, quoted
from routekit.matching.encoder.choice import Encoder, open_encoder
from routekit.routing.compiling.compiled import CompiledTable
from routekit.routing.router import BaseRouter

if TYPE_CHECKING:
    from routekit.matching.arrays import Floats


def reached(decision: Decision) -> list[str]:
    """The routes chosen for each of the text's requests."""
    return [part.chosen for part in decision.parts if part.chosen]


class Subject:
    def __init__(self, compiled: CompiledTable, *, degraded: bool = False) -> None:
        self.compiled = compiled
        self.table = compiled.table
        self.choice = compiled.encoder()
        self.degraded = degraded
        """Whether the encoder failed, so that retrieval would not be what users get."""

    def at(self, route: Route, *path: str | int, note: str = "") -> Party:
        return Party(route.id, self.compiled.source_map.route(route.id, *path), note)

    def at_entry(self, entry: Entry, note: str = "") -> Party:
        return self.at(entry.route, *entry.path, note=f"{quoted(entry.text)} {note}".strip())

    def at_top(self, *path: str | int, note: str = "") -> Party:
        return Party(None, self.compiled.source_map.at(*path), note)

    def as_typed(self, listed: list[Entry]) -> list[tuple[Entry, bool]]:
        """The entries as they stand in the file, each with whether it is in quotes there."""
        typed: dict[object, tuple[Entry, bool]] = {}
        for entry in listed:
            node = self.compiled.source_map.node(entry.route.id, *entry.path, "text")
            in_quotes = bool(node.line) and not node.bare
            found = replace(entry, text=node.typed or entry.text), in_quotes
            typed.setdefault((node.start, node.typed) if node.typed else entry.path, found)
        return list(typed.values())

    def heeding(self, rule: str) -> list[Route]:
        """The routes that do not silence the rule."""
        return [route for route in self.table.routes if rule not in route.lint_ignore]

    @cached_property
    def encoder(self) -> Encoder | None:
        return open_encoder(self.choice) if self.choice and not self.degraded else None

    def vectors(self, items: list[tuple[str, bool]]) -> "Floats":
        from routekit.matching.retrieval.vectors import cached_vectors

        assert self.encoder is not None
        assert self.choice is not None
        return cached_vectors(self.encoder, self.choice.identity, items)

    @cached_property
    def router(self) -> BaseRouter:
        return self.router_for(self.table)

    def router_for(self, table: Table) -> BaseRouter:
        """The users' router, short of the LLM. `table` may differ from theirs in its examples."""
        # Opened here, the encoder raises a failure that the router would work around.
        retrieves = self.encoder is not None or self.choice is None
        return BaseRouter(
            replace(self.compiled, table=table), mode="retrieval" if retrieves else "rules"
        )

    def decide(self, texts: list[str], router: BaseRouter | None = None) -> Iterator[Decision]:
        requests = [Request(text[:MAX_REQUEST_CHARACTERS]) for text in texts]
        for result in (router or self.router).stream(requests) if requests else ():
            if isinstance(result, RoutekitError):
                raise result
            if "encoder" in result.degraded:
                raise EncoderUnavailableError("the encoder failed")
            yield result

    @cached_property
    def crowds(self) -> Crowds:
        return Crowds(self.compiled)

    def taken_by(self, route: Route, text: str) -> Entry | None:
        """The keyword or pattern by which another route beats this one to the text."""
        leading = self.crowds.leaders(text, route.id)
        if not leading or route.id in leading:
            return None
        return self.entry_of(leading[min(leading)])

    def entry_of(self, hit: Hit) -> Entry:
        listed = entries(self.table.by_id[hit.route], f"{hit.kind}s")
        return next(entry for entry in listed if entry.text == hit.text)

    def cause_of(self, decision: Decision) -> Party:
        """The keyword or pattern that chose the decision's route, or else the route."""
        route = self.table.by_id[decision.chosen or ""]
        hit = self.crowds.leaders(decision.text, route.id).get(route.id)
        return self.at_entry(self.entry_of(hit)) if hit else self.at(route)

    @cached_property
    def _repeated(self) -> dict[str, list[Entry]]:
        return repeated_examples(self.table.routes)

    def own_examples(self, route: Route) -> list[Entry]:
        """Those that no other route lists, or takes by a rule: other lint rules report the rest."""
        return [
            entry
            for entry in examples(route)
            if example_key(entry.text) not in self._repeated
            and not self.taken_by(route, entry.text)
        ]
