"""Cross-validation: each example is routed by the table compiled without it."""

from collections.abc import Iterator
from dataclasses import replace

from routekit.core.decision import Decision
from routekit.core.table import Route
from routekit.lint.entries import Entry
from routekit.lint.subject import Subject

_FOLDS = 5
_MOST_HELD_OUT = 2000
_MOST_FITTED = 10_000
"""Routes and examples, over all folds. A larger table gets fewer folds, and at least one."""
_FEWEST_EXAMPLES = 3
"""With fewer, taking one away leaves a route that is not the one in the table."""


def held_out_decisions(subject: Subject) -> Iterator[tuple[Entry, Decision]]:
    table = subject.table
    eligible = [
        entry
        for route in table.routes
        if len(route.all_examples) >= _FEWEST_EXAMPLES
        for entry in subject.own_examples(route)
    ]
    eligible = subject.crowds.sample(eligible)
    if not eligible or subject.degraded:
        return
    size = sum(1 + len(route.all_examples) for route in table.routes)
    step = max(_FOLDS, len(eligible) // _MOST_HELD_OUT)
    for fold in range(min(_FOLDS, len(eligible), max(1, _MOST_FITTED // size))):
        held = eligible[fold::step]
        hidden = {(entry.route.id, entry.text) for entry in held}
        routes = tuple(_without(route, hidden) for route in table.routes)
        # With no fingerprint it is not a table that anyone will load again, and is not cached.
        router = subject.router_for(replace(table, routes=routes, fingerprint=""))
        decisions = subject.decide([entry.text for entry in held], router)
        yield from zip(held, decisions, strict=True)


def _without(route: Route, hidden: set[tuple[str, str]]) -> Route:
    kept = tuple(text for text in route.all_examples if (route.id, text) not in hidden)
    return replace(route, examples=kept, model_examples=())
