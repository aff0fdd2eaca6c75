"""One keyword or pattern under two routes.

Spellings that hit the same requests, such as `Refund` and `refunds`, are one keyword. It cannot
decide between the routes: they tie, or the higher `priority` always takes it.

```yaml
# fails
routes:
  - {id: refund, keywords: [refund]}
  - {id: refund_policy, keywords: [Refunds, policy]}
```

```yaml
# passes
routes:
  - {id: refund, keywords: [refund]}
  - {id: refund_policy, keywords: [{text: refund policy, weight: 2}]}
```
"""

from collections.abc import Iterator

from routekit.language.normalise import normalise
from routekit.lint.entries import Entry, entries, repeated
from routekit.lint.finding import Finding, listing, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.matching.keywords import phrase_key


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    routes = subject.heeding("duplicate-keyword")
    keywords = ((phrase_key(normalise(e.text)), e) for r in routes for e in entries(r, "keywords"))
    patterns = ((e.text, e) for r in routes for e in entries(r, "patterns"))
    for kind, keyed in (("keyword", keywords), ("pattern", patterns)):
        for copies in repeated(keyed).values():
            copies.sort(key=_score)
            effect = "so it cannot decide between them"
            if _score(copies[-1]) > _score(copies[-2]):
                effect = f"and {quoted(copies[-1].route.id)} scores higher for it"
            owners = listing(copy.route.id for copy in copies)
            yield Finding(
                f"the {kind} {quoted(copies[0].text)} is under {owners}, {effect}",
                "keep it under one route, and give the others more exact ones",
                tuple(map(subject.at_entry, copies)),
                weight=len(copies),
            )


def _score(entry: Entry) -> float:
    return entry.route.priority * entry.weight
