"""A route that reads as deleting, paying or sending, and whose risk is `read`.

Such a route is run with no confirmation. The rule looks at the verb that leads the id or the
description, and at an HTTP handler's method. "Refund policy" and 查询退款进度 name no action.

```yaml
# fails
routes:
  - {id: close_account, description: Permanently deletes the customer's account.}
```

```yaml
# passes
routes:
  - {id: close_account, description: Permanently deletes the customer's account., risk: dangerous}
  - {id: refund_policy, description: Explain when an order can be refunded.}
```
"""

from collections.abc import Iterator

from routekit.core.table import Route
from routekit.lint.actions import action_in_description, action_in_id, is_grave, only_reads
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        if not route.risky and (found := _action(route)):
            field, action = found
            grave = is_grave(action)
            yield Finding(
                f"{quoted(route.id)} is marked read, but its {field} says {quoted(action)}",
                f"set `risk: {'dangerous' if grave else 'write'}` if it changes anything",
                (subject.at(route, "risk"), subject.at(route, field, note=quoted(action))),
                weight=grave + 2 * bool(route.handler),
            )


def _action(route: Route) -> tuple[str, str] | None:
    """The field that names an action, and the action."""
    method = (route.handler or {}).get("http", {}).get("method")
    if method in ("DELETE", "PUT", "PATCH"):
        return "handler", method
    if verb := action_in_description(route.description):
        return "description", verb
    if not only_reads(route.description) and (verb := action_in_id(route.id)):
        return "id", verb
    return None
