"""The risky routes that a request refuses, which a model is better not shown."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from routekit.core.table import Table
from routekit.language.reading import Reading, read
from routekit.matching.arrays import softmax
from routekit.matching.retrieval.fusion import VETO
from routekit.routing.proposing.proposal import Inquiry
from routekit.routing.proposing.retrieval import Retrieved

_MOST_DENIALS = 8
_SPOKEN_OF = 5
"""How many of a negated part's nearest routes it may be speaking of."""


def denials(reading: Reading) -> list[str]:
    """The negated parts, if anything else is asked for."""
    spans = reading.marked(["negated"])[-_MOST_DENIALS:]
    return [reading.text[start:end] for start, end in spans] if spans and reading.asserted() else []


def refused(table: Table, inquiry: Inquiry, found: Mapping[str, Retrieved]) -> set[str]:
    """Those that the negated parts speak of more than the rest does. `found` has the `denials`."""
    reading = inquiry.reading
    if not (negated := reading.marked(["negated"])):
        routes = set()
    elif not reading.asserted():
        routes = table.by_id.keys() - _asked_by_refusing(table, inquiry)
    else:
        rest = [
            _shares(table, each)
            for each in inquiry.retrieved
            if each.passage and not any(each.passage.place_of(*span) for span in negated)
        ]
        routes = {
            route
            for denial in denials(reading)
            for route, share in _shares(table, found[denial]).most_common(_SPOKEN_OF)
            if all(share >= wanted[route] for wanted in rest)
        }
    routes |= {hit.route for hit in inquiry.hits if hit.ignored == "negated"}
    routes -= {hit.route for hit in inquiry.hits if not hit.ignored}
    return {route for route in routes if table.by_id[route].risky}


def _asked_by_refusing(table: Table, inquiry: Inquiry) -> set[str]:
    """The routes whose own examples ask in this way: "I don't want these emails any more"."""
    routes = set()
    for each in inquiry.retrieved:
        route = table.by_id[each.ranking.candidates[0].route]
        nearest = [read(route.all_examples[at]) for at in each.nearest_examples(route.id)]
        if any(example.marked(["negated"]) and not example.asserted() for example in nearest):
            routes.add(route.id)
    return routes


def _shares(table: Table, retrieved: Retrieved) -> Counter[str]:
    """By topic alone: "don't refund it" is of refunds, above all if it is a counterexample."""
    vetoed = [route.id in retrieved.ranking.vetoed for route in table.routes]
    shares = softmax(retrieved.retriever.nearness(retrieved.ranking) + VETO * np.array(vetoed))
    return Counter(dict(zip(table.by_id, shares.tolist(), strict=True)))
