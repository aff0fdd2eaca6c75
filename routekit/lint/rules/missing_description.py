"""A route with no description and no examples.

Only its exact keywords and patterns reach it, and the LLM is told nothing about it.

```yaml
# fails
routes:
  - {id: invoice, keywords: [invoice]}
```

```yaml
# passes
routes:
  - id: invoice
    keywords: [invoice]
    description: Issue an invoice. Use when the customer needs proof of a purchase.
```
"""

from collections.abc import Iterator

from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("warning", listed=10)
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        if not route.description.strip() and not route.all_examples:
            yield Finding(
                f"{quoted(route.id)} has no description and no examples",
                "say what it does and when to use it, or add a few examples",
                (subject.at(route),),
                weight=route.risky,
            )
