"""A keyword made of stop words, or a pattern that matches any request.

Either decides, ahead of retrieval, for requests that have nothing to do with the route.

```yaml
# fails
routes:
  - {id: help, keywords: [help desk, 帮我]}
```

```yaml
# passes
routes:
  - {id: help, keywords: [help desk, 使用帮助]}
```
"""

from collections.abc import Iterator

from routekit.language.normalise import normalise
from routekit.language.words import STOP_WORDS, words
from routekit.lint.entries import entries
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.matching.patterns import for_normalised
from routekit.table.fields.patterns import compile_pattern

_COMMON = STOP_WORDS | set(
    """
    what how why when where who which not want need get
    什么 怎么 如何 为什么 不 我要 我想
    """.split()
)
_UNRELATED = ("ok", "where is the nearest station?", "turn it up a bit")
_MOST_WORDS = 2
"""A longer run of them is a phrase in its own right, such as "who are you"."""


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        for keyword in entries(route, "keywords"):
            if _is_common(normalise(keyword.text)):
                yield Finding(
                    f"the keyword {quoted(keyword.text)} of {quoted(route.id)} is a stop word, "
                    "found in requests of every kind",
                    "remove it, or lengthen it to a phrase that only this route's requests hold",
                    (subject.at(route, *keyword.path),),
                )
        for pattern in entries(route, "patterns"):
            if all(map(compile_pattern(for_normalised(pattern.text)).search, _UNRELATED)):
                yield Finding(
                    f"the pattern {quoted(pattern.text)} of {quoted(route.id)} matches requests "
                    "of every kind",
                    "look for a stray `|`, `*` or `?`; for a catch-all, set `default_route`",
                    (subject.at(route, *pattern.path),),
                    weight=1,
                )


def _is_common(keyword: str) -> bool:
    # A symbol makes a command or a name of it: /me, @here.
    if not keyword.replace(" ", "").isalpha():
        return False
    found = words(keyword)
    return len(found) <= _MOST_WORDS and _COMMON.issuperset(found)
