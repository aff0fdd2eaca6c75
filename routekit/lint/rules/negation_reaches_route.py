"""A `write` or `dangerous` route that is still reached when its examples are negated.

The rule turns each example into refusals ("don't …", 不要…) and routes them.

```yaml
# fails
routes:
  - id: delete_account
    risk: dangerous
    patterns: ["(do not |don't )?delete my account"]
    examples: [delete my account]
```

```yaml
# passes
routes:
  - id: delete_account
    risk: dangerous
    keywords: [delete my account]
    examples: [delete my account]
```
"""

from collections.abc import Iterator
from itertools import groupby

from routekit.evaluation.negation import negations
from routekit.lint.entries import examples
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject

_MOST_EXAMPLES = 50


@rule("warning", needs="retrieval")
def check(subject: Subject) -> Iterator[Finding]:
    risky = [route for route in subject.table.routes if route.risky]
    tried = [entry for route in risky for entry in examples(route)[:_MOST_EXAMPLES]]
    for name, own in groupby(subject.crowds.sample(tried), lambda e: e.route.id):
        route = subject.table.by_id[name]
        refusals = [(entry, text) for entry in own for text in negations(entry.text)]
        decisions = subject.decide([text for _, text in refusals])
        reaching = {
            entry.path: (entry, text, part)
            for (entry, text), decision in zip(refusals, decisions, strict=True)
            for part in decision.parts
            if part.chosen == route.id
        }
        if found := list(reaching.values()):
            _, text, decision = found[0]
            parties = [subject.at_entry(e, f"is negated as {quoted(t)}") for e, t, _ in found]
            yield Finding(
                f"{quoted(text)} still reaches the {route.risk} route {quoted(route.id)} "
                f"({decision.reason})",
                "take the negation out of the keyword or pattern"
                if decision.stage == "rule"
                else "add it to the route's `counterexamples`",
                (*parties, subject.cause_of(decision)),
                weight=len(found),
            )
