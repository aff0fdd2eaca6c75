"""The figures of one run of the cases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from routekit.evaluation.judge import Result
from routekit.evaluation.metrics import Scored, Share
from routekit.language.normalise import normalise

Pair = tuple[str | None, str | None]
"""The expected route and the chosen one."""


@dataclass(frozen=True, slots=True)
class Slice:
    accuracy: Share
    precision: Share
    """Of the routes chosen, those that were right."""
    recall: Share
    """Of the routes expected, those that were chosen."""


@dataclass(frozen=True, slots=True)
class RouteScore:
    precision: Share
    recall: Share


@dataclass(frozen=True, slots=True)
class Summary:
    """Fuzzy cases count only toward `stages`, `llm_share`, `wrong_risky` and `fuzzy_outcomes`."""

    overall: Slice
    top_k: dict[int, Share]
    off_topic: Share
    """Of the cases that expect no route, those that were given one."""
    routes: dict[str, RouteScore]
    tags: dict[str, Slice]
    confusion: Counter[Pair]
    scored: Scored
    stages: dict[str, Share]
    llm_share: Share
    """With no LLM, what one would be asked to settle: a gate on this holds in CI with no key."""
    wrong_risky: int
    fuzzy_outcomes: dict[str, int]

    @property
    def confused(self) -> list[tuple[Pair, int]]:
        """Commonest first, but a wrong route before any abstention, which would swamp them."""
        wrong = [(pair, n) for pair, n in self.confusion.most_common() if pair[0] != pair[1]]
        return sorted(wrong, key=lambda item: item[0][1] is None)


def summarise(results: Sequence[Result], top_k: int, *, with_llm: bool) -> Summary:
    golden = [result for result in results if not result.case.fuzzy]
    stages = Counter(result.decision.stage for result in results)
    return Summary(
        overall=slice_of(golden),
        top_k={k: _within(golden, k) for k in sorted({1, min(3, top_k), top_k})},
        off_topic=Share.of(r.chosen for r in golden if r.accepted == (None,)),
        routes=_by_route(golden),
        tags=_by_tag(golden),
        # A wrong risky route counts even as a further request, behind a right first one.
        confusion=Counter(
            (r.accepted[0], (*r.wrong_risky, r.decision.chosen)[0])
            for r in golden
            if len(r.accepted) == 1
        ),
        scored=[
            (r.decision.confidence, r.decision.candidates[0].route in r.named)
            for r in golden
            if r.decision.confidence is not None and (r.accepted or r.named)
        ],
        stages={stage: Share(count, len(results)) for stage, count in stages.most_common()},
        llm_share=Share.of(r.decision.llm if with_llm else r.unsure for r in results),
        wrong_risky=sum(bool(result.wrong_risky) for result in results),
        fuzzy_outcomes=dict(
            Counter(r.decision.outcome for r in results if r.case.fuzzy).most_common()
        ),
    )


def slice_of(results: Sequence[Result]) -> Slice:
    return Slice(
        Share.of(result.passed for result in results),
        Share.of(right for result in results for _, right in _selections(result)),
        Share.of(found for result in results for _, found in _expectations(result)),
    )


def _by_tag(results: Sequence[Result]) -> dict[str, Slice]:
    """`VIP` and `vip` are one tag, spelt as it first appears."""
    spellings: dict[str, str] = {}
    tagged = defaultdict(list)
    for result in results:
        for tag in {spellings.setdefault(normalise(tag), tag) for tag in result.case.tags}:
            tagged[tag].append(result)
    return {tag: slice_of(tagged[tag]) for tag in sorted(tagged)}


def _by_route(results: Sequence[Result]) -> dict[str, RouteScore]:
    flags: defaultdict[str, tuple[list[bool], list[bool]]] = defaultdict(lambda: ([], []))
    for result in results:
        for route, right in _selections(result):
            flags[route][0].append(right)
        for route, found in _expectations(result):
            flags[route][1].append(found)
    return {route: RouteScore(*map(Share.of, flags[route])) for route in sorted(flags)}


def _selections(result: Result) -> Iterator[tuple[str, bool]]:
    for route in result.chosen:
        if (right := result.is_right(route)) is not None:
            yield route, right


def _expectations(result: Result) -> Iterator[tuple[str, bool]]:
    case, chosen = result.case, result.decision.chosen
    for route in case.routes:
        yield route, route in result.chosen
    if chosen and chosen in result.accepted:
        yield chosen, True
    elif result.accepted and None not in result.accepted:
        yield str(result.accepted[0]), False


def _within(results: Sequence[Result], k: int) -> Share:
    return Share.of(
        any(candidate.route in result.accepted for candidate in result.decision.candidates[:k])
        for result in results
        if result.accepted and None not in result.accepted
    )
