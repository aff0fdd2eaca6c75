"""A keyword or pattern in curly quotes, which YAML keeps as a part of the text.

Chinese input methods and word processors type these. Routing drops them where they stand for
YAML's own quotes, but other programs keep them.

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
        for entry, _ in subject.as_typed(entries(route, "keywords", "patterns")):
            if _IN_CURLY_QUOTES.fullmatch(entry.text):
                yield Finding(
                    f"the quotes of {quoted(entry.text)} in {quoted(route.id)} are text to YAML",
                    "retype them as ASCII single quotes",
                    (subject.at(route, *entry.path),),
                )
