"""A keyword or pattern that takes another route's examples.

Rules decide before examples are looked at, so real requests like these go astray too.

```yaml
# fails
routes:
  - {id: track_order, keywords: [order]}
  - {id: cancel, examples: [cancel my order]}
```

```yaml
# passes
routes:
  - {id: track_order, keywords: [track my order]}
  - {id: cancel, examples: [cancel my order]}
```
"""

from collections.abc import Iterator

from routekit.evaluation.plurals import counted
from routekit.lint.entries import Entry, examples
from routekit.lint.finding import Finding, listing, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject


@rule("error")
def check(subject: Subject) -> Iterator[Finding]:
    thefts: dict[tuple[object, ...], tuple[Entry, list[Entry]]] = {}
    for route in subject.heeding("keyword-steals-examples"):
        for example in examples(route):
            if thief := subject.taken_by(route, example.text):
                thefts.setdefault((thief.route.id, thief.path), (thief, []))[1].append(example)
    for thief, stolen in thefts.values():
        victims = listing(dict.fromkeys(example.route.id for example in stolen))
        yield Finding(
            f"{quoted(thief.text)} of {quoted(thief.route.id)} takes "
            f"{counted(len(stolen), 'example')} from {victims}, such as {quoted(stolen[0].text)}",
            "make it more exact, remove it, or give the examples' route a keyword that scores more",
            tuple(map(subject.at_entry, (thief, *stolen))),
            weight=len(stolen),
        )
