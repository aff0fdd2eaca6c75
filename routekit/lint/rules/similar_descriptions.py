"""Routes whose descriptions say much the same, in any wording or language.

The score is the cosine of the two embeddings, raised by the words that the descriptions share; with
no encoder, it is the cosine of the words alone. A pair is reported from 0.55 (0.5 in a table of
50 or more), and from up to 0.85 in a crowded field, where everything resembles its neighbours. Two
routes in one language are given more room if each has examples or says when to use it (0.7), and
more again if each has examples and says when, and one has a `not_for` (0.9). Pairs that overlap
make one finding. In a table of more than 4,000 routes, each is compared with a few thousand likely
ones, which may miss a distant pair.

```yaml
# fails
routes:
  - id: forecast
    description: Get the weather forecast for a city.
  - id: tianqi
    description: 查询某个城市的天气预报。
```

```yaml
# passes
routes:
  - id: forecast
    description: Get the weather forecast for a city. 查询某个城市的天气预报。
  - id: flights
    description: Find flights between two airports.
```
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from routekit.core.table import Route
from routekit.language.words import has_han
from routekit.lint.finding import Finding, listing, quoted
from routekit.lint.prose import content_words, gives_guidance, sentences
from routekit.lint.rule import rule
from routekit.lint.subject import Subject

if TYPE_CHECKING:
    from routekit.lint.likeness import Neighbour

_BAR, _EXPLAINED_BAR, _CROWDED_BAR, _SET_APART_BAR = 0.55, 0.7, 0.85, 0.9
# A large table shows by itself how alike unrelated routes are, so the fixed bar can be lower.
_LARGE_TABLE, _LARGE_TABLE_BAR = 50, 0.5
_ABOVE_THE_CROWD = 0.1
_CROWD = 10


@rule("warning", needs="embeddings", listed=75, in_common="are described much as others are")
def check(subject: Subject) -> Iterator[Finding]:
    routes = [r for r in subject.heeding("similar-descriptions") if r.description.strip()]
    if len(routes) < 2:
        return
    from routekit.lint.likeness import clusters, neighbours

    matches = _matches(routes, neighbours(subject, routes))
    links = {own: found[0] for own, found in matches.items()}
    for members in clusters(matches):
        members.sort(key=lambda own: -links[own].score)
        yield _finding(subject, [(routes[m], routes[links[m].number], links[m]) for m in members])


def _matches(routes: list[Route], nearby: list[list["Neighbour"]]) -> dict[int, list["Neighbour"]]:
    """For each route that has any, the neighbours that are too close, closest first."""
    usual = _LARGE_TABLE_BAR if len(routes) >= _LARGE_TABLE else _BAR
    crowds = [sum(other.score for other in near[1:]) / _CROWD for near in nearby]
    explanations = [bool(route.all_examples) + gives_guidance(route) for route in routes]
    scripts = [set(map(has_han, sentences(route.description))) for route in routes]

    def bar(one: int, other: int) -> float:
        crowded = min((crowds[one] + crowds[other]) / 2 + _ABOVE_THE_CROWD, _CROWDED_BAR)
        explained = min(explanations[one], explanations[other])
        # Translations share no wording, and score lower than paraphrases do.
        if not explained or not scripts[one] & scripts[other]:
            return max(crowded, usual)
        if explained == 2 and (routes[one].not_for or routes[other].not_for):
            return _SET_APART_BAR
        return max(crowded, _EXPLAINED_BAR)

    matches = {
        own: found
        for own, near in enumerate(nearby)
        if (found := [other for other in near if other.score >= bar(own, other.number)])
    }
    for own, found in list(matches.items()):
        for other in found:
            matches.setdefault(other.number, [other._replace(number=own)])
    return matches


def _finding(subject: Subject, links: list[tuple[Route, Route, "Neighbour"]]) -> Finding:
    route, match, closest = links[0]
    theirs = content_words(match.description)
    shared = [word for key, word in content_words(route.description).items() if key in theirs]
    evidence = f"shared words: {', '.join(shared[:8])}" if shared else "no shared words"
    pair = len(links) == 2
    parties = [
        subject.at(
            own,
            "description",
            note=quoted(own.description)
            + ("" if pair else f" ({link.score:.2f} with {quoted(other.id)})"),
        )
        for own, other, link in links
    ]
    return Finding(
        f"{listing(own.id for own, _, _ in links)} have similar descriptions "
        f"(score {'' if pair else 'up to '}{closest.score:.2f}; {evidence})",
        "merge them, or say in each description what sets the route apart and add examples",
        tuple(parties),
        weight=closest.score + len(links) / 1e6,
        details={
            "score": closest.score,
            "lexical": closest.words,
            "embedding": closest.embedding,
            "shared_words": shared,
        },
    )
