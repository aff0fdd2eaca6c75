"""A keyword that loses to a shorter keyword, or a pattern, of another route.

```yaml
# fails
routes:
  - {id: refund, keywords: [退款], priority: 10}
  - {id: refund_status, keywords: [退款进度]}
```

```yaml
# passes
routes:
  - {id: refund, keywords: [退款]}
  - {id: refund_status, keywords: [退款进度], priority: 10}
```
"""

from collections.abc import Iterator

from routekit.language.normalise import normalise
from routekit.lint.entries import entries
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.matching.keywords import phrase_key


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        for keyword in entries(route, "keywords"):
            rival = subject.taken_by(route, keyword.text)
            if rival and phrase_key(normalise(rival.text)) != phrase_key(normalise(keyword.text)):
                yield Finding(
                    f"the keyword {quoted(keyword.text)} of {quoted(route.id)} loses to "
                    f"{quoted(rival.text)} of {quoted(rival.route.id)}",
                    "raise its `weight` or the route's `priority`, or make the other more exact",
                    (subject.at_entry(keyword), subject.at_entry(rival)),
                )
