"""Which options the LLM is offered, and in what steps when there are many."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from routekit.core.errors import LLMUnavailableError
from routekit.core.table import Route, Table
from routekit.routing.llm.questions import Group, Option
from routekit.routing.proposing.proposal import Inquiry, Proposal

MOST_OPTIONS = 8
MOST_IN_HEATS = 400
_NEGLIGIBLE = 0.1


@dataclass(frozen=True, slots=True)
class Choice:
    option: Option | None
    reason: str = ""
    arguments: Any = None
    """As the model wrote them: unchecked."""


Choose = Callable[[Sequence[Option]], Choice]


def is_for_excluded_route(table: Table, inquiry: Inquiry, proposal: Proposal) -> bool:
    """Shown only that route's neighbours, a model would take the nearest of them."""
    if not proposal.candidates:
        return False
    best = proposal.candidates[0]
    likely = best.confidence is None or best.confidence >= _NEGLIGIBLE
    return likely and not inquiry.request.scope.permits(table.by_id[best.route])


def has_ranking(proposal: Proposal) -> bool:
    """Whether retrieval ran, and found enough that its order is more than chance."""
    if "encoder" in proposal.degraded and not proposal.plausible:
        return False
    return any(any(candidate.scores.values()) for candidate in proposal.candidates)


def shortlist(table: Table, inquiry: Inquiry, proposal: Proposal) -> list[Route]:
    """The top candidates. A route that the request names, or may continue, is never cut."""
    request, top_k = inquiry.request, table.settings.top_k
    ranked = [candidate.route for candidate in proposal.candidates]
    wanted = [hit.route for hit in inquiry.hits if hit.kind == "id"]
    wanted += [turn.route for turn in request.history if turn.route][-1:]

    def on_offer(names: list[str]) -> list[str]:
        known = [table.by_id[name] for name in dict.fromkeys(names) if name in table.by_id]
        return [route.id for route in known if request.scope.permits(route)]

    kept = on_offer([*on_offer(ranked)[:1], *wanted, *ranked])[:top_k]
    return [table.by_id[name] for name in dict.fromkeys([*ranked, *wanted]) if name in kept]


def choose_from_table(table: Table, inquiry: Inquiry, proposal: Proposal, choose: Choose) -> Choice:
    """A group and then a route within it. Too many of either are cut down by retrieval's ranking
    if there is one, or else compete in heats."""
    routes = [route for route in table.routes if inquiry.request.scope.permits(route)]
    ranked = False
    if proposal.retrieved and has_ranking(proposal):
        ranked = True
        search = inquiry.text, {route.id for route in routes}
        (ranking,) = proposal.retrieved.retriever.rank([search])
        places = {candidate.route: place for place, candidate in enumerate(ranking.candidates)}
        routes.sort(key=lambda route: places[route.id])

    def among(options: Sequence[Option]) -> Choice:
        if ranked:
            return choose(options[:MOST_OPTIONS])
        return _in_heats(options, choose, table.settings.llm.concurrency)

    options = _grouped(routes) if len(routes) > MOST_OPTIONS else list[Option](routes)
    choice = Choice(options[0]) if len(options) == 1 < len(routes) else among(options)
    return among(choice.option.routes) if isinstance(choice.option, Group) else choice


def _grouped(routes: Sequence[Route]) -> list[Option]:
    """A route with no group stands for itself, unless a group has its name."""
    names = {route.group for route in routes}
    members: dict[str, list[Route]] = {}
    for route in routes:
        members.setdefault(route.group or route.id, []).append(route)
    return [Group(name, tuple(own)) if name in names else own[0] for name, own in members.items()]


def _in_heats(options: Sequence[Option], choose: Choose, workers: int) -> Choice:
    if len(options) <= MOST_OPTIONS:
        return choose(options)
    if len(options) > MOST_IN_HEATS:
        raise LLMUnavailableError(
            f"the LLM cannot choose among {len(options):,} routes or groups without retrieval",
            f"put the routes in groups of {MOST_IN_HEATS} or fewer",
        )
    from routekit.routing.batch import in_order

    heats = [options[at : at + MOST_OPTIONS] for at in range(0, len(options), MOST_OPTIONS)]
    choices = list(in_order(choose, heats, workers))
    winners = [choice.option for choice in choices if choice.option]
    if len(winners) > 1:
        return _in_heats(winners, choose, workers)
    return next((choice for choice in choices if choice.option), choices[0])
