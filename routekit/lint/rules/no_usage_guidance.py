"""A route with no examples that says neither when to use it nor when not.

A `not_for` counts, and so does wording such as "use when", "not for", 用于 or 当用户…时.

```yaml
# fails
routes:
  - {id: search_docs, description: Full-text search over the company wiki.}
```

```yaml
# passes
routes:
  - id: search_docs
    description: Full-text search over the company wiki. Use when asked about internal policy.
    not_for: Public facts and news.
```
"""

from collections.abc import Iterator

from routekit.lint.finding import Finding, quoted
from routekit.lint.prose import gives_guidance, is_vague
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("warning", listed=10, in_common="have no examples, and do not say when to use them")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        if not (route.all_examples or gives_guidance(route) or is_vague(route)):
            yield Finding(
                f"{quoted(route.id)} has no examples, and does not say when to use it or when not",
                'add "Use when …" to the description and a `not_for`, or add a few examples',
                (subject.at(route, "description"),),
                weight=route.risky + 1 / len(route.description),
            )
