"""A `fallback` or `on_empty` that leads to a riskier route.

The user asked for the first route. Its failure is no reason to do something graver.

```yaml
# fails
routes:
  - {id: track_order, keywords: [track], fallback: cancel_order}
  - {id: cancel_order, keywords: [cancel], risk: write}
```

```yaml
# passes
routes:
  - {id: track_order, keywords: [track]}
  - {id: cancel_order, keywords: [cancel], risk: write, fallback: track_order}
```
"""

from collections.abc import Iterator

from routekit.core.table import RISK_ORDER
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("error")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        for link, name in (("fallback", route.fallback), ("on_empty", route.on_empty)):
            target = subject.table.by_id[name or route.id]
            if (rise := RISK_ORDER[target.risk] - RISK_ORDER[route.risk]) > 0:
                yield Finding(
                    f"the `{link}` of the {route.risk} route {quoted(route.id)} is the "
                    f"{target.risk} route {quoted(target.id)}",
                    "name a route that is no riskier, or remove the link",
                    (subject.at(route, link), subject.at(target, "risk", note=target.risk)),
                    weight=rise,
                )
