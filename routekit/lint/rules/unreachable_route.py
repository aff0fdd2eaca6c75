"""A route that can never win: other routes' rules take every request that it lists.

Its keywords, patterns, examples and description are all tried. A route that is there to be a
`fallback`, an `on_empty` or the `default_route` need not win.

```yaml
# fails
routes:
  - {id: billing, keywords: [invoice, receipt], priority: 10}
  - {id: resend_invoice, keywords: [resend invoice], examples: [send the receipt again]}
```

```yaml
# passes
routes:
  - {id: billing, keywords: [invoice, receipt]}
  - {id: resend_invoice, keywords: [resend invoice], priority: 10}
```
"""

from collections.abc import Iterator

from routekit.core.table import Route
from routekit.lint.entries import Entry, entries
from routekit.lint.finding import Finding, listing, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject

_ANY_REQUEST = "…"
"""Only a pattern that matches every request takes this one."""


@rule("error")
def check(subject: Subject) -> Iterator[Finding]:
    routes = subject.table.routes
    targets = {name for route in routes for name in (route.fallback, route.on_empty)}
    targets.add(subject.table.settings.default_route)
    by_priority = sorted(routes, key=lambda route: route.priority)
    strongest = {e.text: e for route in by_priority for e in entries(route, "patterns")}
    for route in routes:
        if route.id not in targets and (rivals := _rivals(subject, route, strongest)):
            winners = listing(dict.fromkeys(rival.route.id for rival in rivals))
            yield Finding(
                f"{quoted(route.id)} can never win: every request that it lists goes to {winners}",
                "raise its `priority`, give it keywords or examples of its own, or remove it",
                (subject.at(route), *dict.fromkeys(map(subject.at_entry, rivals))),
            )


def _rivals(subject: Subject, route: Route, strongest: dict[str, Entry]) -> list[Entry]:
    """What beats each of the route's ways to win, or nothing if one way is open."""
    rivals = [strongest[pattern] for pattern in route.patterns]
    if any(rival.route.priority <= route.priority * len(rivals) for rival in rivals):
        return []
    keywords = [keyword.text for keyword in route.keywords]
    texts = [*keywords, *route.all_examples]
    if not (texts or rivals):
        # A description is no request, so it can clear a route but not condemn it alone.
        texts = [_ANY_REQUEST]
    for text in filter(str.strip, [*texts, ", ".join(keywords), route.description]):
        if not (rival := subject.taken_by(route, text)):
            return []
        rivals.append(rival)
    return rivals
