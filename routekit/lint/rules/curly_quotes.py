"""A keyword or pattern in curly quotes, which YAML keeps as a part of the text.

Chinese input methods and word processors type these. Routing drops them from a keyword, but a
pattern then hits only a request that has the same quotes, and a quoted hit does not count.

```yaml
# fails
routes:
  - {id: refund, keywords: [“退款”]}
```

```yaml
# passes
routes:
  - {id: refund, keywords: ["退款"]}
```
"""

import re
from collections.abc import Iterator

from routekit.lint.entries import entries
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject

_IN_CURLY_QUOTES = re.compile("[“”‘’＂＇「].+[“”‘’＂＇」]")


@rule("error")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        keywords = [entry for entry, _ in subject.typed_keywords(route)]
        for entry in [*keywords, *entries(route, "patterns")]:
            if _IN_CURLY_QUOTES.fullmatch(entry.text):
                yield Finding(
                    f"the quotes of {quoted(entry.text)} in {quoted(route.id)} are read as text",
                    "retype them as ASCII single quotes",
                    (subject.at(route, *entry.path),),
                )
