"""From a conversation to the routes that it may need next, in one pass of the encoder."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from routekit.core.decision import Decision
from routekit.core.errors import RequestError
from routekit.core.request import Request
from routekit.core.table import Route
from routekit.matching.arrays import Floats, softmax
from routekit.routing.proposing.proposal import Inquiry
from routekit.routing.proposing.retrieval import Retrieved
from routekit.routing.proposing.searching import rank_texts
from routekit.routing.proposing.weighing import weigh
from routekit.routing.router import BaseRouter
from routekit.routing.selection.definitions import ToolNames
from routekit.routing.selection.messages import Chat
from routekit.routing.selection.refusals import denials, refused
from routekit.routing.selection.searches import Search, context_of, searches
from routekit.routing.selection.services import Services

# In logits, for the tools of a service that the request names, or that was just called.
_NAMED = 2.5
_IN_USE = 4.0
_RECENT_CALLS = 2
_CONTEXT = 0.5
"""What the turn before counts for, beside the request itself."""
_CHOSEN = 0.1
"""What routing's confidence counts for, beside nearness."""
_UNASKED = 0.2
"""The weight that is left to a sentence which asks for nothing."""


class Selector:
    def __init__(self, router: BaseRouter, names: ToolNames) -> None:
        self._router, self._table, self._names = router, router.table, names
        self._numbers = {route.id: number for number, route in enumerate(router.table.routes)}
        self._services = Services(router.table)
        self._pinned = [route for route in router.table.routes if route.pinned]

    def shortlist(
        self, asked: Request | Inquiry, chat: Chat, k: int | None, decision: Decision | None = None
    ) -> list[Route]:
        """The best `k` on offer, then the routes already called and the pinned ones. With the
        inquiry that led to `decision`, what was ranked for it is not ranked again."""
        k = self._table.settings.top_k if k is None else k
        if not isinstance(k, int) or isinstance(k, bool) or k < 1:
            raise RequestError(f"`k` is {k!r}", "give a whole number, 1 or more")
        inquiry = self._router.cascade.read(asked) if isinstance(asked, Request) else asked
        chat, permits = chat.after(inquiry.request.history), inquiry.request.scope.permits
        ranked, left_out = self._ranked(inquiry, chat, decision)
        on_offer = (route for route in ranked if permits(route) and route.id not in left_out)
        found = list(islice(on_offer, min(k, len(self._numbers))))
        found += self._routes_called([*chat.called_before, *chat.called_since])
        found += [route for route in self._pinned if route.id not in left_out]
        return list({route.id: route for route in found if permits(route)}.values())

    def _ranked(
        self, inquiry: Inquiry, chat: Chat, decision: Decision | None
    ) -> tuple[Iterable[Route], set[str]]:
        """The routes, best first, and the risky ones that the request refuses."""
        table, request, found = self._table, inquiry.request, inquiry.ranked
        if not (own := searches(inquiry.reading, inquiry.keywords)):
            return [], set()
        context = context_of(own[0].passage, chat)
        texts = [*(search.passage.text for search in own), context, *denials(inquiry.reading)]
        distinct = dict.fromkeys(filter(None, texts))
        rank_texts(self._router.cascade.retrieval, [(inquiry, text) for text in distinct])
        inquiry = replace(inquiry, retrieved=[found[p.text].of(p) for p, _ in own])
        chosen, named = self._decided(inquiry, decision)
        recent = [turn.route for turn in request.history if turn.route] + [*chat.called_before]
        expected = self._expected(own, found, context, self._routes_called(recent))
        ranked = (-expected).argsort(kind="stable").tolist()
        # A keyword that did not decide is good evidence, but less so than being the best match.
        keyed = sorted((self._numbers[route] for route in named), key=lambda at: -expected[at])
        order = dict.fromkeys(
            [*(self._numbers[route] for route in chosen), *ranked[:1], *keyed, *ranked]
        )
        return (table.routes[at] for at in order), refused(table, inquiry, found) - {*chosen}

    def _decided(self, inquiry: Inquiry, decision: Decision | None) -> tuple[list[str], list[str]]:
        """The routes that rules or a dialogue settle on, and those whose keywords count."""
        weighed, proposal = weigh(self._table, self._router.compiled.rules, inquiry)
        named = list(dict.fromkeys(hit.route for hit in weighed.hits if not hit.ignored))
        if not decision and any(turn.route or turn.offered for turn in inquiry.request.history):
            decision = self._router.cascade.decide(inquiry, use_llm=False)
        if decision:
            settled = (each for each in decision.parts if each.stage != "retrieval")
            return [each.chosen for each in settled if each.chosen], named
        return [proposal.route] if proposal.route and proposal.stage == "rule" else [], named

    def _expected(
        self, own: list[Search], found: Mapping[str, Retrieved], context: str, called: list[Route]
    ) -> Floats:
        """For each route, how many of the texts it is expected to serve."""
        expected = np.zeros(len(self._numbers), np.float32)
        in_use = self._services.holding(route.service for route in called[-_RECENT_CALLS:])
        before = _CONTEXT * _nearness(found[context]) if context else 0
        for passage, weight in own:
            retrieved = found[passage.text]
            named = self._services.holding(self._services.named_in(passage.text))
            logits = _nearness(retrieved) + _NAMED * named
            shares = softmax(logits)
            for candidate in retrieved.ranking.candidates:
                at = self._numbers[candidate.route]
                rival = named.any() and not named[at]
                shares[at] += 0 if rival else _CHOSEN * (candidate.confidence or 0)
            if (context or in_use.any()) and not (named & ~in_use).any():
                # It may follow up, or it may change the subject: each reading gets its share.
                shares += softmax(logits + before + _IN_USE * in_use)
            heard = retrieved.ranking.query.heard
            expected += shares * weight * (_UNASKED + heard.whole.asked if heard else 1)
        return expected

    def _routes_called(self, names: Sequence[str]) -> list[Route]:
        by_id, find = self._table.by_id, self._names.find
        routes = (n if n in by_id else find(n) or self._services.route_called(n) for n in names)
        return [by_id[route] for route in routes if route]


def _nearness(retrieved: Retrieved) -> Floats:
    return retrieved.retriever.nearness(retrieved.ranking)
