r"""A pattern that holds a backspace, because `\b` was typed in double quotes.

Routing reads it as `\b` all the same, but other programs do not.

```yaml
# fails
routes:
  - {id: pay, patterns: ["\bpay\b"]}
```

```yaml
# passes
routes:
  - {id: pay, patterns: ['\bpay\b']}
```
"""

from collections.abc import Iterator

from routekit.lint.entries import Entry, request_patterns
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.table.fields.subschemas import subschemas


@rule("error")
def check(subject: Subject) -> Iterator[Finding]:
    for route in subject.table.routes:
        in_schema = [
            Entry(route, schema["pattern"], ("parameters", *path, "pattern"))
            for path, schema in subschemas(route.parameters)
            if "pattern" in schema
        ]
        for pattern, _ in subject.as_typed(request_patterns(route) + in_schema):
            if "\b" in pattern.text:
                meant = pattern.text.replace("\b", r"\b")
                yield Finding(
                    f"the pattern {quoted(meant)} of {quoted(route.id)} holds a backspace, "
                    "as YAML reads it",
                    "put it in single quotes: '{}'".format(meant.replace("'", "''")),
                    (subject.at(route, *pattern.path),),
                )
