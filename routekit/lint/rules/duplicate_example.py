"""One example under two routes.

Letter case, width, traditional characters and closing punctuation make no difference.

```yaml
# fails
routes:
  - {id: refund, examples: [I want my money back]}
  - {id: complaint, examples: [I want my money back!]}
```

```yaml
# passes
routes:
  - {id: refund, examples: [I want my money back]}
  - {id: complaint, examples: [your driver was rude]}
```
"""

from collections.abc import Iterator

from routekit.lint.entries import repeated_examples
from routekit.lint.finding import Finding, listing, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("error")
def check(subject: Subject) -> Iterator[Finding]:
    for copies in repeated_examples(subject.heeding("duplicate-example")).values():
        yield Finding(
            f"the example {quoted(copies[0].text)} is under {listing(c.route.id for c in copies)}",
            "keep it under the one route that should get this request",
            tuple(map(subject.at_entry, copies)),
            weight=len(copies) + any(copy.route.risky for copy in copies),
        )
