"""A description that says too little, on a route with no examples.

It has fewer than two words beyond stop words and filler such as "tool", "handles" and 相关, or it
only repeats the id.

```yaml
# fails
routes:
  - {id: orders, description: A useful tool that handles various order stuff.}
```

```yaml
# passes
routes:
  - {id: orders, description: List past orders with their items and payment status.}
```
"""

from collections.abc import Iterator

from routekit.lint.finding import Finding, quoted
from routekit.lint.prose import is_vague
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("warning", listed=10, in_common="have descriptions that say too little")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        if route.description.strip() and not route.all_examples and is_vague(route):
            yield Finding(
                f"the description of {quoted(route.id)} says too little: "
                f"{quoted(route.description)}",
                "name what it acts on and what it returns in users' words, or add examples",
                (subject.at(route, "description"),),
                weight=route.risky + 1 / len(route.description),
            )
