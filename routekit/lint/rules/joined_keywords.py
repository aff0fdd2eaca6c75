"""Several keywords that YAML reads as one.

Only the ASCII comma parts a list, and only inside `[ ]`. Routing makes up for `，`, `、` and `；`
in a keyword that has no quotes, and in a schema's `enum` and `required`, but other programs see one
item. In quotes, a comma is a part of the text.

```yaml
# fails
routes:
  - {id: refund, keywords: [退款，退货]}
```

```yaml
# passes
routes:
  - {id: refund, keywords: [退款, 退货, '不要了，退钱']}
```
"""

import re
from collections.abc import Iterator

from routekit.core.table import Route
from routekit.lint.entries import Entry, entries
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.table.fields.subschemas import subschemas

_SEPARATOR = re.compile(r"[，、；;|｜]|(?<!\d),|,(?!\d)")
_SEPARATOR_IN_QUOTES = re.compile("[、；;|｜]")
_WIDE_SEPARATOR = re.compile("[，、]")


@rule("error")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        values = subject.as_typed(list(_schema_values(route)))
        joined = [value for value in values if _WIDE_SEPARATOR.search(value[0].text)]
        for entry, in_quotes in [*subject.as_typed(entries(route, "keywords")), *joined]:
            separator = _SEPARATOR_IN_QUOTES if in_quotes else _SEPARATOR
            parts = [part.strip(" 【】［］") for part in separator.split(entry.text)]
            if len(parts := [part for part in parts if part]) > 1:
                what = "keyword" if entry.path[0] == "keywords" else "value"
                yield Finding(
                    f"{quoted(entry.text)} of {quoted(route.id)} is one {what} to YAML",
                    f"write [{', '.join(parts)}], with ASCII commas",
                    (subject.at(route, *entry.path),),
                )


def _schema_values(route: Route) -> Iterator[Entry]:
    """Of each list that was typed as one value: in a longer list, a wide comma is meant."""
    for path, schema in subschemas(route.parameters):
        for keyword in ("enum", "required"):
            match schema.get(keyword):
                case [str(first), *rest] if not (rest and _WIDE_SEPARATOR.search(first)):
                    yield Entry(route, first, ("parameters", *path, keyword, 0))
