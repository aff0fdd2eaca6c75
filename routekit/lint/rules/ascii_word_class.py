r"""A pattern whose `\w` misses Chinese, in a table that has Chinese.

In RE2, `\w` is `[0-9A-Za-z_]`. Codes of a set length (`\w{6}`), addresses and patterns that already
name a Unicode class are left alone. Where only ASCII is meant, spell the class out.

```yaml
# fails
routes:
  - {id: weather, patterns: ['查\w+的天气']}
```

```yaml
# passes
routes:
  - {id: weather, patterns: ['查[\w\p{Han}]+的天气']}
```
"""

import re
from collections.abc import Iterator

from routekit.core.table import Route
from routekit.language.words import has_han
from routekit.lint.entries import request_patterns
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject

_WORD_CLASS = re.compile(r"(?<!\\)(?:\\\\)*\\[wW](?!\{\d+\})")
_DELIBERATE = re.compile(r"\\p|\\x\{|一-|@|://|\\\.")


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    if not any(map(_has_chinese, subject.table.routes)):
        return
    for route in subject.table.routes:
        for pattern in request_patterns(route):
            if _WORD_CLASS.search(pattern.text) and not _DELIBERATE.search(pattern.text):
                yield Finding(
                    rf"`\w` in the pattern {quoted(pattern.text)} of {quoted(route.id)} "
                    "does not match Chinese",
                    r"write [\w\p{Han}], or [0-9A-Za-z_] if only ASCII is meant",
                    (subject.at(route, *pattern.path),),
                    weight=has_han(pattern.text),
                )


def _has_chinese(route: Route) -> bool:
    texts = [route.description, *route.all_examples, *route.patterns, *route.extract.values()]
    return any(map(has_han, texts + [keyword.text for keyword in route.keywords]))
