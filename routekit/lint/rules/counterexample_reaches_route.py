"""A counterexample that reaches its route, or an `out_of_scope` request that reaches any.

These texts teach retrieval. They do not hold back a keyword or a pattern.

```yaml
# fails
routes:
  - id: refund
    keywords: [refund]
    counterexamples: [what is your refund policy]
```

```yaml
# passes
routes:
  - id: refund
    keywords: [refund my order]
    counterexamples: [what is your refund policy]
```
"""

from collections.abc import Iterator

from routekit.core.decision import Decision
from routekit.lint.entries import entries
from routekit.lint.finding import Finding, Party, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("error", needs="retrieval")
def check(subject: Subject) -> Iterator[Finding]:
    table = subject.table
    against = [entry for route in table.routes for entry in entries(route, "counterexamples")]
    for entry, decision in zip(against, subject.decide([e.text for e in against]), strict=True):
        for part in decision.parts:
            if part.chosen == entry.route.id:
                yield _finding(subject, "counterexample", subject.at_entry(entry), entry.text, part)
    for index, decision in enumerate(subject.decide(list(table.out_of_scope))):
        if decision.chosen:
            text = table.out_of_scope[index]
            place = subject.at_top("out_of_scope", index, note=quoted(text))
            yield _finding(subject, "out-of-scope request", place, text, decision)


def _finding(subject: Subject, kind: str, place: Party, text: str, decision: Decision) -> Finding:
    return Finding(
        f"the {kind} {quoted(text)} reaches {quoted(decision.chosen or '')} ({decision.reason})",
        "make the keyword or pattern more exact, or let another route outscore it"
        if decision.stage == "rule"
        else "remove the examples that resemble it",
        (place, subject.cause_of(decision)),
        weight=decision.outcome == "confirm",
    )
