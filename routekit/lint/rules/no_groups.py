"""A table of 50 or more routes, most of them in no group.

Groups let a caller offer only a part of the table, and let the LLM choose a group before a route.

```yaml
# fails
routes:
  - {id: invoice, keywords: [invoice]}
  # and 49 more like it
```

```yaml
# passes
routes:
  - {id: invoice, keywords: [invoice], group: billing}
  # and 49 more like it
```
"""

from collections.abc import Iterator

from routekit.lint.finding import Finding, Party
from routekit.lint.rule import rule
from routekit.lint.subject import Subject

_LARGE = 50


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    size = len(subject.table.routes)
    loose = [route for route in subject.heeding("no-groups") if route.group is None]
    if size >= _LARGE and len(loose) > size / 2:
        yield Finding(
            f"{len(loose):,} of the table's {size:,} routes are in no group",
            "give related routes the same `group`",
            (Party(None, min(subject.at(route).location for route in loose)),),
        )
