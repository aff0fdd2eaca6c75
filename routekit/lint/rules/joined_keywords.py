"""Several keywords that YAML reads as one.

Only the ASCII comma parts a list, and only inside `[ ]`. Routing makes up for `，`, `、` and `；`
in keywords, but the other checks and tools see one keyword. The same slip is found in a schema's
`enum` and `required`.

```yaml
# fails
routes:
  - {id: refund, keywords: [退款，退货]}
```

```yaml
# passes
routes:
  - {id: refund, keywords: [退款, 退货]}
```
"""

import re
from collections.abc import Iterator

from routekit.core.table import Route
from routekit.lint.entries import Entry, entries
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.table.subschemas import subschemas

_SEPARATOR = re.compile(r"[，、；;|｜]|(?<!\d),|,(?!\d)")
_WIDE_SEPARATOR = re.compile("[，、]")


@rule("error")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        for entry in [*entries(route, "keywords"), *_schema_lists(route)]:
            parts = [part.strip(" 【】［］") for part in _SEPARATOR.split(entry.text)]
            if len(parts := [part for part in parts if part]) > 1:
                what = "keyword" if entry.path[0] == "keywords" else "value"
                yield Finding(
                    f"{quoted(entry.text)} of {quoted(route.id)} is read as one {what}",
                    f"write [{', '.join(parts)}], with ASCII commas",
                    (subject.at(route, *entry.path),),
                )


def _schema_lists(route: Route) -> Iterator[Entry]:
    for path, schema in subschemas(route.parameters):
        for keyword in ("enum", "required"):
            match schema.get(keyword):
                case [str(only)] if _WIDE_SEPARATOR.search(only):
                    yield Entry(route, only, ("parameters", *path, keyword, 0))
