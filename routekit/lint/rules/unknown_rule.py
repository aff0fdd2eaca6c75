"""A `lint_ignore` that names no rule, and so silences nothing.

```yaml
# fails
routes:
  - {id: invoice, keywords: [invoice], lint_ignore: [missing_descriptions]}
```

```yaml
# passes
routes:
  - {id: invoice, keywords: [invoice], lint_ignore: [missing-description]}
```
"""

from collections.abc import Iterator

from routekit.lint.entries import entries
from routekit.lint.finding import Finding, quoted
from routekit.lint.rule import rule
from routekit.lint.subject import Subject
from routekit.table.suggestions import suggest


@rule("warning")
def check(subject: Subject) -> Iterator[Finding]:
    from routekit.lint.rules import RULES  # That package imports this module.

    named = [
        (name, subject.at_top("settings", "lint_ignore", index))
        for index, name in enumerate(subject.table.settings.lint_ignore)
    ] + [
        (entry.text, subject.at(route, *entry.path))
        for route in subject.table.routes
        for entry in entries(route, "lint_ignore")
    ]
    for name, place in named:
        if name not in RULES:
            fix = suggest(name, RULES, "use the id that lint prints in square brackets")
            yield Finding(f"there is no lint rule {quoted(name)}", fix, (place,))
